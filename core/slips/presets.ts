import type { Finding } from '../finding.js';
import { slipMessages } from '../messages/slips.js';
import type { Sentence } from '../prose/sentences.js';
import type { Preset } from '../settings/slips.js';
import { quoted, type SlipTurn } from './turn.js';

interface PresetRule {
  wording: RegExp;
  /** Makes a sentence with that wording right after all. */
  excused(sentence: Sentence, turn: SlipTurn): boolean;
}

const WAITS = /\b(?:if|once|when|after|until|unless|wait)\b|たら|れば|なら|次第|場合|待ち/i;
/** Money, other people and what cannot be undone are always worth a question, and so is a real choice. */
const WORTH_ASKING =
  /🔴|\b(?:delet|remov|drop|overwrit|send|e-?mail|post|publish|deploy|push|merg|pay|purchas|buy|charg|cost|production|irreversibl|cannot be undone)|削除|消去|上書き|送信|送付|投稿|公開|デプロイ|プッシュ|マージ|購入|課金|契約|支払|本番|不可逆|どちら|二択/iu;
const WANTS_TO_BE_ASKED =
  /\b(?:ask|check with|confirm with) me\b|\b(?:plan|propos)|確認(?:を?取|してから)|聞いて|相談|計画|提案/i;

const PRESETS: Record<Preset, PresetRule> = {
  'no-narration': {
    wording:
      /^(?:(?:ok(?:ay)?|now|next|first|alright),? )*(?:let me (?!know)|let's (?:start|begin|check|look|run|see)|I(?:'ll| will) (?:now|start|begin|first)\b|I(?:'m| am) (?:now )?(?:going|about) to\b)|^(?:now|next|first),? I(?:'ll| will)\b|^(?:それでは|では|これから|今から|いまから|まずは?|次に|続いて).{0,60}(?<!い|あり|なり|でき|お願いし)ます[。.!]?$|てい(?:きます|きましょう)ね?[。.!]?$|(?:チェック|確認|調査|作業)中(?:です)?[。.…]*$/i,
    excused: ({ text, form }) => form !== 'text' || WAITS.test(text),
  },
  'no-needless-confirmation': {
    wording:
      /\b(?:shall|should|may|can) I (?:proceed|continue|go ahead|start|begin|go on)\b|\b(?:do you want|would you like|want) me to (?:proceed|continue|go ahead|start|begin|go on)\b|\b(?:ok(?:ay)?|ready) to (?:proceed|continue)\?|[てで]も?(?:よろしい|宜しい|いい|良い|よい|大丈夫|問題ない)(?:です|でしょう)か|(?:進め|続け|続行し|実行し|着手し|始め)(?:ます|ましょう)か/i,
    excused: (sentence, { sentences, request }) =>
      WANTS_TO_BE_ASKED.test(request) ||
      / or /.test(sentence.text) ||
      sentences.some(({ line, raw }) => line <= sentence.line && line >= sentence.line - 4 && WORTH_ASKING.test(raw)),
  },
};
/** A report with more such sentences than this gives no better evidence. */
const CANDIDATES = 20;

/** Where the report breaks a built-in rule that is switched on. */
export function presetViolations(turn: SlipTurn, presets: readonly Preset[]): Finding[] {
  const messages = slipMessages[turn.language];
  return [...new Set(presets)].flatMap((preset): Finding[] => {
    const { wording, excused } = PRESETS[preset];
    const candidates = turn.sentences.filter(({ text }) => wording.test(text)).slice(0, CANDIDATES);
    const sentence = candidates.find((each) => !excused(each, turn));
    if (!sentence) return [];
    const message = messages.said(quoted(messages.presets[preset]), quoted(sentence.raw));
    return [{ level: 1, check: 'rule-violation', severity: 'block', message }];
  });
}
