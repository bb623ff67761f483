// The page's end of the worklet.
import { decode, encode } from "./engine.js";
import { SerenoError } from "./error.js";
import { ownFileError, workletLocation } from "./files.js";
/** Handles in the worklet's instance of the wasm. */
const PLAYER = 0;
const WORLD = 1;
const modules = new WeakMap();
/** Adds the worklet to a context once. A failure is not remembered. */
function addModule(context) {
    if (!("audioWorklet" in context)) {
        throw new SerenoError("there is no AudioWorklet here: serve the page over https or localhost");
    }
    const adding = modules.get(context) ??
        context.audioWorklet.addModule(workletLocation()).catch((cause) => {
            modules.delete(context);
            throw ownFileError(workletLocation(), cause);
        });
    modules.set(context, adding);
    return adding;
}
export class Speaker {
    node;
    #requests = [];
    #closed = false;
    onNudge;
    onReport;
    onSilent;
    /** It does not wait for the worklet's answer, which may not come while the context is suspended. */
    static async open(context, world) {
        world.engine.call(world.handle, "checkSampleRate", [context.sampleRate]);
        await addModule(context);
        const processorOptions = {
            module: world.engine.module,
            setup: [...world.requestsAt(WORLD), encode(PLAYER, "play", [WORLD, context.sampleRate])],
            report: encode(PLAYER, "report"),
        };
        const options = { numberOfInputs: 0, outputChannelCount: [2], processorOptions };
        return new Speaker(new AudioWorkletNode(context, "sereno", options));
    }
    constructor(node) {
        this.node = node;
        node.port.onmessage = ({ data }) => {
            if (data.kind === "nudge")
                this.onNudge?.();
            else if (data.kind === "silent")
                this.onSilent?.();
            else
                this.onReport?.(decode(data.reply));
        };
    }
    /** Keeps a control for the next step. */
    command(verb, values) {
        this.#requests.push(encode(PLAYER, verb, values));
    }
    setWorld(world) {
        this.#requests.push(...world.requestsAt(WORLD));
        this.command("setWorld", [WORLD]);
    }
    get hasCommands() {
        return this.#requests.length > 0;
    }
    step(times) {
        this.post({ kind: "step", requests: this.#requests, ...times });
        this.#requests = [];
    }
    post(message) {
        if (!this.#closed)
            this.node.port.postMessage(message);
        this.#closed ||= message.kind === "close";
    }
}
