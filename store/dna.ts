import { join, resolve } from 'node:path';
import type { Settings } from '../core/settings/schema.js';
import { readText } from './files.js';
import { type Project, userHomeFolder } from './project.js';

const LIMIT_MEGABYTES = 8;

/** The user's own judgement, in words: `clone_dna.md`, or the file that their settings name. */
export function dnaFile(project: Project, settings: Settings): string {
  if (!settings.dna) return join(project.home, 'clone_dna.md');
  return resolve(project.root, settings.dna.replace(/^~(?=\/)/, userHomeFolder));
}

export function readDna(project: Project, settings: Settings): string {
  return readText(dnaFile(project, settings), LIMIT_MEGABYTES) ?? '';
}
