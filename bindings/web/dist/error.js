/** Why a file, a name or a state was refused. The message has one fault a line. */
export class SerenoError extends Error {
    name = "SerenoError";
    /** Every fault that was found: at least one. */
    diagnostics;
    /** @internal */
    constructor(message, diagnostics, options) {
        super(message, options);
        this.diagnostics = diagnostics ?? [{ file: null, line: null, message, suggestion: null }];
    }
}
/** @internal What anything that was thrown has to say. */
export function causeOf(thrown) {
    return thrown instanceof Error ? thrown.message : String(thrown);
}
