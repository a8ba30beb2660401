import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { checkedId, shortHash } from '../core/ids.js';
import type { WorkflowRef } from '../core/workflow-names.js';
import { listFolder, readJson, writeJson } from './files.js';
import type { Project } from './project.js';

/**
 * Something to tell Temporal. Commands and hooks never connect to it: they leave a letter, which the worker delivers.
 * A started workflow gets `{ id }` as its input. Posting or delivering a letter twice changes nothing.
 */
export type Letter = WorkflowRef &
  (
    | {
        kind: 'start';
        summary: string;
        agent?: string;
        /** Start it even if a workflow of this id has completed. */
        again?: boolean;
      }
    | { kind: 'signal'; name: string }
    | { kind: 'update'; name: string; updateId: string; argument: unknown }
  );

export function post(project: Project, letter: Letter): void {
  // A workflow's letters sort together, its start first.
  const suffix = letter.kind === 'start' ? '0' : `1-${shortHash(JSON.stringify(letter))}`;
  const name = `${letter.workflow}-${shortHash(checkedId(letter.id))}.${suffix}.json`;
  writeJson(join(outboxFolder(project), name), { version: 1, ...letter });
}

/** The names of the letters that wait, in the order of delivery. Those of one workflow share the part before the first dot. */
export function waitingLetters(project: Project): string[] {
  return listFolder(outboxFolder(project));
}

export function readLetter(project: Project, name: string): Letter | undefined {
  return readJson<Letter>(join(outboxFolder(project), name));
}

export function removeLetter(project: Project, name: string): void {
  rmSync(join(outboxFolder(project), name), { force: true });
}

export function outboxFolder(project: Project): string {
  return join(project.state, 'outbox');
}
