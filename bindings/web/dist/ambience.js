import { Controls } from "./controls.js";
import { SerenoError } from "./error.js";
import { Speaker } from "./speaker.js";
import { checkWorld, World } from "./world.js";
/** Events that are older than this waited behind a blocked page, and are dropped. */
const STALE_SECONDS = 2;
/** A world clock that has not moved for this long is taken to be paused. */
const STANDSTILL_SECONDS = 0.25;
/** A world that is running, and its sound. */
export class Ambience extends Controls {
    /** The context that it plays in. */
    context;
    /** Its stereo output. */
    node;
    #speaker;
    #ownsContext;
    #realClock;
    #worldClock;
    #createdSeconds;
    #listeners = new Map();
    #state = "stopped";
    #slots = [];
    #conditions;
    /** The world time of the last update, and the real time at which it last differed. */
    #moved = { worldSeconds: 0, realSeconds: -Infinity };
    /** Loads the engine. It is silent until {@link play}, so this need not wait for a click. */
    static async create(options = {}) {
        if (typeof AudioContext === "undefined") {
            throw new SerenoError("there is no Web Audio here: a `Simulation` runs without it");
        }
        const world = checkWorld(options.world ?? (await World.builtin()));
        // Ambience needs no low latency, and larger buffers save a phone's battery.
        const context = options.context ?? new AudioContext({ latencyHint: "playback" });
        try {
            return new Ambience(world, context, await Speaker.open(context, world), options);
        }
        catch (error) {
            if (!options.context)
                void context.close();
            throw error;
        }
    }
    constructor(world, context, speaker, options) {
        super(world);
        this.context = context;
        this.node = speaker.node;
        this.#speaker = speaker;
        this.#ownsContext = !options.context;
        this.#realClock = options.realClock ?? (() => Date.now() / 1000);
        this.#worldClock = options.worldClock;
        this.#createdSeconds = this.#realClock();
        speaker.onNudge = () => this.update();
        speaker.onReport = this.#takeReport.bind(this);
        speaker.onSilent = this.#rest.bind(this);
        if (this.#ownsContext)
            this.node.connect(context.destination);
        this.#rest();
    }
    /**
     * Fades the sound in, and resumes the context. Call it from a click; a second call changes
     * nothing. It resolves once the browser allows sound.
     */
    async play() {
        if (this.#state === "closed")
            throw new SerenoError("this ambience has been closed");
        this.update();
        this.#state = "playing";
        this.#speaker.post({ kind: "play" });
        await this.context.resume();
    }
    /** Fades the sound out, after which it costs no CPU. The world goes on. */
    stop() {
        if (this.#state !== "playing")
            return;
        this.#state = "stopped";
        this.#speaker.post({ kind: "stop" });
    }
    /** Fades the sound out for good, and frees the worklet and any context of its own. */
    close() {
        if (this.#state === "closed")
            return;
        this.#state = "closed";
        this.#speaker.post({ kind: "close" });
        if (this.context.state !== "running")
            this.#rest();
    }
    /** Whether {@link play} has been called, and neither `stop` nor `close` since. */
    get playing() {
        return this.#state === "playing";
    }
    /**
     * Reads the clocks, fires any flashes and gives the conditions to draw. Call it once a frame.
     *
     * While it plays it also updates itself whenever frames stop, as they do in a hidden tab.
     */
    update() {
        const realSeconds = this.#realClock();
        const worldSeconds = this.#worldClock ? this.#worldClock() : this.#worldSecondsAt(realSeconds);
        const { conditions, flashes } = this.ask("update", [worldSeconds, realSeconds]);
        this.#conditions = conditions;
        if (worldSeconds !== this.#moved.worldSeconds)
            this.#moved = { worldSeconds, realSeconds };
        const worldRuns = realSeconds - this.#moved.realSeconds < STANDSTILL_SECONDS;
        this.#speaker.step({ worldSeconds, realSeconds, worldRuns });
        for (const flash of flashes)
            this.#emit("flash", flash);
        return conditions;
    }
    /** The conditions at the last update. */
    get conditions() {
        return this.#conditions ?? this.update();
    }
    /** The sounds that are being heard, with their meters: never more than the cap. */
    get slots() {
        return this.playing ? this.#slots : [];
    }
    /** Listens for an event. Returns the function that stops listening. */
    on(name, listener) {
        if (!["flash", "thunder", "call"].includes(name)) {
            throw new SerenoError(`unknown event \`${name}\`: there are flash, thunder and call`);
        }
        const listeners = this.#listeners.get(name) ?? new Set();
        this.#listeners.set(name, listeners.add(listener));
        return () => void listeners.delete(listener);
    }
    /** As {@link Controls.setWorld}. The audio thread reads the world too, between two callbacks. */
    setWorld(world) {
        super.setWorld(world);
        this.#speaker.setWorld(world);
        this.#updateSoon();
    }
    /** @internal */
    command(verb, values) {
        super.command(verb, values);
        this.#speaker.command(verb, values);
        this.#updateSoon();
    }
    /** @internal */
    askOfNow(verb, values) {
        if (!this.#conditions || !this.playing)
            this.update();
        return this.ask(verb, values);
    }
    /** So that a control is heard at once, even if the game never calls `update`. */
    #updateSoon() {
        // The first update is the game's to make: all that is set before it applies with no ease.
        if (!this.#conditions)
            return;
        queueMicrotask(() => {
            if (this.#speaker.hasCommands)
                this.update();
        });
    }
    #worldSecondsAt(realSeconds) {
        return this.world.followsUtc ? realSeconds : realSeconds - this.#createdSeconds;
    }
    #takeReport({ slots, events }) {
        this.#slots = slots;
        for (const [name, event] of events) {
            if (this.#realClock() - event.realSeconds < STALE_SECONDS)
                this.#emit(name, event);
        }
    }
    #emit(name, event) {
        for (const listener of [...(this.#listeners.get(name) ?? [])]) {
            try {
                listener(event);
            }
            catch (error) {
                reportError(error);
            }
        }
    }
    /** Lets go of the sound card once the sound has faded. */
    #rest() {
        if (this.#state === "closed")
            this.node.disconnect();
        if (this.playing || !this.#ownsContext || this.context.state === "closed")
            return;
        void (this.#state === "closed" ? this.context.close() : this.context.suspend());
    }
}
