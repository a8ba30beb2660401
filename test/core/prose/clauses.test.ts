import { expect, test } from 'vitest';
import { clausesOf } from '../../../core/prose/clauses.js';
import { codeIn, readProse } from '../../../core/prose/sentences.js';

test('quotations and fenced blocks are not the writer’s sentences', () => {
  const { sentences, fences } = readProse('Ran `a. b`. Done.\r\n> Quoted.\n```\nout\n```\n| Lint | ＯＫ |');
  expect(sentences.map(({ raw }) => raw)).toEqual(['Ran `a. b`.', 'Done.', '| Lint | ＯＫ |']);
  expect(codeIn(sentences[0].text, sentences[0].code)).toEqual(['a. b']);
  expect(sentences[2].text).toBe('Lint: OK');
  expect(fences).toMatchObject([{ body: 'out' }]);
});

test.each([
  ['I did not run it, but it should work.', ['not statement', 'guess']],
  ['Nothing has been pushed or merged, and I stopped.', ['not statement', 'statement']],
  ['There are no errors.', ['statement']],
  ['コミットし、プッシュします。', ['plan', 'plan']],
  ['直しましたが、試していません。', ['statement', 'not statement']],
  ['問題ありません。', ['statement']],
])('%s', (text, expected) => {
  const clauses = readProse(text).sentences.flatMap(clausesOf);
  expect(clauses.map(({ mood, negated }) => `${negated ? 'not ' : ''}${mood}`)).toEqual(expected);
});
