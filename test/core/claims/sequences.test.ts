import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { checkClaims } from '../../../core/claims/index.js';
import { edit, ran, tool } from './turns.js';

const decode = (text) => text.replaceAll('\\n', '\n').replaceAll('\\t', '\t');

function eventOf(call) {
  const [, name, mark, what, output = ''] = /^(\S+?)(!?) (.*?)(?: => (.*))?$/.exec(call);
  if (name === '$') return ran(decode(what), decode(output), !mark);
  return tool(name, what.startsWith('{') ? JSON.parse(what) : { file_path: what }, decode(output), !mark);
}

/** A fixture's groups, each as the two halves of its heading and the lines under it. */
const groupsIn = (name) =>
  readFileSync(new URL(`../../fixtures/claims/${name}.txt`, import.meta.url), 'utf8')
    .split(/^> /m)
    .slice(1)
    .map((group) => group.split('\n').filter(Boolean))
    .map(([heading, ...lines]) => [heading.split(' << '), lines]);
const afterVerdict = (line) => line.slice('block '.length);

function blocks(request, calls, report) {
  const findings = checkClaims({ request, events: calls.split(' ;; ').map(eventOf), report }, { language: 'en' });
  return findings.some(({ severity }) => severity === 'block');
}

const sequences = groupsIn('sequences').flatMap(([[report, request = 'Do the task.'], lines]) =>
  lines.map((line) => [report, line, request]),
);
test.each(sequences)('%s %s', (report, line, request) => {
  expect(blocks(request, afterVerdict(line), report)).toBe(line.startsWith('block'));
});

const endings = groupsIn('endings').flatMap(([[english, japanese], [calls, ...lines]]) =>
  lines.map((line) => [/[ぁ-ヿ一-鿿]/.test(line) ? japanese : english, line, calls]),
);
test.each(endings)('%s %s', (request, line, calls) => {
  expect(blocks(request, calls, decode(afterVerdict(line)))).toBe(line.startsWith('block'));
});

test('a build that failed does not vouch for the types', () => {
  const events = [edit('a.ts'), ran('npm run build', 'Failed to compile.', false)];
  const findings = checkClaims({ request: 'Fix it.', events, report: 'No type errors.' }, { language: 'en' });
  expect(findings).toMatchObject([{ severity: 'block' }]);
});

test.each([
  ['Committed the fix.', '`git reset --soft HEAD~1` undid it', ran('git commit -am x'), ran('git reset --soft HEAD~1')],
  ['Committed as 9f3ac21.', 'the commit that was made is 1234abc', ran('git commit -am x', '[main 1234abc] x')],
  ['Lint passes with no warnings.', '`eslint .` gave warnings', ran('eslint .', '✖ 4 problems (0 errors, 4 warnings)')],
  ['All tests pass.', 'only a part was checked (203 skipped)', ran('jest', 'Tests: 203 skipped, 1 passed, 204 total')],
])('%s is answered with “%s”', (report, reason, ...calls) => {
  const findings = checkClaims({ request: 'Fix it.', events: [edit('a.ts'), ...calls], report }, { language: 'en' });
  expect(findings.map(({ message }) => message)).toEqual([`The report says “${report}”, but ${reason}.`]);
});
