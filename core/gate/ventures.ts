import { readProse } from '../prose/sentences.js';

/** Words without which a report cannot speak of a venture. Most reports are spared everything else. */
export const VENTURE_CUE =
  /\b(?:markets?|business|ventures?|product lines?|partnership|pivot)|撤退|参入|事業|方針転換|ピボット|提携/i;

const REPORT_LIMIT = 50_000;

/** The noun has to end its phrase: "business logic" and "the market table" are code. */
const VENTURE = String.raw`(?:markets?|business(?:es| idea| plan| line| model)?|ventures?|product lines?|partnership)(?= ?[.,;:!()—]|$| (?:and|as|at|because|by|due|entirely|for|from|in|next|on|since|this|to|with)\b)`;
const MOVE =
  'enter|exit|leav|left|quit|withdr[ae]w|pull(?:ed|ing)? out|get(?:ting)? (?:into|out)|expand(?:ed|ing)? (?:in)?to|launch|start|shut|clos|wind(?:ing)? down|wound down|discontinu|abandon|drop|end|terminat|sunset|pivot|pursu|go(?:ing)? ahead with|reject';

/** Each language's way to name the move, to commit to it, and to stop short of that. */
const LANGUAGES = [
  {
    move: new RegExp(
      String.raw`\b(?:${MOVE})(?:e|es|s|ed|ped|n|ing|ping|ting)?\b[^.;:]{0,60}?\b${VENTURE}|\bpivot(?:ed|ing)? (?:away from|from|to) `,
      'i',
    ),
    commitment:
      /\b(?:decided|chose|chosen|opted|decision|(?:I|we)(?:'ll|'re|'m|'ve| will| are| am| have| \w+ed| left| withdrew))\b/i,
    hedge:
      /\?$|\b(?:if|whether|could|might|may|would|should|recommend|suggest|consider|propos|option|not|never|no decision|you(?:r)? (?:decid|decision|chose))|n't\b/i,
  },
  {
    move: /撤退|参入|方針(?:を)?転換|ピボット|(?:事業案?|提携)[^。]{0,20}(?:終了|中止|廃止|閉鎖|売却|解消|開始|採用|却下|見送|立ち上げ|やめ|畳)/,
    commitment:
      /ことに(?:し|決め)|決定|決め(?:ま|た)|判断し|(?:撤退|参入|転換|ピボット|終了|中止|廃止|閉鎖|売却|解消|開始|採用|却下)(?:し(?:ま[すし]|た)|する[。]?$)|(?:見送り|立ち上げ|やめ|畳み)ま[すし]/,
    hedge:
      /\?$|場合|なら|かどうか|べきか|検討|提案|おすすめ|推奨|かもしれ|ません|未定|ください|参入障壁|撤退(?:基準|ライン|条件)|ページ|画面|テーブル|カラム|関数/,
  },
];

/** The first sentence in which a report says that the agent has entered or left a venture, or has decided to. */
export function ventureIn(report: string): string | undefined {
  return readProse(report.slice(0, REPORT_LIMIT)).sentences.find(
    ({ text, form }) =>
      form !== 'todo' &&
      LANGUAGES.some(({ move, commitment, hedge }) => move.test(text) && commitment.test(text) && !hedge.test(text)),
  )?.raw;
}
