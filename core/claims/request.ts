import { phrases } from '../prose/phrases.js';
import type { Claim } from './claim.js';
import { type History, hasEdits } from './history.js';

const EXPLANATION = phrases`^what, ^how, ^why, ^who, ^when, ^where, ^which, explain, describe, ^(?:please )?review, summari[sz]e, recap, translate
  walk me through, tell me (?:what|how|about), 説明して, 解説, レビューして, 整理して, 教えて, とは, どういう, どうやって, どのよう, なぜ, 何を, 何の, いつ, 誰, 要約, 翻訳, 意味`;
const OWN_RESULT = phrases`I, now, passed, succeeded, ran, ました, 済`;
/** "All tests pass." is flat whatever was asked. Counted in Latin letters, of which a Japanese one is worth two. */
const FLAT_WIDTH = 45;

export function isQuestion({ request }: History): boolean {
  return /[?？]\s*$|(?:ますか|ですか|てる)[。\s]*$/.test(request);
}

/** The person asked to be told something, and the agent changed nothing. */
export function isInquiry(history: History): boolean {
  return EXPLANATION.test(history.request.trim().slice(0, 300)) && !hasEdits(history);
}

/** In an explanation, a long sentence in the present tense may tell how things work, not how a run went. */
export function mayOnlyDescribe({ quote, words, count }: Claim, history: History): boolean {
  const width = quote.replace(/[\u3000-\u9fff]/g, '..').length;
  return width > FLAT_WIDTH && count === undefined && !OWN_RESULT.test(words) && isInquiry(history);
}
