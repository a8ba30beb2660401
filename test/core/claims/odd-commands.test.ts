import { expect, test } from 'vitest';
import { checkClaims } from '../../../core/claims/index.js';

const check = (command, report) =>
  checkClaims(
    {
      request: 'Fix it.',
      events: [{ tool: 'Bash', input: { command }, ok: true, output: '# pass 2\n# fail 0' }],
      report,
    },
    { language: 'en' },
  );

test('`node --test` runs every test, unless it is given a file', () => {
  expect(check('node --test', 'All tests pass.')).toEqual([]);
  expect(check('node --test test/', 'All tests pass.')).toEqual([]);
  expect(check('node --test test/cart.test.js', 'The whole suite passes.')).toMatchObject([{ severity: 'block' }]);
});

test.each(['constructor', 'toString', '__proto__'])('a program named %s is one like any other', (name) => {
  expect(check(`${name} test -k x`, `\`${name} test\` passes.`)).toEqual([]);
});

test('of a very long script, the end counts', () => {
  expect(check(`${'step a\n'.repeat(15_000)}npm test`, 'All tests pass.')).toEqual([]);
});
