import type { Direction, Explanation, ForecastOptions, Period } from "./types.js";
import { type World } from "./world.js";
/**
 * What a {@link Simulation} and an {@link Ambience} have in common: all of a game's controls.
 *
 * A control shows in the next update, and whatever is set before the first has always been so. A
 * name that the world lacks throws. Numbers are clamped, and NaN is ignored. An ease is in real
 * seconds, and is 0 if left out. Setting what is already set does nothing.
 */
export declare abstract class Controls {
    #private;
    /** Moves to a zone. Its name and its weather's hold at once, and the rest fades across. */
    readonly setZone: (zone: string, easeSeconds?: number) => void;
    /** Stands between two zones: `share` is 0 in `from` and 1 in `to`. */
    readonly blendZones: (from: string, to: string, share: number) => void;
    /** Goes in or out. The world says which shelter that is, and what freezes meanwhile. */
    readonly setIndoors: (indoors: boolean, easeSeconds?: number) => void;
    /** Goes `amount` of the way, from 0 to 1, into a shelter. Only the sound changes. */
    readonly setShelter: (shelter: string, amount: number, easeSeconds?: number) => void;
    /** Undoes `setShelter`. */
    readonly leaveShelter: (easeSeconds?: number) => void;
    /** Turns the listener to face this many degrees clockwise from north. */
    readonly setHeadingDeg: (headingDeg: number) => void;
    /** Holds the weather in every zone. */
    readonly setWeather: (weather: string, easeSeconds?: number) => void;
    /** Goes back to the forecast. */
    readonly releaseWeather: (easeSeconds?: number) => void;
    /** Holds the sun at the middle of a phase. The weather rolls on. */
    readonly setPhase: (phase: string, easeSeconds?: number) => void;
    /** Gives the sun back to the clock, whether a phase or a number held it. */
    readonly releasePhase: (easeSeconds?: number) => void;
    /** Holds the season. The weather is rolled by its odds. */
    readonly setSeason: (season: string, easeSeconds?: number) => void;
    /** Goes back to the clock's season. */
    readonly releaseSeason: (easeSeconds?: number) => void;
    /** Holds one number, named as in world files: `rain_mm_h`, `wind_mps`, `hour` and so on. */
    readonly setNumber: (number: string, value: number, easeSeconds?: number) => void;
    /** Gives a number back to the world. */
    readonly releaseNumber: (number: string, easeSeconds?: number) => void;
    /** Starts one of the world's events, unless it is under way. */
    readonly startEvent: (event: string) => void;
    /** Ends every event that is under way. */
    readonly stopEvents: () => void;
    /** Replaces the world's seed, and with it every roll, gust, flash and call. */
    readonly setSeed: (seed: number | bigint) => void;
    /** Stops or restarts the world's clock. The ambience plays on, lightning included. */
    readonly setPaused: (paused: boolean) => void;
    /** Says whether others share this world, which may forbid pausing. */
    readonly setMultiplayer: (multiplayer: boolean) => void;
    /** Skips to the next morning. */
    readonly sleep: () => void;
    /** Sets the clock, forwards or back, to an hour (0 to 24) of a numbered day. */
    readonly setTime: (day: number, hour: number) => void;
    /** Undoes every pause and skip. */
    readonly resetClock: () => void;
    /** Sets the player's volume for everything, from 0 to 1. */
    readonly setMasterVolume: (volume: number) => void;
    /** Sets the player's volume for one sound, from 0 to 1. A muted sound keeps its slot. */
    readonly setVolume: (sound: string, volume: number) => void;
    /** Sets the most sounds that play at once, from 1 to 32. */
    readonly setCap: (cap: number) => void;
    /** Gives a directed sound back to the rules. */
    readonly releaseSound: (sound: string) => void;
    /** Without the rules, only directed sounds play, and the strikes and calls that you fire. */
    readonly setRulesEnabled: (enabled: boolean) => void;
    /** Fires lightning at the next update, in any weather, up to 20 km away. */
    readonly strike: (distanceM: number, bearingDeg: number) => void;
    /** Has one animal call at the next update, up to 1 km away, whatever the hour. */
    readonly call: (species: string, distanceM: number, bearingDeg: number) => void;
    /** Loads a shared state, from a save or on joining a server. */
    readonly setSharedState: (state: string) => void;
    /** Takes a shared state from the server, unless a newer one has overtaken it on the way. */
    readonly receiveSharedState: (state: string) => void;
    /** Loads a listener's state. It applies at once. */
    readonly setListenerState: (state: string) => void;
    /** Overrides, events, pauses and skips, as the JSON text that a Rust server also writes. */
    readonly sharedState: () => string;
    /** This listener's zone, shelter and frozen weather, as JSON text. */
    readonly listenerState: () => string;
    /** The shared state if it has changed since this was last called: what a server sends. */
    readonly takeSharedChange: () => string | null;
    /** The listener's state if it has changed since this was last called. */
    readonly takeListenerChange: () => string | null;
    /** What the world's clock read at the last update: world time, after pauses and skips. */
    readonly clockSeconds: () => number;
    /** Whether the world's clock stands still. */
    readonly isPaused: () => boolean;
    /** The most sounds that play at once. */
    readonly cap: () => number;
    /** The world that it runs. */
    get world(): World;
    /** Swaps in an edited or another world. All that is set carries over by name, where it can. */
    setWorld(world: World): void;
    /** Plays a sound whatever its rule and the masks say. It is first in line under the cap. */
    direct(sound: string, { level, intensity, species }?: Direction): void;
    /** The seed in use. */
    seed(): bigint;
    /** What played at the last update, and why the rest did not. */
    explain(): Explanation;
    /** Up to `count` periods of this zone's weather, from the one that holds the last update. */
    forecast(count: number, options?: ForecastOptions): Period[];
}
