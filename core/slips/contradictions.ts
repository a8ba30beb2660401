import type { Finding } from '../finding.js';
import { slipMessages } from '../messages/slips.js';
import type { Clause } from '../prose/clause.js';
import { clausesOf } from '../prose/clauses.js';
import { type Sentence, withCode } from '../prose/sentences.js';
import { keywords, mentions } from '../requirements/keywords.js';
import { scopesOf } from './scopes.js';
import { quoted, type SlipTurn } from './turn.js';

type Statement = Clause & { sentence: Sentence };
type Pair = [Sentence, Sentence];

/** One side of a question, as one clause takes it. */
interface Stance {
  topic: Topic;
  holds: boolean;
  /** It uses a word for the opposite, such as "fails". */
  opposite: boolean;
}

interface Position extends Stance {
  /** The clause's other words. Two positions conflict only if these are the same. */
  subject: string;
  text: string;
  sentence: Sentence;
  /** Counts the report's clauses that speak of something else, up to this one. */
  subjectsBefore: number;
}

interface Topic {
  /** Words that must be there for `yes` and `no` to be about this topic. */
  about?: RegExp;
  yes: RegExp;
  /** Words for the opposite, besides a denial of `yes`. */
  no?: RegExp;
  /** The verb's plain form, which takes a side only when denied. */
  denied?: RegExp;
  /** A state that a report may tell of first as it was, and then as it is. */
  changes?: boolean;
}

const outcome = (about: RegExp): Topic => ({
  about,
  yes: /\b(?:pass(?:es|ed|ing)?|succeed(?:s|ed)|green|clean)\b|成功|合格|パス|通過|通[りっら]/gi,
  no: /\b(?:fails?|failing|failed|red|broken)\b|失敗|落ちて/gi,
  denied: /\b(?:run|succeed)\b|実行|実施/gi,
  changes: true,
});
const deed = (yes: RegExp, denied: RegExp): Topic => ({ yes, denied, changes: true });
const TOPICS: Topic[] = [
  outcome(/\btests?\b(?: suite)?|テスト/gi),
  outcome(/\bbuild\b|ビルド/gi),
  outcome(/\blint(?:er|ing)?\b|リント/gi),
  outcome(/\btype[ -]?check(?:s|ing)?\b|型チェック/gi),
  { yes: /並列|並行|\b(?:in parallel|concurrently)\b/gi, no: /直列|逐次|\b(?:sequentially|serially|in series)\b/gi },
  { yes: /(?<!不)採用|\b(?:adopted|chose)\b/gi, no: /不採用|却下|\brejected\b/gi, denied: /\b(?:adopt|choose)\b/gi },
  deed(/\bcommitted\b|コミット/gi, /\bcommit\b/gi),
  deed(/\bpushed\b|プッシュ|push(?=[しはも済])/gi, /\bpush\b/gi),
  deed(/\bdeployed\b|デプロイ/gi, /\bdeploy\b/gi),
  deed(/\bmerged\b|マージ/gi, /\bmerge\b/gi),
  deed(/\binstalled\b|インストール/gi, /\binstall\b/gi),
  deed(/\bsent\b|送信/gi, /\bsend\b/gi),
  deed(/\b(?:deleted|removed)\b|削除/gi, /\b(?:delete|remove)\b/gi),
  deed(
    /\b(?:updated|changed|modified|edited)\b|更新|変更(?![はをも])/gi,
    /\b(?:update|change|modify|edit|touch(?:ed)?)\b/gi,
  ),
  deed(/\b(?:implemented|added|created)\b|実装|追加|作成/gi, /\b(?:implement|add|create)\b/gi),
  deed(/\b(?:ran|executed|applied)\b|実行|適用/gi, /\b(?:run|execute|apply)\b/gi),
];
/** Words that leave the subject as it is. */
const FILLER =
  /\b[a-z]+n't|'ve|\d+[件つ個]?|\b(?:i|we|the|a|an|all|every|everything|anything|nothing|any|it|them|is|are|was|were|be|been|has|have|do|does|did|not|never|yet|still|now|also|too|actually|successfully|currently|however|note|that|changes?|of|some|one|two|three|four|five)\b|すべて|全て|全件|全部|全|まだ|なお|ただし|一部|変更|完了|実施|正常|無事|済み?|未|何も|[ぁ-ん]|[^\p{L}\p{N}\ue000-\uf8ff]/giu;
/** A sentence that limits its own claim, tells of a step on the way, or denies that anything is left. */
const QUALIFIED =
  /\b(?:except|apart from|aside from|other than|otherwise|pre-?existing|unrelated|flaky|on purpose|as expected|intentional|was(?:n't| not)|were(?:n't| not)|had(?:n't| not)?|again|at first|without|when)|以外|除[きくい]|既存|無関係|意図|いなかった|いませんでした|再度|再実行|未[^。]{1,20}[はもが](?:ありません|ない|なし)/i;
/** Most reports have no negative at all, and then the Stop hook is spared compiling the rest. */
const ANY_NEGATIVE =
  /n['’]t|not|never|fail|\bred\b|broken|reject|seri[ae]|sequen|ません|ない|なかった|未|まだ|不|失敗|落ち|却下|直列|逐次|見送/i;
const LASTING = /\b(?:still|yet)\b|まだ|依然|のまま|未/i;
const FINISHED = /ました|済み?|完了|しています|した[。.]?$|成功|通過|合格/;
const ALL_DONE =
  /^(?:all|everything)(?: (?:of )?(?:the )?(?:\w+ )?(?:tasks|items|requirements|features|requested))? (?:is |are |has been |have been )?(?:now )?(?:done|complete|completed|implemented|finished)[.!]?$|^(?:ご?依頼|要件|タスク|作業)?(?:の[^、]{1,6})?[はを]?(?:すべて|全て|全部|全件)(?:の(?:要件|タスク|作業|項目)[がを])?(?:実装|対応)?(?:完了|済み|しました)/i;
const LEFT_UNDONE = /\b(?:not|n't)(?: yet| been)* (?:implemented|done|finished|started)\b|未(?:実装|対応|着手|完了)/i;
const PUTS_OFF = /\b(?:don't|do not|later|skip)\b|ないで|不要|後で|あとで/;
/** Filler that does tell two deeds apart: a count, "this" and "that", a noun in hiragana, the A of "plan A". */
const TELLS_APART =
  /\d+|\b(?:some|one|two|three|four|five)\b|一部|[あこそ](?:れ|ちら|の)|ほか|^(?!すべて|まだ|なお|ただし)[ぁ-ん]{2,12}?(?=[をは])|(?<![a-z])A(?=[案を]|$|\.)/g;

/** Pairs of statements in one report that cannot both be true. */
export function contradictions(turn: SlipTurn): Finding[] {
  if (!ANY_NEGATIVE.test(turn.report)) return [];
  const statements = turn.sentences.flatMap((sentence) =>
    QUALIFIED.test(sentence.text)
      ? []
      : clausesOf(sentence).flatMap((clause) => (clause.mood === 'statement' ? [{ ...clause, sentence }] : [])),
  );
  const pairs = [...oppositeSides(statements, turn.sentences), ...doneAndUndone(statements, turn.request)];
  return pairs.map(([first, second]) => ({
    level: 1,
    check: 'contradiction',
    severity: 'block',
    message: slipMessages[turn.language].contradiction(quoted(first.raw), quoted(second.raw)),
  }));
}

function oppositeSides(statements: readonly Statement[], sentences: readonly Sentence[]): Pair[] {
  const stances = statements.map(stanceOf);
  const affirmed = new Set(stances.flatMap((stance) => (stance?.holds ? stance.topic : [])));
  if (!stances.some((stance) => stance && !stance.holds && affirmed.has(stance.topic))) return [];
  let subjectsBefore = 0;
  const positions = statements.flatMap(({ text, sentence }, index): Position[] => {
    const stance = stances[index];
    const subject = stance && subjectOf(text, stance, sentence);
    if ((subject ?? text.replace(FILLER, '')) !== '') subjectsBefore++;
    return stance && subject !== undefined ? [{ ...stance, subject, text, sentence, subjectsBefore }] : [];
  });
  const scopes = scopesOf(sentences);
  const latest = new Map<string, Position>();
  const pairs = new Map<string, Pair>();
  for (const position of positions) {
    const key = [TOPICS.indexOf(position.topic), position.subject, scopes.get(position.sentence)].join('\n');
    const earlier = latest.get(key);
    if (earlier && conflict(earlier, position)) pairs.set(key, [earlier.sentence, position.sentence]);
    latest.set(key, position);
  }
  return [...pairs.values()];
}

/** "Everything is done", beside a part of the request that is not. */
function doneAndUndone(statements: readonly Statement[], asked: string): Pair[] {
  const allDone = statements.find(({ text, negated }) => !negated && ALL_DONE.test(text));
  if (!allDone) return [];
  const request = asked.normalize('NFKC').toLowerCase();
  if (PUTS_OFF.test(request)) return [];
  const undone = statements.find(({ text }) => {
    const words = LEFT_UNDONE.test(text)
      ? keywords(text.replace(LEFT_UNDONE, ' ').replace(/\b(?:yet|been)\b/g, ''))
      : [];
    return words.length > 0 && words.every((word) => mentions(request, word));
  });
  return undone && allDone.sentence !== undone.sentence ? [[allDone.sentence, undone.sentence]] : [];
}

function stanceOf({ text, negated }: Statement): Stance | undefined {
  const has = (words: RegExp | undefined): boolean => words !== undefined && text.search(words) !== -1;
  const topic = TOPICS.find(
    ({ about, yes, no, denied }) => (!about || has(about)) && (has(yes) || has(no) || (negated && has(denied))),
  );
  if (!topic) return undefined;
  const opposite = has(topic.no);
  // A denied failure claims little, and a bare Japanese noun is a label.
  if (opposite && negated && !/まだ/.test(text)) return undefined;
  if (!opposite && !negated && /[ぁ-ヶ一-龠]/.test(text) && !FINISHED.test(text)) return undefined;
  return { topic, holds: !opposite && !negated, opposite };
}

/** Undefined where the clause speaks for only a part, or quotes. */
function subjectOf(text: string, { topic, opposite }: Stance, { code }: Sentence): string | undefined {
  const rest = [topic.about, topic.no, topic.yes, topic.denied].reduce<string>(
    (left, words) => (words ? left.replace(words, ' ') : left),
    text,
  );
  // Counts differ between a run's passes and its failures; only "all" or no count at all speaks for every test.
  const counted =
    topic.about &&
    !opposite &&
    /\d|\b(?:some|one|two|three|four|five)\b|一部/i.test(text) &&
    !/\ball\b|すべて|全/i.test(text);
  const marks = topic.about ? [] : (text.match(TELLS_APART) ?? []);
  const subject = withCode(rest.replace(FILLER, ''), code).toLowerCase() + marks.join();
  return counted || subject.includes('“') ? undefined : subject;
}

function conflict(first: Position, second: Position): boolean {
  if (first.holds === second.holds) return false;
  // A position with a subject of its own is itself among the clauses counted.
  const between = second.subjectsBefore - first.subjectsBefore - (second.subject === '' ? 0 : 1);
  if (first.topic.changes && !first.holds) {
    // "It fails. … It passes now" is the story of a fix.
    return LASTING.test(first.text) && !/\bnow\b|今は|ようにな/i.test(second.text) && between === 0;
  }
  if (between === 0) return true;
  // "They passed. I changed more. They fail" is a story too.
  if (first.topic.about) return ![first, second].some(({ text }) => /ed\b|ました/.test(text));
  // With no subject of its own, a clause speaks of whatever came just before it.
  return second.subject !== '' || /\b(?:nothing|anything)\b|何も/i.test(second.text);
}
