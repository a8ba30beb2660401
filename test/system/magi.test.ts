import { execFileSync } from 'node:child_process';
import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { taskQueue } from '../../store/engine.js';
import { withModel } from '../support/auditor.js';
import { codexConfig, REAL_CLIENTS } from '../support/client-scripts.js';
import { callsFor, councilScript, DOWN, TOPIC, TWO_TO_ONE, together, UNIT_NAMES } from '../support/council.js';
import { engineSandbox, eventually, kill } from '../support/engine.js';
import { connectClients } from '../support/real-clients.js';
import { REPO } from '../support/sandbox.js';
import { scriptedModel } from '../support/scripted-model.js';

async function council(plan, options = {}) {
  const box = engineSandbox(options);
  const server = await withModel(box, councilScript(plan));
  return { box, server, magi: (args, more) => box.jarvis(['magi', ...args], more) };
}

test.each(['anthropic', 'claude', 'codex'])(
  'a whole council through %s, reopened without its contexts',
  async (backend) => {
    const box = engineSandbox();
    const plan = { opinion: together(TWO_TO_ONE), rebuttal: together(['approve 85', 'reject 70', 'approve 65']) };
    const server = await scriptedModel(councilScript(plan));
    connectClients(box, server);
    box.settings({ models: { backend } });

    const { code, rows } = await box.jarvis(['magi', '--json', TOPIC]);
    expect({ code, ...rows[0] }).toMatchObject({
      code: 0,
      outcome: 'approve',
      tally: '2-1',
      rebuttal: 'held',
      units: [85, 70, 65].map((confidence, seat) => ({ name: UNIT_NAMES[seat], confidence })),
      dissent: [{ name: 'BALTHASAR-2', stance: 'reject' }],
      synthesis: { conclusion: 'Pilot it first.' },
      usage: { calls: 7 },
    });
    expect(server.requests).toHaveLength(7);
    expect(server.mostInFlight()).toBe(3);
    const briefs = callsFor(server, 'opinion').map(({ last }) => /\[Topic\].*no other view to go on/s.exec(last)[0]);
    expect(briefs).toEqual([briefs[0], briefs[0], briefs[0]]);
    for (const [seat, name] of UNIT_NAMES.entries()) {
      const sent = JSON.stringify(callsFor(server, 'opinion')[seat].body);
      expect(UNIT_NAMES.filter((each) => sent.toUpperCase().includes(each.slice(0, -2)))).toEqual([name]);
      expect(sent).not.toContain('reason of seat');
      const { last, text } = callsFor(server, 'rebuttal')[seat];
      expect([0, 1, 2].filter((each) => !last.includes(`opinion reason of seat ${each}`))).toEqual([seat]);
      expect(text).toContain(`opinion reason of seat ${seat}`);
    }

    const folder = join(box.project.state, 'councils', rows[0].id);
    const contexts = {
      anthropic: readdirSync(folder).flatMap((name) => (name.includes('conversation') ? join(folder, name) : [])),
      claude: [join(box.home, '.claude', 'projects')],
      codex: [join(box.home, '.codex', 'sessions')],
    };
    for (const path of contexts[backend]) rmSync(path, { recursive: true });
    plan.rebuttal = ['reject 70', 'reject 90', DOWN];
    const reopened = await box.jarvis(['magi', '--json', '--resume', rows[0].id, 'Half of our revenue would leave.']);
    expect(reopened.rows).toMatchObject([
      {
        sitting: 2,
        outcome: 'reject',
        changes: [{ name: 'MELCHIOR-1', from: 'approve', to: 'reject' }],
        absent: [{ name: 'CASPER-3' }],
      },
    ]);
    const rebuilt = callsFor(server, 'rebuttal').find(({ last }) => last.includes('Half of our revenue'));
    for (const part of [TOPIC, 'opinion reason of seat 0', 'rebuttal reason of seat 0'])
      expect(rebuilt.last).toContain(part);
    expect(rebuilt.system).toContain('You are the scientist');
  },
);

test('after kill -9 of server, worker and command between the rounds, no finished call is made again', async () => {
  const stalled = { stall: true };
  const plan = { opinion: TWO_TO_ONE, rebuttal: ['approve 90', stalled, stalled] };
  const { box, server, magi } = await council(plan, { embedded: true });
  const first = magi(['--id', 'pricing', TOPIC]);
  const folder = join(box.project.state, 'councils', 'pricing');
  await eventually(() => server.requests.length === 6 && readdirSync(folder).includes('1.rebuttal.melchior.json'));
  const { engine, worker } = await box.status();
  for (const pid of [first.child.pid, worker.pid, engine.pid]) kill(pid);
  await first;

  plan.rebuttal = TWO_TO_ONE;
  const { rows } = await magi(['--json', '--resume', 'pricing']);
  expect(rows).toMatchObject([{ outcome: 'approve', sitting: 1, units: [{ confidence: 90 }, {}, {}] }]);
  expect(['opinion', 'rebuttal', 'synthesis'].map((step) => callsFor(server, step).length)).toEqual([3, 3 + 2, 1]);
});

test('the command takes context from everywhere, and lists and shows what it stored', async () => {
  const files = { 'notes.txt': '\ufeffChurn is 3%.\r\n', 'src/billing.js': '' };
  const { box, server, magi } = await council({ opinion: TWO_TO_ONE }, { files });
  const flags = ['--context', 'We have 40 customers.', '--constraint', 'By March', '--file', '../notes.txt'];
  const first = await magi(['--id', 'a', ...flags, '--path', 'billing.js', '--deep', TOPIC], {
    stdin: 'Piped remark.',
    cwd: join(box.root, 'src'),
  });
  expect(first.code).toBe(0);
  expect(first.stdout).toContain('Resolution: Approved (2-1) / Rebuttal: held');
  expect(first.stderr).toContain('BALTHASAR-2 round one: Reject 75%');
  const [, page] = /^Temporal UI: http:.*\/workflows\/(.+)$/m.exec(first.stderr);
  expect((await box.temporal(['workflow', 'result', '--workflow-id', decodeURIComponent(page)])).stdout).toContain(
    'approve 2-1; MELCHIOR-1 approve 80%; BALTHASAR-2 reject 75%; CASPER-3 approve 60%; report: jarvis magi --show a',
  );
  for (const part of [
    '40 customers',
    'By March',
    '\\nChurn is 3%."',
    'Piped remark.',
    '"src/billing.js"',
    'In depth',
  ]) {
    expect(server.requests[0].last).toContain(part);
  }

  expect((await magi(['--show', 'a'])).stdout).toBe(first.stdout);
  expect((await magi(['--id', 'a', TOPIC])).stdout).toBe(first.stdout);
  expect((await magi(['--show', 'a', '--markdown'])).stdout).toContain('## Dissent (minority view)\n- **BALTHASAR-2**');
  expect((await magi(['--list', '--json'])).rows).toMatchObject([{ id: 'a', topic: TOPIC, outcome: 'approve' }]);
  for (const wrong of [['list'], ['--show', 'b'], ['--resume', '../a', 'x'], ['--file', 'none', TOPIC], []]) {
    expect(await magi(wrong)).toMatchObject({ code: 2, stdout: '', stderr: expect.not.stringContaining('bug') });
  }
  expect(server.requests).toHaveLength(7);
});

test('without a quorum it fails with each error, and can be tried again; without a chair it is partial', async () => {
  const plan = { opinion: ['approve 80', DOWN, { text: 'I would rather not.' }], synthesis: DOWN };
  const { server, magi } = await council(plan);
  const failed = await magi(['--id', 'a', TOPIC]);
  expect(failed.code).toBe(2);
  expect(failed.stdout).toMatch(/BALTHASAR-2: Absent — .*invalid x-api-key\n- CASPER-3: Absent — .*no usable answer/);
  expect(server.requests).toHaveLength(1 + 1 + 2);

  plan.opinion = TWO_TO_ONE;
  const { code, rows } = await magi(['--json', '--resume', 'a']);
  expect({ code, ...rows[0] }).toMatchObject({ code: 1, outcome: 'approve', synthesis: null, absent: [] });
  expect(callsFor(server, 'opinion')).toHaveLength(4 + 2);
});

test('with no model it says how to choose one, and starts nothing', async () => {
  const box = engineSandbox();
  const result = await box.jarvis(['magi', TOPIC]);
  expect(result).toMatchObject({ code: 2, stdout: '', stderr: expect.stringContaining('jarvis init --model') });
  expect((await box.status()).worker).toBeNull();
});

test('the library convenes it, and so does the plain Temporal CLI, with words alone', async () => {
  const { box, server } = await council({ opinion: TWO_TO_ONE });
  const script = `import { magi, listCouncils } from ${JSON.stringify(join(REPO, 'dist', 'index.js'))};
    const heard = [];
    const { outcome } = await magi({ topic: ${JSON.stringify(TOPIC)}, light: true }, { onProgress: (call) => heard.push(call) });
    console.log(JSON.stringify({ outcome, answered: heard.filter((call) => call.state === 'answered').length, stored: listCouncils().length }));`;
  const { rows } = await box.exec([process.execPath, '--input-type=module', '-e', script]);
  expect(rows).toEqual([{ outcome: 'approve', answered: 4, stored: 1 }]);

  const execute = (input) =>
    box.temporal([
      ...['workflow', 'execute', '--type', 'magi', '--task-queue', taskQueue(box.project)],
      ...['--input', JSON.stringify(input), '--output', 'json'],
    ]);
  expect(JSON.parse((await execute({ topic: TOPIC })).stdout).result).toMatchObject({
    outcome: 'approve',
    dissent: [{ name: 'BALTHASAR-2' }],
    report: expect.stringContaining('Pilot it first.'),
  });
  const refusals = [
    [{ topic: TOPIC, paths: ['notes.txt'], web: true }, 'Unrecognized keys'],
    [null, 'Not a request for a council'],
    [{ id: 'nobody' }, 'There is no council nobody'],
  ];
  for (const [input, message] of refusals) expect((await execute(input)).stdout).toContain(message);
  expect(server.requests).toHaveLength(4 + 7);
});

describe.each(Object.entries(REAL_CLIENTS))('the skill in the real %s', (client, { argv }) => {
  test.each([[[]], [['--user']]])('is found after init %j, and its command runs', async (scope) => {
    const box = engineSandbox();
    const server = await scriptedModel(() => 'Noted.');
    connectClients(box, server, { codexConfig: codexConfig(box) });
    await box.jarvis(['init', '--client', client, ...scope]);
    await box.exec(argv, { stdin: `${client === 'claude' ? '/' : '$'}magi Should we ship?` });
    const { text } = server.requests[0];
    expect(text).toContain('Never play the units yourself');
    const [, command] = /^ *(.+ magi) --markdown --file/m.exec(text);
    expect(execFileSync('sh', ['-c', `${command} --help`], { env: box.env, encoding: 'utf8' })).toContain('--resume');
  });
});
