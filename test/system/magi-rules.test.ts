import { expect, test } from 'vitest';
import { councilScript, DOWN, TOPIC, TWO_TO_ONE, vote } from '../support/council.js';
import { engineSandbox } from '../support/engine.js';
import { connectClients } from '../support/real-clients.js';
import { scriptedModel } from '../support/scripted-model.js';

const SURE = ['approve 70', 'approve 90', 'approve 80'];
const WITH_CONDITIONS = ['By May', 'Not before June', 'Tell them'].map((each) =>
  vote('conditional 80', { conditions: [each] }),
);
const CONFLICT = { json: { conflicts: [{ first: 'MELCHIOR-1', second: 'BALTHASAR-2' }] } };
const PROSE = { text: 'I would rather not say.' };
const unusable = (name) => ({ name, reason: expect.stringContaining('no usable answer') });
const refused = (name) => ({ name, reason: expect.stringContaining('not accepted') });

const SCENARIOS = {
  'all agree at 70 or more': [{ opinion: SURE }, { rebuttal: 'skipped', skipReason: 'agreed', usage: { calls: 4 } }],
  'one is at 69': [{ opinion: ['approve 69', ...SURE.slice(1)] }, { rebuttal: 'held', tally: '3-0' }],
  'conditions that fit together': [{ opinion: WITH_CONDITIONS }, { rebuttal: 'skipped', outcome: 'conditional' }],
  'conditions that conflict': [{ opinion: WITH_CONDITIONS, comparison: CONFLICT }, { rebuttal: 'held' }],
  'two to one, --light': [
    { opinion: TWO_TO_ONE },
    { rebuttal: 'skipped', skipReason: 'light', tally: '2-1', dissent: [{ name: 'BALTHASAR-2' }] },
    ['--light'],
  ],
  'three ways': [
    { opinion: ['approve 80', 'conditional 80', 'reject 80'] },
    { outcome: 'split', tally: '1-1-1', decidingConditions: { length: 3 } },
  ],
  'one down, two agree': [
    { opinion: [DOWN, ...SURE.slice(1)] },
    { outcome: 'approve', tally: '2-0', rebuttal: 'held', absent: [refused('MELCHIOR-1')] },
  ],
  'one malformed, one against one': [
    { opinion: ['approve 95', 'reject 50', vote('maybe 50')] },
    { outcome: 'split', tally: '1-1', decidingConditions: { length: 2 }, absent: [unusable('CASPER-3')] },
  ],
  'a malformed rebuttal': [
    { opinion: TWO_TO_ONE, rebuttal: ['approve 80', PROSE, 'approve 60'] },
    { tally: '2-1', dissent: [{ confidence: 75 }], problems: [unusable('BALTHASAR-2')] },
  ],
  'two down': [
    { opinion: ['approve 80', DOWN, DOWN] },
    { outcome: 'failed', synthesis: null, absent: [refused('BALTHASAR-2'), refused('CASPER-3')] },
  ],
};

// One engine for all, and a different backend in each seat, so that every rule meets the SDK and both clients.
test('the rules of the council hold with the SDK, Claude Code and Codex in its three seats', async () => {
  const box = engineSandbox();
  let script = councilScript({});
  const server = await scriptedModel((request) => script(request));
  connectClients(box, server);
  const roles = { balthasar: { backend: 'claude', model: 'claude-other' }, casper: { backend: 'codex' } };
  box.settings({ models: { backend: 'anthropic', roles } });

  for (const [name, [plan, expected, flags = []]] of Object.entries(SCENARIOS)) {
    script = councilScript(plan);
    const { rows } = await box.jarvis(['magi', '--json', ...flags, TOPIC]);
    expect.soft(rows, name).toMatchObject([expected]);
  }
  expect(new Set(server.requests.map(({ model }) => model)).size).toBe(3);
});
