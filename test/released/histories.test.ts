import { join } from 'node:path';
import { historyFromJSON } from '@temporalio/common/lib/proto-utils';
import { bundleWorkflowCode, DefaultLogger, Runtime, Worker } from '@temporalio/worker';
import { beforeAll, describe, expect, test } from 'vitest';
import { REPO } from '../support/sandbox.js';
import { RELEASES } from './releases.js';

let workflowBundle = { code: '' };
beforeAll(async () => {
  const logger = new DefaultLogger('ERROR');
  Runtime.install({ logger, telemetryOptions: { logging: { filter: { core: 'ERROR', other: 'ERROR' } } } });
  workflowBundle = await bundleWorkflowCode({ workflowsPath: join(REPO, 'workflows', 'index.ts'), logger });
}, 120_000);

/** For each history in turn, `replayed` or what went wrong. */
async function replay(histories) {
  const runs = histories.map(({ workflowId, events }) => ({ workflowId, history: historyFromJSON({ events }) }));
  const outcomes = [];
  for await (const { error } of Worker.runReplayHistories({ workflowBundle }, runs))
    outcomes.push(error ? `${error.name}: ${error.message}` : 'replayed');
  return outcomes;
}

describe.each(RELEASES)('the workflows that $version started', ({ histories }) => {
  test('are of every kind, and some still wait for a person', () => {
    const finished = ['turn', 'repair', 'audit', 'decision', 'recovery', 'magi', 'sampling'];
    const wanted = [
      ...finished.map((kind) => `${kind}-completed`),
      'turn-waiting',
      'decision-waiting',
      'repair-failed',
    ];
    expect(histories().map(({ name }) => name)).toEqual(expect.arrayContaining(wanted.map((each) => `${each}-1.json`)));
  });

  test('replay against the present ones', async () => {
    const all = histories();
    const outcomes = await replay(all);
    expect(all.map(({ name }, at) => [name, outcomes[at]])).toEqual(all.map(({ name }) => [name, 'replayed']));
  });

  test('do not replay once a step differs', async () => {
    const waiting = histories().find(({ name }) => name === 'turn-waiting-1.json');
    const wrong = JSON.parse(JSON.stringify(waiting).replace('"concludeTurn"', '"somethingElse"'));
    expect(await replay([wrong])).toEqual([expect.stringMatching(/^DeterminismViolationError.*somethingElse/s)]);
  });
});
