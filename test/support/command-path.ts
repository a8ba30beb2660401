import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { inject } from 'vitest';
import { JARVIS } from './sandbox.js';

/** Puts `jarvis` and `temporal` on a sandbox's PATH, as an install does. */
export function withCommands(box) {
  const folder = join(box.base, 'bin');
  mkdirSync(folder);
  symlinkSync(JARVIS, join(folder, 'jarvis'));
  symlinkSync(inject('temporal').program, join(folder, 'temporal'));
  box.env.PATH = `${folder}:${box.env.PATH}`;
  return box;
}
