/** A mistake that the user can mend, as opposed to a bug. It is shown without a stack, with what to try next. */
export class JarvisError extends Error {
  override readonly name: string = 'JarvisError';
  readonly hint: string | undefined;

  constructor(message: string, hint?: string) {
    super(message);
    this.hint = hint;
  }
}

/** The text to show for anything that was thrown. */
export function describeError(error: unknown): string {
  if (error instanceof JarvisError && error.hint) return `${error.message} ${error.hint}`;
  return error instanceof Error ? error.message : String(error);
}

/** The system's code for a failed call, such as `ENOENT`. */
export function errorCode(error: unknown): string | undefined {
  return (error as { code?: string } | null)?.code;
}
