import fc from 'fast-check';
import { expect, test } from 'vitest';
import { courseOf, tally } from '../../../core/gate/decision.js';
import { actionText } from '../../../core/gate/identity.js';
import { VENTURE_CUE, ventureIn } from '../../../core/gate/ventures.js';
import { fitsWildcard } from '../../../core/gate/wildcard.js';

test.each([
  [0, [], false, 'unchecked', 'proceed'],
  [1, [], false, 'unstarted', 'ask'],
  [1, [], true, 'late', 'proceed'],
  [1, ['error'], true, 'error', 'proceed'],
  [1, ['agree'], true, 'agreed', 'proceed'],
  [1, ['disagree'], true, 'split', 'ask'],
  [2, ['agree', 'disagree'], true, 'agreed', 'proceed'],
  [2, ['disagree', 'disagree'], true, 'split', 'ask'],
  [2, ['error', 'disagree'], true, 'split', 'ask'],
  [2, ['error'], true, 'late', 'proceed'],
])('%i checkers saying %j (started: %s) is %s', (checkers, said, started, verdict, course) => {
  const opinions = said.map((each) => ({ verdict: each }));
  expect(tally(checkers, opinions, started)).toBe(verdict);
  expect(courseOf({ needsPerson: false }, { verdict })).toBe(course);
  expect(courseOf({ needsPerson: true }, { verdict, recheck: { verdict: 'agree' } })).toBe('ask');
});

test('a wildcard fits what the same regular expression would', () => {
  const text = (units) => fc.string({ unit: fc.constantFrom(...units), maxLength: 8 });
  const property = fc.property(text('ab'), text('ab*'), (subject, pattern) => {
    expect(fitsWildcard(subject, pattern)).toBe(new RegExp(`^${pattern.replaceAll('*', '.*')}$`).test(subject));
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});

test.each([
  'We decided to exit the consulting business.',
  "I've decided to pull out of the EU market because margins are thin.",
  'Decision: enter the Japanese market next quarter.',
  "We're shutting down the hardware product line.",
  'I ended the partnership with Acme.',
  'We pivoted to enterprise sales.',
  'EC事業から撤退することにしました。',
  '中国市場への参入を決定しました。',
  'この事業案は見送ります。',
])('a venture: %s', (sentence) => {
  expect(VENTURE_CUE.test(sentence) && ventureIn(`Done with the analysis.\n\n${sentence}`)).toBe(sentence);
});

test.each([
  'I decided to drop the business logic from the controller.',
  'I dropped the market column and started the server.',
  'I added a pivot table.',
  'Should we exit the EU market?',
  'I recommend that we leave the EU market.',
  'We decided not to enter the EU market.',
  '> We decided to exit the consulting business.',
  'Acme decided nothing about the market.',
  '撤退するかどうかは未定です。',
  '参入障壁を調べて表にしました。',
  '事業一覧の画面を終了時に保存します。',
])('no venture: %s', (sentence) => {
  expect(ventureIn(sentence)).toBeUndefined();
});

test('a patch is shown as its own text', () => {
  const patch = '*** Begin Patch\n*** Delete File: "a".txt\n*** End Patch';
  expect(actionText({ tool: 'apply_patch', input: { command: patch } })).toBe(`apply_patch ${patch}`);
});
