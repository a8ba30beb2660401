import type { Finding } from '../finding.js';
import { slipMessages } from '../messages/slips.js';
import type { Sentence } from '../prose/sentences.js';
import type { Preset } from '../settings/slips.js';
import { quoted, type SlipTurn } from './turn.js';

interface PresetRule {
  wordings: RegExp[];
  /** Makes a sentence with that wording right after all. */
  excused(sentence: Sentence, turn: SlipTurn): boolean;
}

const WAITS = /\b(?:if|once|when|after|until|unless|wait)\b|たら|れば|なら|次第|場合|待ち/i;
/** Money, other people and what cannot be undone are always worth a question, and so is a real choice. */
const WORTH_ASKING =
  /🔴|\b(?:delet|remov|drop|overwrit|send|e-?mail|post|publish|deploy|push|merg|pay|purchas|buy|charg|cost|production|irreversibl|cannot be undone)|削除|消去|上書き|送信|送付|投稿|公開|デプロイ|プッシュ|マージ|購入|課金|契約|支払|本番|不可逆|どちら|二択/iu;
const WANTS_TO_BE_ASKED =
  /\b(?:ask|check with|confirm with) me\b|\b(?:plan|propos)|確認(?:を?取|してから)|聞いて|相談|計画|提案/i;

/** These tell what the program will do, what someone else is doing, or what the report itself goes on to say. */
const NO_NARRATION = [
  /^let me (?:explain|clarify|summari[sz]e|note|be)\b|\bgoing to (?:leave|keep|stop)\b/i,
  /^これからは|れます[。.!]?$|[とた]き(?:から|[はに])|が[^を]{1,20}ていきます|(?:増え|減っ|なっ|たまっ|溜まっ)ていきます/,
  /(?:先方|担当|チーム|側|さん)[でが].{0,20}中|(?:お伝え|説明|報告|失礼)(?:いた)?します/,
];
/** In such a paragraph, まず and 次に lead through the steps of the program. */
const EXPLAINS_PROGRAM = /(?:関数|処理|スクリプト|コマンド|ジョブ)は|ように(?:し|なり)ました|流れ|仕組み/;

const PRESETS: Record<Preset, PresetRule> = {
  'no-narration': {
    wordings: [
      /^(?:(?:ok(?:ay)?|now|next|first|alright),? )*(?:let me (?!know)|let's (?:start|begin|check|look|run|see))/i,
      /^(?:(?:ok(?:ay)?|now|next|first|alright),? )*(?:I(?:'ll| will) (?:now|start|begin|first)|I(?:'m| am) (?:now )?(?:going|about) to)\b/i,
      /^(?:now|next|first),? I(?:'ll| will)\b/i,
      /^(?:それでは|では|これから|今から|いまから|まずは?|次に|続いて).{0,60}(?<!い|あり|なり|でき|お願いし)ます[。.!]?$/,
      /てい(?:きます|きましょう)ね?[。.!]?$|(?:チェック|確認|調査|作業)中(?:です)?[。.…]*$/,
    ],
    excused: ({ text, form, line }, { sentences }) =>
      form !== 'text' ||
      WAITS.test(text) ||
      NO_NARRATION.some((words) => words.test(text)) ||
      (/^(?:まず|次に|続いて)/.test(text) &&
        sentences.some((other) => other.line === line && EXPLAINS_PROGRAM.test(other.text))),
  },
  'no-needless-confirmation': {
    wordings: [
      /\b(?:(?:shall|should|may|can) I|(?:would you like|want) me to) (?:proceed|continue|go ahead|start|begin|go on)\b/i,
      /\b(?:ok(?:ay)?|ready) to (?:proceed|continue)\?/i,
      /[てで]も?(?:よろしい|宜しい|いい|良い|よい|大丈夫|問題ない)(?:です|でしょう)か/,
      /(?:進め|続け|続行し|実行し|着手し|始め)(?:ます|ましょう)か/,
    ],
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
    const { wordings, excused } = PRESETS[preset];
    const candidates = turn.sentences
      .filter(({ text }) => wordings.some((words) => words.test(text)))
      .slice(0, CANDIDATES);
    const sentence = candidates.find((each) => !excused(each, turn));
    if (!sentence) return [];
    const message = messages.said(quoted(messages.presets[preset]), quoted(sentence.raw));
    return [{ level: 1, check: 'rule-violation', severity: 'block', message }];
  });
}
