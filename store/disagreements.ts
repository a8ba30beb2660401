import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { shortHash } from '../core/ids.js';
import { readJson, writeJson } from './files.js';
import { withLock } from './lock.js';
import type { Project } from './project.js';

// Kept for the user and not for a project, like the DNA that they lead to.

/** A decision's place in its pattern's run of disagreements, from 1. A full run starts afresh, and a repeat counts once. */
export function countDisagreement(project: Project, pattern: string, decision: string, full: number): number {
  const file = runFile(project, pattern);
  return withLock(`${file}.lock`, () => {
    const run = readJson<{ decisions: string[] }>(file)?.decisions ?? [];
    if (run.includes(decision)) return run.indexOf(decision) + 1;
    const decisions = run.length < full ? [...run, decision] : [decision];
    writeJson(file, { version: 1, decisions });
    return decisions.length;
  });
}

export function endDisagreements(project: Project, pattern: string): void {
  rmSync(runFile(project, pattern), { force: true });
}

function runFile(project: Project, pattern: string): string {
  return join(project.home, 'disagreements', `${shortHash(pattern)}.json`);
}
