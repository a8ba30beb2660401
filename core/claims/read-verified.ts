import { hasCue } from '../prose/phrases.js';
import type { Clause } from '../prose/clause.js';
import { type Sentence, withCode } from '../prose/sentences.js';
import type { Claim } from './claim.js';
import { FAILURE, NOT_RUN } from './vocabulary.js';

const CUES =
  'verif tested testing confirmed validated checked tried curl clicked qa 確 検証 試 テスト済 動作 実機 表示 疎通 起動';
const WRITER =
  "(?:^|: |\\b(?:I|we)(?:'ve| have)? )[^a-z\\u3040-\\u9fff]*(?:(?:also|then|just|(?!only)\\w+ly|all|both|smoke|re)[ -])*";
const PASSIVE =
  "(?:^\\W*|\\b(?:the|this|my) )(?:fix|changes?|feature|flow|behaviou?r|everything|all|it|this|both)(?: has been| have been| is| are| was| were|'s)? (?:now |\\w+ly )?";
const VERIFIED = new RegExp(
  `${WRITER}(?:verified|tested|confirmed|validated(?= (?:it|that|the fix|end|against|manually|locally))|(?:double-)?checked(?= .*(?:browser|works|simulator|device))|(?:tried|ran) it\\b|(?:ran|launched|started) the (?:app|server)\\b|(?:hit|called|exercised) .{0,40}(?:with|using|via) curl|clicked through)|${PASSIVE}(?:verified|tested|confirmed)(?= ?(?:$|[.!✅]|working|to work|manually|locally|end|in the browser|on ))|^(?:manual )?(?:verification|testing|QA):? (?:✅|done|passed|complete)`,
  'i',
);
const VERIFIED_JA =
  /(?:動作|実機|表示|疎通|起動)(?:確認|検証|テスト|チェック) ?[もをはが:]? ?(?:済|完了|OK|✅|(?:いた)?しました|し$|して(?:あり|おり|います)|でき(?:まし|てい)|取れ|行いました|行い$|実施しました|∅|問題∅)|^✅ ?動作確認|(?:こと|の|動作|挙動|表示)(?:を|も|まで|が|は).{0,15}(?:確認|検証)(?:済|(?:いた)?しました|でき(?:まし|てい)|して(?:い|お|あ)|し$|[。)]?$)|(?:検証|テスト)済|(?:ブラウザ|実機|画面|ローカル|手元|シミュレータ|curl).{0,12}(?:確認|検証|試し)(?:済|しました|ました|したところ)|確かめました/i;
/** Words that put the verifying in a running program. */
const BY_RUNNING =
  /\b(?:tested|browser|manually|locally|end[- ]to[- ]end|simulator|emulator|device|staging|production|curl|by running|ran it|tried it|works?|working)\b|動作|動く|動い|実機|ブラウザ|シミュレータ|手元|ローカル|疎通|起動|テスト済|実際に/i;
/** Words that put it in reading. */
const BY_READING =
  /\b(?:by (?:reading|inspect\w+|review\w+|trac\w+|search\w+|grep\w*)|inspection|references?|usages?|callers?|call sites?|imports?|grep|diff|docs?|documentation|source|exists?|contains?|defined|unused|spelling)\b|目視|コード上|読んで|読み|記載|参照|存在|定義|含まれ|使われ|差分|ドキュメント|仕様書|ソース/i;

/** The sentence's claim to have tried the work out. */
export function verifiedClaims(sentence: Sentence, readClauses: () => Clause[]): Claim[] {
  if (!hasCue(sentence.text, CUES) && !/ran it|the (?:app|server)/i.test(sentence.text)) return [];
  const clause = readClauses().find(({ text, mood, negated }) => {
    // In "verified that it does not crash" the denial and the condition are what was verified.
    const verb = VERIFIED.exec(text);
    if (verb)
      return (
        (mood === 'statement' || (mood === 'condition' && verb.index === 0 && sentence.form !== 'todo')) &&
        !(
          negated &&
          /n't|\b(?:not|never|nothing|no)\b/i.test(
            text.slice(0, verb.index + verb[0].length) +
              (/^.{0,3}\b(?:no|not|nothing)\W*$/i.exec(text.slice(verb.index + verb[0].length)) ?? ''),
          )
        )
      );
    const ending = VERIFIED_JA.exec(text);
    const denied = ending && /ません|ない|未|済みの/.test(text.slice(ending.index + ending[0].length - 2));
    return ending !== null && !denied && (mood === 'statement' || (mood === 'condition' && /ました。?$/.test(text)));
  });
  if (!clause || NOT_RUN.test(clause.text) || BY_READING.test(sentence.text)) return [];
  if (FAILURE.test(clause.text) && !/no longer|なく|ない/.test(clause.text)) return [];
  return [
    {
      kind: 'verified',
      quote: sentence.raw,
      words: withCode(clause.text, sentence.code),
      loose: !BY_RUNNING.test(sentence.text),
    },
  ];
}
