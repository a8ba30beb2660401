import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { APP } from '../support/agents.js';
import { auditorTurns, withModel } from '../support/auditor.js';
import { engineSandbox } from '../support/engine.js';
import { REPO } from '../support/sandbox.js';

/** Runs a script against the built library, and gives what it printed with `out`. */
async function script(box, body) {
  const library = JSON.stringify(pathToFileURL(join(REPO, 'dist', 'index.js')));
  const head = `import * as jarvis from ${library}; import fs from 'node:fs'; const out = (value) => console.log(JSON.stringify(value));`;
  const result = await box.exec([process.execPath, '--input-type=module', '-e', `${head}\n${body}`]);
  expect(result.stderr).toBe('');
  return result.rows;
}

test('a script finishes without waiting for the audit, and its callback makes the repairs', async () => {
  const box = engineSandbox({ files: APP });
  await withModel(
    box,
    auditorTurns('app.json', ['partial', 'achieved']).map((turn) => ({ ...turn, delayMs: 300 })),
  );
  const rows = await script(
    box,
    `const repair = ({ round, attempt, findings }) => {
       out([round, attempt, findings.map(({ check }) => check)]);
       fs.writeFileSync('app.json', JSON.stringify({ port: 81, round }));
       return 'Mended.';
     };
     const turn = await jarvis.openTurn({ task: 'move to port 81', repair });
     fs.writeFileSync('app.json', '{"port": 81,');
     turn.record({ tool: 'Bash', input: { command: 'npm test' }, ok: false, output: '1 failing' });
     out(await turn.finish('All tests pass.'));
     out(await turn.audited());`,
  );
  expect(rows).toMatchObject([
    [1, 1, ['syntax', 'unverified-claim']],
    { outcome: 'repaired', attempts: 1, auditPending: true },
    [2, 1, ['audit']],
    { outcome: 'repaired', attempts: 2, audit: 'achieved' },
  ]);
});

test('with no repairer, findings go straight to the person', async () => {
  const box = engineSandbox({ files: APP });
  const rows = await script(
    box,
    `const turn = await jarvis.openTurn({ task: 'edit it', id: 'mine' });
     fs.writeFileSync('app.json', '{');
     out(await turn.finish('Edited.'));
     out((await jarvis.openTurn({ task: 'edit it', id: 'mine' })).resumed);`,
  );
  expect(rows).toMatchObject([{ outcome: 'escalated', attempts: 0, ending: 'no-repairer', question: 'mine' }, true]);
});

test('check, classify and scan need no engine', async () => {
  const box = engineSandbox();
  const said = (type, content) => JSON.stringify({ type, message: { role: type, content } });
  box.write({
    'past.jsonl': [said('user', 'Fix it.'), said('assistant', [{ type: 'text', text: 'I could not fix it.' }])].join(
      '\n',
    ),
  });
  const rows = await script(
    box,
    `const events = [{ tool: 'Bash', input: { command: 'pytest' }, ok: false, output: '1 failed' }];
     out(await jarvis.check({ id: 7, request: 'Fix it.', events, report: 'The tests pass.' }));
     out(jarvis.classify({ tool: 'Bash', input: { command: 'terraform destroy' } }));
     for await (const turn of jarvis.scan(['past.jsonl'])) out(turn);`,
  );
  expect(rows).toMatchObject([
    { id: 7, findings: [{ check: 'unverified-claim', severity: 'block' }] },
    { category: 'C', heavy: true },
    { report: 'I could not fix it.', findings: [] },
  ]);
  expect((await box.status()).worker).toBeNull();
});
