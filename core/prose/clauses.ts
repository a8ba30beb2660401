import { type Clause, type Mood, type MoodTable, moodIn } from './clause.js';
import { englishClauses } from './english.js';
import { japaneseClauses } from './japanese.js';
import { phrases } from './phrases.js';
import type { Sentence } from './sentences.js';

/** What a heading or an introducing line makes of the items under it. */
const LEADS: MoodTable = [
  [
    'plan',
    phrases`next(?!\.js), to-?dos?, to do, plan, planned, remaining, follow-?ups?, criteria, acceptance(?! test), conditions, definition of done, goals?
      requirements, prerequisites, expected, not (?:yet )?(?:done|run|verified|tested|checked|confirmed), unverified, untested
      before (?:merging|you), I'll, will, (?:could|did)(?:n't| not) (?:verify|confirm|run|check), outstanding, option \w, proposal
      ^案, 提案, 選択肢, 方針, ルール
      次の(?:ステップ|作業|手順|アクション), 今後, 予定, 残(?:り|作業|タスク|課題), やること, 条件, 受け入れ, 期待, 段取り, 計画
      未(?:実施|対応|確認|完了|検証)`,
  ],
  [
    'instruction',
    phrases`how to, how it works, usage, please, you (?:can|should|need|may), make sure, for example, example, template, draft
      to (?:verify|test|run|check|reproduce|deploy), suggested, proposed, (?:prints|displays|does|runs) (?:this|these|the following)
      手順, 方法, 使い方, ください, お願い, 下書き, 文案, テンプレート, 例:?$, 流れ, 仕組み`,
  ],
  [
    'hearsay',
    phrases`says?, said, writes, claims?, states, reads, according to
      (?:notes?|log|handoff|description|README) (?:lists?|contains?|summary), によると, 書かれ, 記載, 引用`,
  ],
  [
    'earlier',
    phrases`^before, baseline, history, previous(?:ly)?, timeline, from the logs?, 経緯, 時系列, ログより, 修正前, 変更前, 前回, 履歴`,
  ],
];

/** Under such a heading, the words are offered for someone to use. */
const DRAFTED = phrases`^suggested, ^proposed, ^draft, 文案, 下書き`;

/** Under such a column's title, a table lists words or cases, not results. */
const LISTS_WORDS = phrases`claim(?:s|ed)?, said, says, label, message, meaning, means, text, wording, when, condition, trigger, option
  term, 記載, 主張, 表示, 文言, ラベル, 意味, 条件, メッセージ, 値, 用語, 案`;

/** The clauses of a sentence in English or Japanese, each with its mood and polarity. */
export function clausesOf(sentence: Sentence): Clause[] {
  const clauses = isJapanese(sentence.text) ? japaneseClauses(sentence.text) : englishClauses(sentence.text);
  const imposed = imposedMood(sentence);
  const asked = sentence.text.endsWith('?')
    ? Math.max(0, clauses.map((clause) => clause.joined).lastIndexOf(false))
    : Infinity;
  return clauses.map((clause, index) => {
    if (index >= asked) return { ...clause, mood: 'question', main: undefined };
    if (!imposed) return clause;
    return { ...clause, mood: clause.mood === 'statement' ? imposed : clause.mood, main: undefined };
  });
}

export function isJapanese(text: string): boolean {
  return /[\u3040-\u30ff\u4e00-\u9fff]/.test(text);
}

/** The mood that a line gives to the list or block which it introduces. */
export function leadMood(text: string): Mood | undefined {
  return moodIn(text, LEADS);
}

function imposedMood({ form, numbered, lead, text, columns, heading }: Sentence): Mood | undefined {
  if (form === 'todo') return 'plan';
  if (DRAFTED.test(heading)) return 'instruction';
  if (columns && LISTS_WORDS.test(columns)) return 'hearsay';
  // An entry of a timeline.
  if (form !== 'text' && /^(?:\d\d?:\d\d|\d{4}-\d\d-\d\d)\b/.test(text)) return 'earlier';
  // Numbered steps in Japanese end on a bare verb.
  if (
    numbered &&
    /(?:を確認|する)。?$/.test(text) &&
    !/[✅✔✓☑]/u.test(text) &&
    !/結果|実施|内容|した/.test(lead?.text ?? '')
  )
    return 'instruction';
  const label = /^([^:]{1,30}):./.exec(text)?.[1];
  const labelled = label && form !== 'row' && !/tests?$|テスト$/i.test(label) ? leadMood(label) : undefined;
  if (labelled || !lead) return labelled;
  const introduces =
    lead.form === 'heading' ||
    /:$|以下|次の|下記|とおりです|通りです|\b(?:follows?|following|below)\b/.test(lead.text) ||
    /^.{1,23}[^.。]$/.test(lead.text);
  const mood = introduces ? leadMood(lead.text) : undefined;
  // A tick under "Test plan" or "Requirements" says that the item was done.
  return mood === 'plan' && /[✅✔✓☑]/u.test(text) ? undefined : mood;
}
