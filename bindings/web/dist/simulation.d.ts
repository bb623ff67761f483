import { Controls } from "./controls.js";
import type { Conditions, Update } from "./types.js";
import type { World } from "./world.js";
/** A world that is running for one listener, with no sound: for Node, a server or a map screen. */
export declare class Simulation extends Controls {
    #private;
    /** Starts `world`, with the listener outdoors in its default zone. */
    constructor(world: World);
    /**
     * Moves to any moment.
     *
     * World time drives the weather, the day and the seasons, and may pause, race or jump. Real time
     * times lightning, calls and eases. In a world that follows UTC both are seconds since 1970.
     */
    update(worldSeconds: number, realSeconds?: number): Update;
    /** The conditions at the last update. */
    get conditions(): Conditions;
}
