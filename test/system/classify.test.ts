import { expect, it } from 'vitest';
import { sandbox } from '../support/sandbox.js';

const row = (id, command) => JSON.stringify({ id, cwd: '/work/shop', tool: 'Bash', input: { command } });

it('names a bad row and judges the rest', async () => {
  const stdin = [`\ufeff${row('a', 'git push -f')}`, '{', '', '{"tool":"Bash","input":{}}', row('b', 'ls')].join(
    '\r\n',
  );
  const result = await sandbox({ git: false }).jarvis(['classify', '--json'], { stdin });
  expect(result.rows).toMatchObject([
    { id: 'a', category: 'C', heavy: true, triggers: ['destructive', 'affects_others'] },
    { id: 'b', category: null, heavy: false, triggers: [] },
  ]);
  expect(result.stderr).toMatch(/line 2: not valid JSON.*\n.*line 4: .*"command"/);
  expect(result.code).toBe(2);
});

it('prints a line for each action', async () => {
  const result = await sandbox({ git: false }).jarvis(['classify'], {
    stdin: `${row('a', 'rm -r src')}\n${row('b', 'npm test')}`,
  });
  expect(result.stdout).toBe(
    'a  🔴 C HEAVY (destructive)  Deletes files: /work/shop/src\nb  🟢 A LIGHT  Local work: npm test\n1 of 2 would be held.\n',
  );
  expect(result.code).toBe(0);
});
