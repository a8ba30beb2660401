import { existsSync, mkdirSync, realpathSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { applyEdits, modify } from 'jsonc-parser';
import { readText, writeAtomic } from './files.js';
import { readJsonc } from './jsonc.js';

const SHARED_FILE = 0o644;

/** Sets one key of a settings file that people also edit, or with undefined removes it. Their comments and layout stay. */
export function editJsonc(file: string, path: (string | number)[], value: unknown): void {
  // Refuses a file that does not parse, rather than make it worse.
  const text = readJsonc(file) ? (readText(file) ?? '') : `${readText(file) ?? ''}\n{}\n`.trimStart();
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
  const formattingOptions = { insertSpaces: !indent.startsWith('\t'), tabSize: indent.length };
  const edited = applyEdits(text, modify(text, path, value, { formattingOptions }));
  // Dotfile managers link these files, and a rename would replace the link.
  const exists = existsSync(file);
  if (!exists) mkdirSync(dirname(file), { recursive: true });
  writeAtomic(exists ? realpathSync(file) : file, edited, exists ? statSync(file).mode & 0o777 : SHARED_FILE);
}
