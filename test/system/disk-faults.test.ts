import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { engineSandbox } from '../support/engine.js';
import { conversation } from '../support/hooks.js';
import { JARVIS, REPO } from '../support/sandbox.js';
import { loggedActions } from '../support/working-agent.js';

const NOBODY = 65534;
const STACK = /\n\s+at |this is a bug/;
const [BEFORE, AFTER] = ['Keep this.\n', 'Rewritten.\n'];
/** Only ever text. */
const CLASS_C = { command: 'git push --force origin main' };

/** Each breaks the disk, and gives the command line that runs Jarvis on it and a function that mends it. */
const FAULTS = [
  {
    name: 'a full disk',
    cause: /EFBIG/,
    roomElsewhere: false,
    // No file may grow, as on a full disk, and this needs no right to mount one.
    apply: () => ({ argv: ['sh', '-c', 'ulimit -f 0; exec "$@"', 'sh', process.execPath, JARVIS], mend() {} }),
  },
  {
    name: 'a read-only state folder',
    cause: /EACCES/,
    roomElsewhere: true,
    apply(box) {
      const argv = process.getuid() === 0 ? withoutRoot(box) : [process.execPath, JARVIS];
      const mend = () => execFileSync('chmod', ['-R', 'u+w', box.env.JARVIS_HOME]);
      execFileSync('chmod', ['-R', 'a-w', box.env.JARVIS_HOME]);
      onTestFinished(mend);
      return { argv, mend };
    },
  },
];

/** Root may write anywhere. It drops to another user once Node has started, with a copy of Jarvis that this user can read. */
function withoutRoot({ base }) {
  for (const name of ['dist', 'prompts', 'templates', 'package.json'])
    cpSync(join(REPO, name), join(base, 'jarvis', name), { recursive: true });
  writeFileSync(join(base, 'drop.cjs'), `process.setgid(${NOBODY}); process.setuid(${NOBODY});`);
  execFileSync('chown', ['-R', `${NOBODY}:${NOBODY}`, base]);
  return [process.execPath, '--require', join(base, 'drop.cjs'), join(base, 'jarvis', 'dist', 'jarvis.cjs')];
}

/** A project in which an agent has rewritten one file. */
async function afterOneTurn(options) {
  const box = engineSandbox({ git: false, files: { 'notes.md': BEFORE }, ...options });
  const chat = conversation(box);
  await chat.prompt('Rewrite the notes.');
  await chat.write('notes.md', AFTER);
  await chat.stop('That is all for now.');
  return box;
}

describe.each(FAULTS)('with $name', ({ cause, roomElsewhere, apply }) => {
  test('hooks let light work flow, hold class C, and say once what broke', async () => {
    const box = await afterOneTurn();
    const { argv } = apply(box);
    const chat = conversation({ ...box, jarvis: (args, options) => box.exec([...argv, ...args], options) });
    const replies = [await chat.prompt('Carry on.')];
    for (const call of [await chat.write('more.md', 'More.\n'), await chat.bash('ls')]) {
      expect(call.held).toBeUndefined();
      replies.push(call.before, call.after);
    }
    const { held, before } = await chat.call('Bash', CLASS_C);
    expect(held).toMatchObject({ permissionDecision: 'deny' });
    replies.push(before, await chat.stop('That is all for now.'));

    for (const { code, stderr, decision } of replies) expect([code, stderr, decision]).toEqual([0, '', undefined]);
    const told = replies.flatMap(({ systemMessage }) => systemMessage ?? []);
    expect(told).toEqual([expect.stringMatching(cause)]);
    expect(told[0]).not.toMatch(STACK);
  });

  test('the log is read and an undo previewed; run says why it cannot start; undo works or changes nothing', async () => {
    const box = await afterOneTurn();
    const { argv, mend } = apply(box);
    const jarvis = (...args) => box.exec([...argv, ...args]);
    expect(await jarvis('log', '--json')).toMatchObject({ code: 0, stderr: '', rows: [{ tool: 'Write' }] });
    expect(await jarvis('undo', '--dry-run')).toMatchObject({ code: 0, stdout: expect.stringContaining(`+${BEFORE}`) });
    const run = await jarvis('run', '--task', 'Start', '--', 'mkdir', 'started');
    expect(run).toMatchObject({ code: 2, stderr: expect.stringMatching(cause) });
    expect([readdirSync(box.root), box.read('notes.md')]).toEqual([['notes.md'], AFTER]);

    const undo = await jarvis('undo', '--json');
    expect(run.stderr + undo.stderr).not.toMatch(STACK);
    if (roomElsewhere) {
      const unrecorded = expect.stringMatching(cause);
      expect(undo).toMatchObject({ code: 0, rows: [{ outcome: 'undone', restored: ['notes.md'], unrecorded }] });
      const copy = readFileSync(join(undo.rows[0].savedIn, 'project', 'notes.md'), 'utf8');
      expect([box.read('notes.md'), copy]).toEqual([BEFORE, AFTER]);
    } else {
      expect(undo).toMatchObject({ code: 2, stderr: expect.stringMatching(/EFBIG.*nothing was changed/) });
      expect([readdirSync(box.root), box.read('notes.md')]).toEqual([['notes.md'], AFTER]);
    }

    mend();
    expect(await box.jarvis(['undo'])).toMatchObject({ code: 0, stderr: '' });
    expect([box.read('notes.md'), loggedActions(box)[0].result]).toEqual([BEFORE, 'rolled_back']);
  });
});

test("with Temporal's database deleted, the log, an open question, the gate, undo and the next turn still work", async () => {
  const box = await afterOneTurn({ embedded: true });
  const run = (id, script) => box.jarvis(['run', '--json', '--id', id, '--task', 'Write', '--', 'sh', '-c', script]);
  expect((await run('broken', "echo '{' > app.json")).rows).toMatchObject([{ outcome: 'escalated' }]);
  await box.jarvis(['down']);
  const engine = join(box.env.JARVIS_HOME, 'engine');
  expect(existsSync(join(engine, 'temporal.db'))).toBe(true);
  for (const name of readdirSync(engine)) if (name.startsWith('temporal.db')) rmSync(join(engine, name));

  expect((await box.jarvis(['log', '--json'])).rows[0]).toMatchObject({ tool: 'Write' });
  expect((await box.jarvis(['inbox', '--json'])).rows).toMatchObject([{ id: 'broken' }]);
  expect(await box.jarvis(['answer', 'broken', '2'])).toMatchObject({ code: 0, stderr: '' });
  expect(existsSync(join(box.root, 'app.json'))).toBe(false);
  expect((await box.jarvis(['undo', '--json'])).rows).toMatchObject([{ outcome: 'undone' }]);
  expect(box.read('notes.md')).toBe(BEFORE);

  const chat = conversation(box);
  await chat.prompt('Carry on.');
  expect((await chat.write('more.md', 'More.\n')).held).toBeUndefined();
  expect((await chat.call('Bash', CLASS_C)).held).toMatchObject({ permissionDecision: 'deny' });
  const mended = await run('next', `if [ "$JARVIS_ATTEMPT" = 1 ]; then echo '{}'; else echo '{'; fi > next.json`);
  expect(mended).toMatchObject({ code: 0, rows: [{ outcome: 'repaired' }] });
  expect(mended.stderr).not.toMatch(STACK);
});
