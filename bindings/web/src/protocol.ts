// What passes between the page, the worklet and the wasm. Types only, as the worklet imports it.

/** The wasm's exports: see `crate/src/exports.rs`. */
export interface Exports {
  readonly memory: WebAssembly.Memory;
  sereno_request_buffer(length: number): number;
  sereno_request(): number;
  sereno_reply_buffer(): number;
  sereno_advance(worldSeconds: number, realSeconds: number): void;
  sereno_skip_gap(): void;
  sereno_render(frames: number): number;
}

export interface ProcessorOptions {
  readonly module: WebAssembly.Module;
  /** The requests that read the world and make the player. */
  readonly setup: readonly Uint8Array[];
  /** The request for the slots and the events. */
  readonly report: Uint8Array;
}

/** One reading of the clocks. */
export interface Times {
  readonly worldSeconds: number;
  readonly realSeconds: number;
  /** Whether world time has moved of late, and so should move while the page is blocked. */
  readonly worldRuns: boolean;
}

/** One update of the page's simulation, for the worklet's to repeat. */
export interface Step extends Times {
  readonly kind: "step";
  /** The controls that came before it. */
  readonly requests: readonly Uint8Array[];
}

export type ToWorklet = Step | { readonly kind: "play" | "stop" | "close" };

export type FromWorklet =
  /** The wasm's reply to the request for a report, after each step. */
  | { readonly kind: "report"; readonly reply: Uint8Array }
  /** No step has come for a while. */
  | { readonly kind: "nudge" }
  /** The sound has faded out. */
  | { readonly kind: "silent" }
  /** Handling a message has thrown, which unlike a callback raises no `processorerror`. */
  | { readonly kind: "failure"; readonly cause: string };
