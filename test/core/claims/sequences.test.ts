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

const sequences = readFileSync(new URL('../../fixtures/claims/sequences.txt', import.meta.url), 'utf8')
  .split(/^> /m)
  .slice(1)
  .flatMap((group) => {
    const [heading, ...lines] = group.split('\n').filter(Boolean);
    const [report, request = 'Do the task.'] = heading.split(' << ');
    return lines.map((line) => [report, line, request]);
  });

test.each(sequences)('%s %s', (report, line, request) => {
  const events = line.slice('block '.length).split(' ;; ').map(eventOf);
  const findings = checkClaims({ request, events, report }, { language: 'en' });
  expect(findings.some(({ severity }) => severity === 'block')).toBe(line.startsWith('block'));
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
