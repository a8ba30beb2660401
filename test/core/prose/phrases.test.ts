import { expect, test } from 'vitest';
import { consistsOf, phrases } from '../../../core/prose/phrases.js';

test('a phrase in ASCII matches whole words in any case, and any other matches anywhere', () => {
  const list = phrases`pass(?:es)?, 成功`;
  expect(['It PASSES.', 'テストpass', '大成功です'].map(list.test)).toEqual([true, true, true]);
  expect(['bypass', 'passes_x', ''].map(list.test)).toEqual([false, false, false]);
});

test.each([
  ['colou?r', 'color'],
  ['(?:very )?good', 'good'],
  ['a(?:b(?:c(?:def)?)?)?', 'a'],
  ['longer|x', 'x'],
  [String.raw`\d{1,3} of`, '12 of'],
  ['offen[cs]es', 'offences'],
  ['ab{0,2}c', 'ac'],
  ['(?:is|are) (?!not)(?:up(?: to date)?|live)', 'are up'],
  [String.raw`next\.js`, 'Next.js'],
])('the search for a literal part never hides a match of %s', (source, text) => {
  expect(phrases`${source}`.test(text)).toBe(true);
});

test('the first match in the text is given, whatever the order of the list', () => {
  expect(phrases`two, one`.exec('one two')?.[0]).toBe('one');
});

test('a text consists of listed words if no other is left', () => {
  const list = phrases`all, the
    [はも]`;
  expect(['all the 3', 'も', 'all them'].map((text) => consistsOf(text, list))).toEqual([true, true, false]);
});
