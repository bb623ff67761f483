import type { Step, ToWorklet } from "./protocol.js";
import type { Call, Slot, Thunder } from "./types.js";
import type { World } from "./world.js";
export interface Report {
    readonly slots: readonly Slot[];
    readonly events: readonly (readonly ["call", Call] | readonly ["thunder", Thunder])[];
}
export declare class Speaker {
    #private;
    readonly node: AudioWorkletNode;
    onNudge: (() => void) | undefined;
    onReport: ((report: Report) => void) | undefined;
    onSilent: (() => void) | undefined;
    /** It does not wait for the worklet's answer, which may not come while the context is suspended. */
    static open(context: AudioContext, world: World): Promise<Speaker>;
    private constructor();
    /** Keeps a control for the next step. */
    command(verb: string, values: readonly unknown[]): void;
    setWorld(world: World): void;
    get hasCommands(): boolean;
    step(times: Omit<Step, "kind" | "requests">): void;
    post(message: ToWorklet): void;
}
