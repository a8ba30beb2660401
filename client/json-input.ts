import { createReadStream } from 'node:fs';
import { errorCode, JarvisError } from '../core/errors.js';

const LIMIT_MEGABYTES = 256;

/** One value of the input, or why it could not be read. `line` counts from 1. */
export type InputRow = { line: number; value: unknown } | { line: number; problem: string };

/** Reads a file or standard input that holds one JSON value, a JSON array of values, or JSON Lines. */
export async function readJsonInput(file: string | undefined): Promise<InputRow[]> {
  const text = await readInputText(file);
  const whole = parseRow(text, 1);
  if ('value' in whole) return [whole.value].flat().map((value, index) => ({ line: index + 1, value }));
  const rows = text.split('\n').flatMap((line, index) => (line.trim() ? [parseRow(line, index + 1)] : []));
  // One indented document with a mistake in it is one problem, not one for each of its lines.
  return /^\s*[[{]\s*\n/.test(text) ? [whole] : rows;
}

/** The UTF-8 text of a file, or of standard input when there is none or it is `-`. */
export async function readInputText(file: string | undefined): Promise<string> {
  const piped = file === undefined || file === '-';
  if (piped && process.stdin.isTTY) throw new JarvisError('No input.', 'Name a file, or pipe it in.');
  const name = piped ? 'Standard input' : file;
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of piped ? process.stdin : createReadStream(file)) {
      size += chunk.length;
      if (size > LIMIT_MEGABYTES * 1024 * 1024) {
        throw new JarvisError(`${name} is larger than the limit of ${LIMIT_MEGABYTES} MB.`, 'Split it.');
      }
      chunks.push(chunk);
    }
    return new TextDecoder('utf-8', { fatal: true }).decode(Buffer.concat(chunks));
  } catch (error) {
    if (errorCode(error) !== 'ERR_ENCODING_INVALID_ENCODED_DATA') throw error;
    throw new JarvisError(`${name} is not UTF-8 text.`, 'Save it as UTF-8.');
  }
}

function parseRow(text: string, line: number): InputRow {
  try {
    return { line, value: JSON.parse(text) };
  } catch (error) {
    return { line, problem: `not valid JSON (${(error as Error).message})` };
  }
}
