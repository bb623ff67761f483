// Where the package's own two files are, and how any file is fetched.

import { causeOf, SerenoError } from "./error.js";

/** Where the package's files are served from. */
export interface FileLocations {
  /** A copy of `sereno-web/sereno.wasm`. */
  readonly wasm?: string | URL;
  /** A copy of `sereno-web/worklet.js`. */
  readonly worklet?: string | URL;
}

let locations: FileLocations = {};

/** For a bundler that does not copy the package's files by itself. Call it before anything else. */
export function locateFiles(files: FileLocations): void {
  locations = { ...locations, ...files };
}

// Bundlers look for exactly this form of `new URL`.

/** @internal */
export function wasmLocation(): string | URL {
  return locations.wasm ?? new URL("./sereno.wasm", import.meta.url);
}

/** @internal */
export function workletLocation(): string | URL {
  return locations.worklet ?? new URL("./worklet.js", import.meta.url);
}

/** @internal */
export function ownFileError(location: string | URL, cause: unknown): SerenoError {
  const advice = "if your bundler did not copy it, serve a copy and call `locateFiles`";
  const message = `cannot load \`${String(location)}\`: ${causeOf(cause)}; ${advice}`;
  return new SerenoError(message, undefined, { cause });
}

interface NodeGlobals {
  readonly process?: {
    getBuiltinModule?(name: "node:fs/promises"): {
      readFile(path: string | URL): Promise<Uint8Array<ArrayBuffer>>;
    };
  };
}

/** @internal Reads from disk in Node, unless it is a web address, and fetches in a browser. */
export async function readLocation(location: string | URL): Promise<Uint8Array<ArrayBuffer>> {
  const text = String(location);
  // An `import` of the module would make every bundler warn.
  const disk = (globalThis as NodeGlobals).process?.getBuiltinModule?.("node:fs/promises");
  if (disk && !/^(https?|data|blob):/i.test(text)) {
    return disk.readFile(text.startsWith("file:") ? new URL(text) : text);
  }
  const response = await fetch(location);
  if (!response.ok) throw new Error(`the server answered ${String(response.status)}`);
  return new Uint8Array(await response.arrayBuffer());
}
