export { Ambience } from "./ambience.js";
export { SerenoError } from "./error.js";
export { locateFiles } from "./files.js";
export { Simulation } from "./simulation.js";
export { World } from "./world.js";
