import {
  type ActivityOptions,
  condition,
  defineQuery,
  defineSignal,
  proxyActivities,
  setCurrentDetails,
  setHandler,
  upsertSearchAttributes,
  workflowInfo,
} from '@temporalio/workflow';
import type { Activities } from '../activities/index.js';
import type { Choice } from '../core/question.js';
import { ANSWERED_SIGNAL, SEARCH_ATTRIBUTES } from '../core/workflow-names.js';

/** Activities heartbeat every second, so a killed worker is noticed soon, however long a step may take. */
const DEFAULTS: ActivityOptions = {
  startToCloseTimeout: '2 hours',
  heartbeatTimeout: '8 seconds',
  retry: { initialInterval: '200 ms', maximumInterval: '10 seconds', maximumAttempts: 10 },
};

const statusQuery = defineQuery<string>('status');
const answeredSignal = defineSignal(ANSWERED_SIGNAL);

/** The activities, labelled for the Temporal UI: `step('Check the work').checkStep(id)`. Each may run more than once. */
export function step(summary: string, options: ActivityOptions = {}): Activities {
  return proxyActivities<Activities>({ ...DEFAULTS, summary, ...options }) as Activities;
}

/** Says what the workflow is doing, in the UI and to the `status` query. */
export function show(details: string): void {
  setCurrentDetails(details);
  setHandler(statusQuery, () => details);
}

/** Sets the outcome that the UI filters by. A server without Jarvis's search attributes would refuse it. */
export function showOutcome(outcome: string): void {
  const known = workflowInfo().typedSearchAttributes.getAll();
  if (!known.some(({ key }) => key.name === SEARCH_ATTRIBUTES.project)) return;
  upsertSearchAttributes([{ key: { name: SEARCH_ATTRIBUTES.outcome, type: 'KEYWORD' }, value: outcome }]);
}

/** Waits for a person's answer; undefined after `timeoutMs`. A signal only prompts a look at the answer on disk. */
export async function waitForAnswer(question: string, timeoutMs?: number): Promise<Choice | undefined> {
  const deadline = timeoutMs === undefined ? undefined : Date.now() + timeoutMs;
  let signalled = false;
  setHandler(answeredSignal, () => {
    signalled = true;
  });
  show(`Waiting for a person: \`jarvis answer ${question} 1|2\``);
  for (;;) {
    signalled = false;
    const choice = await step('Look for the answer').readChoice(question);
    if (choice) return choice;
    if (deadline === undefined) await condition(() => signalled);
    else if (!(await condition(() => signalled, Math.max(1, deadline - Date.now())))) return undefined;
  }
}

/** The message at the bottom of a failure: Temporal wraps an activity's error in its own. */
export function reasonOf(error: unknown): string {
  const { cause, message } = error as Error;
  return cause ? reasonOf(cause) : message;
}
