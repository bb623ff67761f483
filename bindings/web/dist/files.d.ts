/** Where the package's files are served from. */
export interface FileLocations {
    /** A copy of `sereno-web/sereno.wasm`. */
    readonly wasm?: string | URL;
    /** A copy of `sereno-web/worklet.js`. */
    readonly worklet?: string | URL;
}
/** For a bundler that does not copy the package's files by itself. Call it before anything else. */
export declare function locateFiles(files: FileLocations): void;
