import { Controls } from "./controls.js";
import { SerenoError } from "./error.js";
/** A world that is running for one listener, with no sound: for Node, a server or a map screen. */
export class Simulation extends Controls {
    #started = false;
    /** Starts `world`, with the listener outdoors in its default zone. */
    // eslint-disable-next-line @typescript-eslint/no-useless-constructor -- The base's is internal.
    constructor(world) {
        super(world);
    }
    /**
     * Moves to any moment.
     *
     * World time drives the weather, the day and the seasons, and may pause, race or jump. Real time
     * times lightning, calls and eases. In a world that follows UTC both are seconds since 1970.
     */
    update(worldSeconds, realSeconds = worldSeconds) {
        const update = this.ask("update", [worldSeconds, realSeconds]);
        this.#started = true;
        return update;
    }
    /** The conditions at the last update. */
    get conditions() {
        return this.askOfNow("conditions");
    }
    /** @internal */
    askOfNow(verb, values) {
        if (!this.#started)
            throw new SerenoError(`\`${verb}\` needs a time: call \`update\` first`);
        return this.ask(verb, values);
    }
}
