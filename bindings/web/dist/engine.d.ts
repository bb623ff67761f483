/** A request to the object at `handle`: a line of JSON, and then the bytes of any file. */
export declare function encode(handle: number, verb: string, values?: readonly unknown[], file?: Uint8Array): Uint8Array;
/** What a reply holds. Throws if that is an error. */
export declare function decode(bytes: Uint8Array): unknown;
export declare class Engine {
    #private;
    readonly module: WebAssembly.Module;
    /** Loads it once. A failure is not remembered. */
    static load(): Promise<Engine>;
    private constructor();
    /** A place for an object in the wasm, which is emptied once `owner` is garbage. */
    handleFor(owner: object): number;
    call(handle: number, verb: string, values?: readonly unknown[], file?: Uint8Array): unknown;
}
