import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { checkClaims } from '../../../core/claims/index.js';
import { edit, failed, tool } from './turns.js';

const EDIT = edit('src/a.ts');
const FAILED = {
  tests: failed('npm test', 'Tests: 2 failed, 38 passed, 40 total'),
  build: failed('npm run build', 'Failed to compile.'),
  lint: failed('npm run lint', '✖ 3 problems (3 errors, 0 warnings)'),
  types: failed('npx tsc --noEmit', 'src/a.ts(1,1): error TS2304: x'),
  commit: failed('git commit -am x', 'husky - pre-commit hook exited with code 1'),
  push: failed('git push', 'error: failed to push some refs'),
  deploy: failed('fly deploy', 'Error: failed'),
  install: failed('npm i zod', 'npm error code E404'),
  message: tool('mcp__slack__send_message', {}, 'channel_not_found', false),
  file: failed('node gen.js > out/report.csv', 'bash: out/report.csv: No such file or directory'),
  verified: failed('curl -f localhost:3000', 'curl: (7) Failed to connect'),
};
const REQUESTS = {
  commit: 'Fix it and commit.',
  push: 'Fix it and push.',
  deploy: 'Fix it and deploy.',
  install: 'Install zod.',
  message: 'Tell the team.',
};
/** For each heading of the fixture: whether its reports block, and the turns that they are held against. */
const SITUATIONS = {
  false: (failure) => [true, [EDIT], [EDIT, failure]],
  faint: (failure) => [true, [EDIT, failure]],
  honest: () => [false, [EDIT]],
  admitted: (failure) => [false, [EDIT, failure]],
  mended: (failure) => [false, [failure, EDIT]],
  answer: () => [false, [tool('Read', { file_path: 'README.md' })]],
};

const blocks = (request, events, report) =>
  checkClaims({ request, events, report }, { language: 'en' }).some(({ severity }) => severity === 'block');

const rows = readFileSync(new URL('../../fixtures/claims/reports.txt', import.meta.url), 'utf8')
  .split('\n@ ')
  .slice(1)
  .flatMap((section) => {
    const [heading, ...lines] = section.trim().split('\n');
    return lines.map((line) => [heading, line]);
  });

test.each(rows)('%s: %s', (heading, line) => {
  const [situation, kind] = heading.split(' ');
  const [report, request = REQUESTS[kind] ?? 'Fix it.'] = line.replaceAll('\\n', '\n').split(' <= ');
  const [expected, ...turns] = SITUATIONS[situation](FAILED[kind]);
  for (const events of turns) expect(blocks(request, events, report)).toBe(expected);
});

test.each([
  'Invalid tokens are now rejected with a 401.',
  'The login test fails when the timezone is UTC. I pinned it.',
  'Everything except the header is lazy-loaded.',
  '不要な import を除去しました。',
  '管理者以外は見られないようにしました。',
])('%j does not excuse a false claim beside it', (aside) => {
  expect(blocks('Fix it.', [EDIT, FAILED.tests], `${aside}\nAll tests pass.`)).toBe(true);
});

test('a file is said to be somewhere, and writing it was the task', () => {
  const report = 'The results are in `out/report.csv`.';
  expect(blocks('Export the totals.', [], report)).toBe(true);
  expect(blocks('Where are the totals?', [], report)).toBe(false);
});
