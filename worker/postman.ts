import { basename } from 'node:path';
import {
  type Client,
  WorkflowExecutionAlreadyStartedError,
  WorkflowNotFoundError,
  WorkflowUpdateFailedError,
} from '@temporalio/client';
import type { SearchAttributePair } from '@temporalio/common';
import { describeError, JarvisError } from '../core/errors.js';
import { maskSecrets } from '../core/secrets.js';
import { oneLine } from '../core/text.js';
import { SEARCH_ATTRIBUTES } from '../core/workflow-names.js';
import { taskQueue, workflowId } from '../store/engine.js';
import { type Letter, outboxFolder, readLetter, removeLetter, waitingLetters } from '../store/outbox.js';
import type { Project } from '../store/project.js';
import { waitFor } from '../store/watch.js';

const AT_ONCE = 16;
const CALL_MS = 20_000;
const RETRY_MS = 500;
const SUMMARY_LIMIT = 120;

export interface Postman {
  project: Project;
  client: Client;
  /** Whether the server knows Jarvis's search attributes. */
  searchable: boolean;
}

/** Delivers the outbox until aborted: each workflow's letters in order, and different workflows' side by side. */
export async function deliverOutbox(postman: Postman, signal: AbortSignal): Promise<void> {
  const busy = new Set<string>();
  let lastProblem = '';
  const deliver = async (name: string, addressee: string): Promise<void> => {
    busy.add(addressee);
    try {
      await deliverFile(postman, name);
    } catch (error) {
      const problem = describeError((error as Error).cause ?? error);
      if (problem !== lastProblem && !signal.aborted) console.error(`Will deliver ${name} again: ${problem}`);
      lastProblem = problem;
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
    busy.delete(addressee);
  };
  const startDeliveries = (): undefined => {
    for (const name of waitingLetters(postman.project)) {
      const [addressee = name] = name.split('.');
      if (busy.size < AT_ONCE && !busy.has(addressee)) void deliver(name, addressee);
    }
  };
  await waitFor(outboxFolder(postman.project), startDeliveries, { signal });
}

export function searchAttributes({ project, searchable }: Postman, agent?: string): SearchAttributePair[] {
  const values = { [SEARCH_ATTRIBUTES.project]: basename(project.root), [SEARCH_ATTRIBUTES.agent]: agent };
  return Object.entries(searchable ? values : {}).flatMap(([name, value]) =>
    value ? [{ key: { name, type: 'KEYWORD' as const }, value: oneLine(value, SUMMARY_LIMIT) }] : [],
  );
}

async function deliverFile(postman: Postman, name: string): Promise<void> {
  try {
    const letter = readLetter(postman.project, name);
    if (letter) await postman.client.withDeadline(Date.now() + CALL_MS, () => deliverLetter(postman, letter));
  } catch (error) {
    // Already started, already ended, refused or unreadable: sending it again could not help.
    const final = [WorkflowExecutionAlreadyStartedError, WorkflowNotFoundError, WorkflowUpdateFailedError, JarvisError];
    if (!final.some((kind) => error instanceof kind)) throw error;
  }
  removeLetter(postman.project, name);
}

async function deliverLetter(postman: Postman, letter: Letter): Promise<void> {
  const { project, client } = postman;
  const id = workflowId(project, letter);
  if (letter.kind === 'signal') await client.workflow.getHandle(id).signal(letter.name);
  else if (letter.kind === 'update') {
    await client.workflow
      .getHandle(id)
      .executeUpdate(letter.name, { args: [letter.argument], updateId: letter.updateId });
  } else {
    const about = oneLine(maskSecrets(letter.summary), SUMMARY_LIMIT);
    await client.workflow.start(letter.workflow, {
      workflowId: id,
      workflowIdReusePolicy: letter.again ? 'ALLOW_DUPLICATE' : 'ALLOW_DUPLICATE_FAILED_ONLY',
      taskQueue: taskQueue(project),
      // `about` is for people: the input is the first thing that the UI shows.
      args: [{ id: letter.id, about }],
      // The UI reads a summary as Markdown.
      staticSummary: about.replace(/[\\`*_[\]<>#]/g, '\\$&'),
      typedSearchAttributes: searchAttributes(postman, letter.agent),
    });
  }
}
