import { type ParseError, parse, printParseErrorCode } from 'jsonc-parser';
import { JarvisError } from '../core/errors.js';
import { readText } from './files.js';

const LIMIT_MEGABYTES = 1;

/** A settings file that people edit: one JSON object, with comments and trailing commas allowed. Undefined if missing or blank. */
export function readJsonc(file: string): Record<string, unknown> | undefined {
  const text = readText(file, LIMIT_MEGABYTES);
  if (text === undefined) return undefined;
  const errors: ParseError[] = [];
  let value: unknown;
  try {
    value = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  } catch (error) {
    throw error instanceof RangeError ? new JarvisError(`${file} is nested too deeply to read.`) : error;
  }
  const [first] = errors;
  if (first) {
    const line = text.slice(0, first.offset).split('\n').length;
    throw new JarvisError(`${file}, line ${line}: not valid JSON (${printParseErrorCode(first.error)}).`);
  }
  if (value === undefined) return undefined;
  if (typeof value !== 'object' || value === null || Array.isArray(value)) {
    throw new JarvisError(`${file} must hold one JSON object.`);
  }
  return value as Record<string, unknown>;
}
