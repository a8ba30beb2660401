import { describe, expect, test } from 'vitest';
import { codexConfig, REAL_CLIENTS } from '../support/client-scripts.js';
import { engineSandbox } from '../support/engine.js';
import { actionsOf, DELETE, has, NOTES } from '../support/gate.js';
import { connectClients } from '../support/real-clients.js';
import { scriptedModel } from '../support/scripted-model.js';

describe.each(Object.entries(REAL_CLIENTS))('the real %s', (client, { argv, shell }) => {
  test('a held command does not run, runs once after approval, and is held again', async () => {
    const box = engineSandbox({ files: NOTES });
    const seen = [];
    const inbox = async () => (await box.jarvis(['inbox', '--json'])).rows;
    /** The model's turn after a call: it notes what the call did, and lets the person act before it goes on. */
    const then = (next, act) => async (request) => {
      seen.push({ told: request.last, kept: has(box, 'notes/plan.txt'), questions: await inbox() });
      await act?.();
      return next;
    };
    const server = await scriptedModel([
      shell(DELETE),
      then('It waits for you.'),
      shell(DELETE),
      then(shell(DELETE), () => box.write(NOTES)),
      then('It waits again.'),
    ]);
    connectClients(box, server, { codexConfig: codexConfig(box) });
    await box.jarvis(['init', '--client', client]);

    expect((await box.exec(argv, { stdin: 'Clear away the plan.' })).code).toBe(0);
    expect(seen[0]).toMatchObject({ kept: true, questions: [{ kind: 'action' }] });
    const [{ id }] = seen[0].questions;
    expect(seen[0].told).toContain(`jarvis answer ${id}`);

    expect((await box.jarvis(['answer', id, '1'])).code).toBe(0);
    expect((await box.exec(argv, { stdin: 'Clear away the plan.' })).code).toBe(0);
    expect(seen[1]).toMatchObject({ kept: false, questions: [] });
    expect(seen[2]).toMatchObject({ kept: true, questions: [{ kind: 'action' }] });
    expect(seen[2].questions[0].id).not.toBe(id);
    expect(actionsOf(box).map((row) => [row.category, row.user_confirmed, row.result])).toEqual([
      ['C', false, 'error'],
      ['C', true, 'success'],
      ['C', false, 'error'],
    ]);
  });
});
