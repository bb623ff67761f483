import { Controls } from "./controls.js";
import type { Call, Conditions, Slot, Strike, Thunder } from "./types.js";
import { World } from "./world.js";
/** What {@link Ambience.create} may be told. */
export interface AmbienceOptions {
    /** The world to play. The default is alfaria. */
    readonly world?: World;
    /**
     * The game's own context. The game then connects `node`, and the context is never suspended or
     * closed for it. Without one, the ambience has its own and plays to the speakers.
     */
    readonly context?: AudioContext;
    /**
     * Real time in seconds, which times lightning, calls and eases, and must keep pace with the
     * wall. The default is the system's UTC. Give a server's time, and all players agree.
     */
    readonly realClock?: () => number;
    /**
     * World time in seconds, which drives the weather, the day and the seasons, and may pause, race
     * or jump. The default is real time if the world follows UTC, and else the time since creation.
     */
    readonly worldClock?: () => number;
}
/** The events of an {@link Ambience}, and what their listeners get. */
export interface AmbienceEvents {
    /** Lightning has struck: draw it now. */
    flash: Strike;
    /** Its thunder has begun to sound. */
    thunder: Thunder;
    /** An animal has begun to call. */
    call: Call;
}
/** A world that is running, and its sound. */
export declare class Ambience extends Controls {
    #private;
    /** The context that it plays in. */
    readonly context: AudioContext;
    /** Its stereo output. */
    readonly node: AudioNode;
    /** Loads the engine. It is silent until {@link play}, so this need not wait for a click. */
    static create(options?: AmbienceOptions): Promise<Ambience>;
    private constructor();
    /**
     * Fades the sound in, and resumes the context. Call it from a click; a second call changes
     * nothing. It resolves once the browser allows sound.
     */
    play(): Promise<void>;
    /** Fades the sound out, after which it costs no CPU. The world goes on. */
    stop(): void;
    /** Fades the sound out for good, and frees the worklet and any context of its own. */
    close(): void;
    /** Whether {@link play} has been called, and neither `stop` nor `close` since. */
    get playing(): boolean;
    /**
     * Reads the clocks, fires any flashes and gives the conditions to draw. Call it once a frame.
     *
     * While it plays it also updates itself whenever frames stop, as they do in a hidden tab.
     */
    update(): Conditions;
    /** The conditions at the last update. */
    get conditions(): Conditions;
    /** The sounds that are being heard, with their meters: never more than the cap. */
    get slots(): readonly Slot[];
    /** Listens for an event. Returns the function that stops listening. */
    on<Name extends keyof AmbienceEvents>(name: Name, listener: (event: AmbienceEvents[Name]) => void): () => void;
    /** As {@link Controls.setWorld}. The audio thread reads the world too, between two callbacks. */
    setWorld(world: World): void;
}
