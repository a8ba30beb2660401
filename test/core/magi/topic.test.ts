import { expect, test } from 'vitest';
import { topicLanguage, topicType } from '../../../core/magi/topic.js';

const TOPICS = {
  decision: [
    'Should we move billing to usage-based pricing?',
    'We know why users leave. Is it worth rewriting the importer?',
    'should we ship or not',
    '従量課金に移行すべきか？',
    'この設計で進めてよいですか',
    '値上げするかどうか',
    '何か問題が出ても続けるべきか',
  ],
  inquiry: [
    'Why did churn double in March?',
    'Which database should we use?',
    'Compare Postgres and MySQL for our load.',
    '解約が増えたのはなぜか',
    'どの DB を使うべきか？',
    '遅延の原因は？',
  ],
  undefined: [
    'Should we use Postgres or MySQL?',
    'What do you think of dropping the free plan?',
    'Can you tell me why it is slow?',
    'Adopt trunk-based development',
    'Why is it slow? Should we rewrite it?',
    '値上げについてどう思う？',
    '内製すべきか、外注すべきか',
    '¿Debemos subir los precios?',
  ],
};

test.each(Object.entries(TOPICS).flatMap(([type, topics]) => topics.map((topic) => [topic, type])))(
  '%s is %s',
  (topic, type) => expect(String(topicType(topic))).toBe(type),
);

test.each([
  ['Stripe から Paddle に移るべきか', 'en', 'ja'],
  ['Should the button on the last page say はい in every locale?', 'en', 'en'],
  ['我们应该涨价吗', 'en', 'en'],
  ['Should we ship?', 'ja', 'ja'],
])('%s, asked in the locale %s, is answered in %s', (topic, usual, language) => {
  expect(topicLanguage(topic, usual)).toBe(language);
});
