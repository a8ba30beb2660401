import type { Language } from '../language.js';
import type { TopicType } from './council.js';

/** The first row that fits a question decides. A row without a type marks wording that only a reader can settle. */
const WORDINGS: readonly [RegExp, TopicType?][] = [
  [/^(what (do you think|about|if)|how about)\b/i],
  [/^(what|why|how|which|who|whom|whose|where)\b/i, 'inquiry'],
  [/^when (should|shall|is|are|do|does|did|will|would|can|could|to)\b/i, 'inquiry'],
  [/^(explain|compare|investigate|explore|analy[sz]e|research|find out)\b/i, 'inquiry'],
  // "Should we use X or Y?" is a choice, while "Should we refund those who cancel or downgrade?" is a yes or no.
  [/\b(or(?! not\b)|vs|versus)\b|^(can|could|would|will|do) you\b/i],
  [/^(should(n't)?|shall|must|ought|is|are|can|could|do|does|will|would|may|whether)\b/i, 'decision'],
  [/かどうか|か否か|可否|是非|採否/, 'decision'],
  [/どう(思|です|だろ|でしょ|か)|いかが|それとも|あるいは|か、/],
  [
    /なぜ|なんで|どう(?!しても)|どの|どれ|どちら|どっち|どんな|(どこ|いつ|いくら|誰|何)(?!か|も|でも|度も|まで(?:も))/,
    'inquiry',
  ],
  [/とは[？?]?$|(原因|理由|方法|違い)は[？?]?$/, 'inquiry'],
  [/(べき|(いい|よい|良い)|妥当|適切|大丈夫)(です|でしょう|だろう)?(か|？|\?)/, 'decision'],
];
const JAPANESE = /[\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Han}]/gu;
const KANA = /[\p{Script=Hiragana}\p{Script=Katakana}]/u;

/** Whether a topic asks for a yes or no, or for an open answer. Undefined where its wording does not tell. */
export function topicType(topic: string): TopicType | undefined {
  const sentences = topic.split(/(?<=[.?!])\s+|(?<=[。？！])|\n/).map((sentence) => sentence.trim());
  const questions = sentences.filter((sentence) => /([?？]|か。?)$/.test(sentence));
  const types = (questions.length > 0 ? questions : sentences).map(
    (sentence) => WORDINGS.find(([wording]) => wording.test(sentence))?.[1],
  );
  return types.every((type) => type === types[0]) ? types[0] : undefined;
}

/** A topic written in Japanese is answered in Japanese, as many who write it work in an English locale. */
export function topicLanguage(topic: string, usual: Language): Language {
  const count = (pattern: RegExp): number => topic.match(pattern)?.length ?? 0;
  return KANA.test(topic) && count(JAPANESE) > 2 * count(/[a-z]+/gi) ? 'ja' : usual;
}
