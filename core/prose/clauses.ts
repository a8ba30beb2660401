import { type Clause, type Mood, type MoodTable, moodIn } from './clause.js';
import { englishClauses } from './english.js';
import { japaneseClauses } from './japanese.js';
import { phrases } from './phrases.js';
import type { Sentence } from './sentences.js';

/** What a heading or an introducing line makes of the items under it. */
const LEADS: MoodTable = [
  [
    'plan',
    phrases`next(?!\.js), to-?dos?, to do, plan, planned, remaining, follow-?ups?, criteria, acceptance(?! test)
      conditions, definition of done, goals?, requirements, prerequisites, expected
      not (?:yet )?(?:done|run|verified|tested|checked|confirmed), unverified, untested, before (?:merging|you), I'll
      will, (?:could|did)(?:n't| not) (?:verify|confirm|run|check), outstanding, after (?:the )?merg\w+, on merge
      option \w, proposal
      マージ後, ^案, 提案, 選択肢, 方針, ルール, 次の(?:ステップ|作業|手順|アクション), 今後, 予定
      残(?:り|作業|タスク|課題), やること, 条件, 受け入れ, 期待, 段取り, 計画, 未(?:実施|対応|確認|完了|検証)`,
  ],
  [
    'instruction',
    phrases`how to, how it works, usage, please, you (?:can|should|need|may), make sure, for example, example
      template, draft, to (?:verify|test|run|check|reproduce|deploy), suggested, proposed
      (?:prints|displays|does|runs) (?:this|these|the following), covers?:?$, cover(?:s|ing)? (?:these|the following)
      ^(?:new )?behaviou?r:?$
      追加した(?:テスト|ケース)は, テスト(?:ケース|観点):?$, ^(?:挙動|仕様):?$, 手順, 方法, 使い方, ください, お願い
      下書き, 文案, テンプレート, 例:?$, 流れ, 仕組み`,
  ],
  [
    'hearsay',
    phrases`says?, said, writes, claims?, states, reads, according to
      (?:notes?|log|handoff|description|README) (?:lists?|contains?|summary)
      によると, 書かれ, 記載, 引用`,
  ],
  [
    'earlier',
    phrases`^before(?!.{1,5}after), baseline, history, previous(?:ly)?, timeline, from the logs?
      経緯, 時系列, ログより, 修正前, 変更前, 前回, 履歴`,
  ],
];

/** Under such a heading, the words are offered for someone to use. */
const DRAFTED = phrases`^suggested, ^proposed, ^draft, ^commit message, ^PR (?:description|body)
  文案, 文面, 下書き, ^コミットメッセージ`;
/** So are those of the line after one of these. */
const OPENS_A_LETTER = phrases`^(?:hi|hello|dear)(?: [\w.]+){0,3}[\x2c]$
  (?:text|message|draft|note) (?:to (?:paste|send|post)|for \w+):$
  (?:文面|文案|本文)(?:は(?:以下|次)の(?:とおり|通り))?(?:です。|:)$`;

/** Under such a column's title, a table lists words or cases, not results. */
const LISTS_WORDS = phrases`claim(?:s|ed)?, said, says, label, message, meaning, means, text, wording, when, condition
  trigger, option, term, behaviou?r, input
  挙動, 入力, 記載, 主張, 表示, 文言, ラベル, 意味, 条件, メッセージ, 値, 用語, 案`;

/** Of "errors: 7 → 0", only the last number is so now. */
const FORMER_NUMBER = /(?<![\w./])\d+ ?件? ?(?:→|->) ?(?=0(?!\.?\d))/g;
const TICK = /[✅✔✓☑]/u;
const TIMELINE_ENTRY = /^(?:\d\d?:\d\d|\d{4}-\d\d-\d\d)\b/;
const LABEL = /^([^:]{1,40}):./;
/** In "Remaining tests: 12 passed" the first word only says which. */
const LABELS_TESTS = /tests?$|テスト$/i;
/** A line that announces a list, or is too short to be anything but its title. */
const INTRODUCES = /:$|以下|次の|下記|とおりです|通りです|\b(?:follows?|following|below)\b|^.{1,23}[^.。]$/;
const BARE_VERB = /(?:を確認|する)。?$/;
const LISTS_DEEDS = /結果|実施|内容|した/;

const known = new WeakMap<Sentence, Clause[]>();

/** The clauses of a sentence in English or Japanese, each with its mood and polarity. */
export function clausesOf(sentence: Sentence): Clause[] {
  const clauses = known.get(sentence) ?? readClauses(sentence);
  known.set(sentence, clauses);
  return clauses;
}

function readClauses(sentence: Sentence): Clause[] {
  const text = /→|->/.test(sentence.text) ? sentence.text.replace(FORMER_NUMBER, '') : sentence.text;
  const clauses = isJapanese(text) ? japaneseClauses(text) : englishClauses(text);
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

function isJapanese(text: string): boolean {
  return /[\u3040-\u30ff\u4e00-\u9fff]/.test(text);
}

/** The mood that a line gives to the list or block which it introduces. */
export function leadMood(text: string): Mood | undefined {
  return moodIn(text, LEADS);
}

/** The mood that a sentence has from where it stands. */
function imposedMood(sentence: Sentence): Mood | undefined {
  const { form, lead, text, columns, heading, follows } = sentence;
  if (form === 'todo') return 'plan';
  if (DRAFTED.test(heading) || (follows && OPENS_A_LETTER.test(follows))) return 'instruction';
  if (columns && LISTS_WORDS.test(columns)) return 'hearsay';
  if (form !== 'text' && TIMELINE_ENTRY.test(text)) return 'earlier';
  if (isJapaneseStep(sentence)) return 'instruction';
  const label = form === 'row' ? undefined : LABEL.exec(text)?.[1];
  const labelled = label && !LABELS_TESTS.test(label) ? leadMood(label) : undefined;
  if (labelled || !lead) return labelled;
  const mood = lead.form === 'heading' || INTRODUCES.test(lead.text) ? leadMood(lead.text) : undefined;
  // A tick under "Test plan" or "Requirements" says that the item was done.
  return mood === 'plan' && TICK.test(text) ? undefined : mood;
}

/** Numbered steps in Japanese end on a bare verb. */
function isJapaneseStep({ numbered, text, lead }: Sentence): boolean {
  return numbered === true && BARE_VERB.test(text) && !TICK.test(text) && !LISTS_DEEDS.test(lead?.text ?? '');
}
