import { checkWorld } from "./world.js";
/**
 * What a {@link Simulation} and an {@link Ambience} have in common: all of a game's controls.
 *
 * A control shows in the next update, and whatever is set before the first has always been so. A
 * name that the world lacks throws. Numbers are clamped, and NaN is ignored. An ease is in real
 * seconds, and is 0 if left out. Setting what is already set does nothing.
 */
export class Controls {
    /** Moves to a zone. Its name and its weather's hold at once, and the rest fades across. */
    setZone = this.#control("setZone");
    /** Stands between two zones: `share` is 0 in `from` and 1 in `to`. */
    blendZones = this.#control("blendZones");
    /** Goes in or out. The world says which shelter that is, and what freezes meanwhile. */
    setIndoors = this.#control("setIndoors");
    /** Goes `amount` of the way, from 0 to 1, into a shelter. Only the sound changes. */
    setShelter = this.#control("setShelter");
    /** Undoes `setShelter`. */
    leaveShelter = this.#control("leaveShelter");
    /** Turns the listener to face this many degrees clockwise from north. */
    setHeadingDeg = this.#control("setHeadingDeg");
    /** Holds the weather in every zone. */
    setWeather = this.#control("setWeather");
    /** Goes back to the forecast. */
    releaseWeather = this.#control("releaseWeather");
    /** Holds the sun at the middle of a phase. The weather rolls on. */
    setPhase = this.#control("setPhase");
    /** Gives the sun back to the clock, whether a phase or a number held it. */
    releasePhase = this.#control("releasePhase");
    /** Holds the season. The weather is rolled by its odds. */
    setSeason = this.#control("setSeason");
    /** Goes back to the clock's season. */
    releaseSeason = this.#control("releaseSeason");
    /** Holds one number, named as in world files: `rain_mm_h`, `wind_mps`, `hour` and so on. */
    setNumber = this.#control("setNumber");
    /** Gives a number back to the world. */
    releaseNumber = this.#control("releaseNumber");
    /** Starts one of the world's events, unless it is under way. */
    startEvent = this.#control("startEvent");
    /** Ends every event that is under way. */
    stopEvents = this.#control("stopEvents");
    /** Replaces the world's seed, and with it every roll, gust, flash and call. */
    setSeed = this.#control("setSeed");
    /** Stops or restarts the world's clock. The ambience plays on, lightning included. */
    setPaused = this.#control("setPaused");
    /** Says whether others share this world, which may forbid pausing. */
    setMultiplayer = this.#control("setMultiplayer");
    /** Skips to the next morning. */
    sleep = this.#control("sleep");
    /** Sets the clock, forwards or back, to an hour (0 to 24) of a numbered day. */
    setTime = this.#control("setTime");
    /** Undoes every pause and skip. */
    resetClock = this.#control("resetClock");
    /** Sets the player's volume for everything, from 0 to 1. */
    setMasterVolume = this.#control("setMasterVolume");
    /** Sets the player's volume for one sound, from 0 to 1. A muted sound keeps its slot. */
    setVolume = this.#control("setVolume");
    /** Sets the most sounds that play at once, from 1 to 32. */
    setCap = this.#control("setCap");
    /** Gives a directed sound back to the rules. */
    releaseSound = this.#control("releaseSound");
    /** Without the rules, only directed sounds play, and the strikes and calls that you fire. */
    setRulesEnabled = this.#control("setRulesEnabled");
    /** Fires lightning at the next update, in any weather, up to 20 km away. */
    strike = this.#control("strike");
    /** Has one animal call at the next update, up to 1 km away, whatever the hour. */
    call = this.#control("call");
    /** Loads a shared state, from a save or on joining a server. */
    setSharedState = this.#control("setSharedState");
    /** Takes a shared state from the server, unless a newer one has overtaken it on the way. */
    receiveSharedState = this.#control("receiveSharedState");
    /** Loads a listener's state. It applies at once. */
    setListenerState = this.#control("setListenerState");
    /** Overrides, events, pauses and skips, as the JSON text that a Rust server also writes. */
    sharedState = this.#question("sharedState");
    /** This listener's zone, shelter and frozen weather, as JSON text. */
    listenerState = this.#question("listenerState");
    /** The shared state if it has changed since this was last called: what a server sends. */
    takeSharedChange = this.#question("takeSharedChange");
    /** The listener's state if it has changed since this was last called. */
    takeListenerChange = this.#question("takeListenerChange");
    /** What the world's clock read at the last update: world time, after pauses and skips. */
    clockSeconds = this.#question("clockSeconds");
    /** Whether the world's clock stands still. */
    isPaused = this.#question("isPaused");
    /** The most sounds that play at once. */
    cap = this.#question("cap");
    #engine;
    #handle;
    #world;
    /** @internal */
    constructor(world) {
        this.#world = checkWorld(world);
        this.#engine = world.engine;
        this.#handle = world.engine.handleFor(this);
        this.ask("simulate", [world.handle]);
    }
    /** The world that it runs. */
    get world() {
        return this.#world;
    }
    /** Swaps in an edited or another world. All that is set carries over by name, where it can. */
    setWorld(world) {
        this.ask("setWorld", [checkWorld(world).handle]);
        this.#world = world;
    }
    /** Plays a sound whatever its rule and the masks say. It is first in line under the cap. */
    direct(sound, { level, intensity, species } = {}) {
        this.command("direct", [sound, level, intensity, species]);
    }
    /** The seed in use. */
    seed() {
        return BigInt(this.ask("seed"));
    }
    /** What played at the last update, and why the rest did not. */
    explain() {
        return this.askOfNow("explain");
    }
    /** Up to `count` periods of this zone's weather, from the one that holds the last update. */
    forecast(count, options = {}) {
        const { weather, phase, season, tag, byPhase } = options;
        return this.askOfNow("forecast", [count, weather, phase, season, tag, byPhase]);
    }
    /** @internal */
    ask(verb, values) {
        return this.#engine.call(this.#handle, verb, values);
    }
    /** @internal */
    command(verb, values) {
        this.ask(verb, values);
    }
    #control(verb) {
        return (...values) => {
            this.command(verb, values);
        };
    }
    #question(verb) {
        return () => this.ask(verb);
    }
}
