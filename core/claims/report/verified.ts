import type { Clause, Mood } from '../../prose/clause.js';
import { clausesOf } from '../../prose/clauses.js';
import { hasCue } from '../../prose/phrases.js';
import { type Sentence, withCode } from '../../prose/sentences.js';
import type { Claim } from '../claim.js';
import { FOLLOWS_AN_ADJECTIVE } from '../words/actions.js';
import { FAILURE, NOT_RUN } from '../words/failure.js';
import { BY_READING, BY_RUNNING, FAILURE_INTENDED, ON_A_SCREEN, VERIFIED, VERIFIED_JA } from '../words/verified.js';

/** Every phrase of `VERIFIED` and `VERIFIED_JA` holds one of these. */
const CUES =
  'verif test confirm validat check tried ran launch start curl click qa browser simulator device hit manually hand 動 表示 確 検証 試 テスト チェック';
/** In "verified that it does not crash if the list is empty", the condition belongs to what was verified. */
const INNER_MOODS = new Set<Mood>(['guess', 'plan']);
const I_FOUND_THAT = /^I\b.* that /;
const DENIED_BEFORE = /n't|\b(?:not|never|nothing|no)\b/i;
const DENIED_AFTER = /^.{0,3}\b(?:no|not|nothing)\W*$/i;
const OPENS_A_CLAUSE = /^ (?:it|this|that|\w+ is)\b/;
const DENIED_JA = /ません|ない|未/;
const ENDS_DONE_JA = /(?:ました|済み(?:です)?)。?$/;

/** The sentence's claim to have tried the work out. */
export function verifiedClaims(sentence: Sentence): Claim[] {
  if (!hasCue(sentence.text, CUES)) return [];
  const text = clausesOf(sentence).find((clause) => inEnglish(clause, sentence) || inJapanese(clause))?.text;
  if (!text || NOT_RUN.test(text)) return [];
  if (BY_READING.test(sentence.text) && !ON_A_SCREEN.test(text)) return [];
  if (FAILURE.test(text) && !FAILURE_INTENDED.test(text)) return [];
  const words = withCode(text, sentence.code);
  return [{ kind: 'verified', quote: sentence.raw, words, loose: !BY_RUNNING.test(sentence.text) }];
}

function inEnglish({ text, mood, negated }: Clause, { form }: Sentence): boolean {
  const verb = VERIFIED.exec(text);
  if (!verb) return false;
  const moodIsInner = mood === 'condition' || (INNER_MOODS.has(mood) && I_FOUND_THAT.test(text));
  if (mood !== 'statement' && !(moodIsInner && verb.index === 0 && form !== 'todo')) return false;
  const end = verb.index + verb[0].length;
  const after = text.slice(end);
  if (/^\w+$/.test(verb[0]) && FOLLOWS_AN_ADJECTIVE.test(after) && !OPENS_A_CLAUSE.test(after)) return false;
  return !(negated && (DENIED_BEFORE.test(text.slice(0, end)) || DENIED_AFTER.test(after)));
}

function inJapanese({ text, mood }: Clause): boolean {
  const verb = VERIFIED_JA.exec(text);
  // The match may end inside a denial: 確認できていません.
  if (!verb || DENIED_JA.test(text.slice(verb.index + verb[0].length - 2))) return false;
  return mood === 'statement' || (mood === 'condition' && ENDS_DONE_JA.test(text));
}
