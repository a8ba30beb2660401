import { createInterface } from 'node:readline/promises';
import type { JsonFlag } from './output.js';

/** Whether a person is there to be asked. Nothing prompts without a terminal. */
export function canAsk(flags: JsonFlag & { yes?: boolean }): boolean {
  return !flags.yes && !flags.json && process.stdin.isTTY === true && process.stderr.isTTY === true;
}

/** Asks a yes-or-no question in the terminal. Anything but a yes is a no. */
export async function confirm(question: string): Promise<boolean> {
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const reply = await terminal.question(`${question} [y/N] `).catch(() => '');
  terminal.close();
  return /^(y|yes|はい)$/i.test(reply.normalize('NFKC').trim());
}
