import { encode, Engine } from "./engine.js";
import { causeOf, SerenoError } from "./error.js";
import { readLocation } from "./files.js";
/** One byte more than a file may have: enough for the wasm to refuse it. */
const ENOUGH_BYTES = 2 ** 20 + 1;
function bytesOf(contents) {
    if (typeof contents === "string")
        return bytesOf(new TextEncoder().encode(contents));
    if (contents instanceof ArrayBuffer)
        return bytesOf(new Uint8Array(contents));
    if (!ArrayBuffer.isView(contents))
        throw new SerenoError("it is neither text nor bytes");
    return new Uint8Array(contents.subarray(0, ENOUGH_BYTES));
}
/** A world: its clock, zones, weathers, animals and the rules for what is heard. It never changes. */
export class World {
    /** @internal */
    engine;
    /** @internal */
    handle;
    #recipe = [];
    constructor(engine) {
        this.engine = engine;
        this.handle = engine.handleFor(this);
    }
    /** A world that ships with Sereno: `alfaria`, `earth`, `fjords` or `valley`. */
    static async builtin(name = "alfaria") {
        const world = new World(await Engine.load());
        world.#build("builtin", [name]);
        return world.#finish();
    }
    /**
     * Reads a world file, the worlds that it extends and its species files.
     *
     * Without `readFile`, a browser fetches them and Node reads them from disk.
     */
    static async load(path, readFile = readLocation) {
        let contents;
        try {
            contents = bytesOf(await readFile(String(path)));
        }
        catch (cause) {
            const message = `cannot read \`${String(path)}\`: ${causeOf(cause)}`;
            throw new SerenoError(message, undefined, { cause });
        }
        return World.parse(String(path), contents, readFile);
    }
    /** Reads a world that you already hold. Without `readFile` it may name no other file. */
    static async parse(name, contents, readFile) {
        const world = new World(await Engine.load());
        world.#build("begin", [name, readFile !== undefined], bytesOf(contents));
        // The wasm cannot wait for a file, so it names those that it lacks and starts again.
        for (;;) {
            const lacking = world.#ask("compile");
            if (!readFile || lacking.length === 0)
                break;
            await Promise.all(lacking.map((path) => world.#addFile(path, readFile)));
        }
        world.#recipe.push(["compile", []]);
        return world.#finish();
    }
    /** Every name of one kind, in the order of the world's file. */
    names(kind) {
        return this.#ask("names", [kind]);
    }
    /** The probability of each weather in a zone, from 0 to 1: in a season, or before any. */
    odds(zone, season) {
        return Object.fromEntries(this.#ask("odds", [zone, season]));
    }
    /** The world time of an hour, from 0 to 24, on a numbered day. The first day is 1. */
    secondsAt(day, hour) {
        return this.#ask("secondsAt", [day, hour]);
    }
    /** The least and the most that one of its numbers can be. */
    numberRange(number) {
        return this.#ask("numberRange", [number]);
    }
    /** @internal The requests that make this world at `handle` in another instance of the wasm. */
    requestsAt(handle) {
        return this.#recipe.map((request) => encode(handle, ...request));
    }
    async #addFile(path, readFile) {
        try {
            this.#build("addFile", [path], bytesOf(await readFile(path)));
        }
        catch (cause) {
            this.#build("addFile", [path, causeOf(cause)]);
        }
    }
    #ask(...request) {
        return this.engine.call(this.handle, ...request);
    }
    #build(...request) {
        this.#ask(...request);
        this.#recipe.push(request);
    }
    #finish() {
        return Object.assign(this, this.#ask("facts"));
    }
}
/** @internal Catches the commonest slip, a forgotten `await`. */
export function checkWorld(world) {
    if (world instanceof World)
        return world;
    throw new SerenoError("expected a world: await `World.builtin`, `World.load` or `World.parse`");
}
