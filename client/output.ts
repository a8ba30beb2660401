import { printable } from '../core/text.js';

/** The flag that every command takes. */
export interface JsonFlag {
  json?: boolean;
}

export const EXIT_FINDINGS = 1;
export const EXIT_FAILURE = 2;

/** Prints one result: a line of JSON under `--json`, and otherwise the text, unless that is empty. */
export function print(flags: JsonFlag, value: object, text: string): void {
  if (flags.json) process.stdout.write(`${JSON.stringify(value)}\n`);
  else if (text) process.stdout.write(`${printable(text)}\n`);
}

/** Progress and warnings go to standard error, so that standard output stays the result alone. */
export function notice(text: string): void {
  process.stderr.write(`${printable(text)}\n`);
}
