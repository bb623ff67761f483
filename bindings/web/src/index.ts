export { Ambience, type AmbienceEvents, type AmbienceOptions } from "./ambience.js";
export type { Controls } from "./controls.js";
export { type Diagnostic, SerenoError } from "./error.js";
export { type FileLocations, locateFiles } from "./files.js";
export { Simulation } from "./simulation.js";
export type * from "./types.js";
export { type FileContents, type NameKind, type ReadFile, World } from "./world.js";
