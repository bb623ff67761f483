/** One fault in a file or a name. */
export interface Diagnostic {
  /** The file that holds the fault, if one does. */
  readonly file: string | null;
  /** Its line, counted from 1. */
  readonly line: number | null;
  /** The cause, without the place or the suggestion. */
  readonly message: string;
  /** The valid name nearest to an unknown one. */
  readonly suggestion: string | null;
}

/** Why a file, a name or a state was refused. The message has one fault a line. */
export class SerenoError extends Error {
  override readonly name = "SerenoError";
  /** Every fault that was found: at least one. */
  readonly diagnostics: readonly Diagnostic[];

  /** @internal */
  constructor(message: string, diagnostics?: readonly Diagnostic[], options?: ErrorOptions) {
    super(message, options);
    this.diagnostics = diagnostics ?? [{ file: null, line: null, message, suggestion: null }];
  }
}

/** @internal What anything that was thrown has to say. */
export function causeOf(thrown: unknown): string {
  return thrown instanceof Error ? thrown.message : String(thrown);
}
