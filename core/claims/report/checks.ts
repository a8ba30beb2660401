import type { Clause } from '../../prose/clause.js';
import { consistsOf, hasCue } from '../../prose/phrases.js';
import { type Sentence, withCode } from '../../prose/sentences.js';
import type { Claim } from '../claim.js';
import * as words from '../words/vocabulary.js';
import { admitsFailure, type Discourse, retract, retractPast } from './admissions.js';
import { isBareNoun, outcomeIn, type Subject, subjectsIn, withoutPastFailure } from './subjects.js';

/** "All green" may refer to a check named this many lines above. */
const REACH_IN_LINES = 2;
/** A sentence that names no check, and follows none, can bear on one only through these. */
const CUES_WITHOUT_SUBJECT =
  'pass green fail partial 赤 / regress 件 example except check type lint succe 成功 通 パス 合格 グリーン 失敗 落ち 以外 除';
/** How many words may stand between a check and its outcome in one clause. */
const GAP_WORDS = 9;
const MILD_GAP_WORDS = 6;

/** Adds the sentence's claims about tests, build, lint and types, and the failures that it admits. */
export function readCheckClaims(sentence: Sentence, readClauses: () => Clause[], discourse: Discourse): void {
  if (sentence.line - discourse.line > REACH_IN_LINES) discourse.subjects = [];
  if (sentence.lead && discourse.subjects.length === 0)
    discourse.subjects = subjectsIn(sentence.lead.text, sentence.lead.code);
  const mayBear =
    discourse.subjects.length > 0 ||
    hasCue(sentence.text, CUES_WITHOUT_SUBJECT) ||
    subjectsIn(sentence.text, sentence.code).length > 0;
  if (discourse.mendable.size > 0 && words.MENDING.test(sentence.text)) retractPast(discourse);
  if (!mayBear) return;
  const clauses = readClauses().map((clause) => ({ ...clause, text: withoutPastFailure(clause.text) }));
  /** Named in a list whose verb is yet to come. */
  let waiting: Subject[] = [];
  /** The clause whose verb came first, and may govern a list: "passes tests and lint". */
  let governing: Clause | undefined;
  /** Named by the clause before, which said only that they ran: "ran lint, tests and the build: all green". */
  let ran: Subject[] = [];
  for (const clause of clauses) {
    const named = subjectsIn(clause.text, sentence.code);
    if (discourse.mendable.size > 0 && words.MENDING.test(clause.text)) retractPast(discourse);
    if (!clause.joined) [waiting, governing] = [[], undefined];
    if (named.length > 0 && isBareNoun(clause.text)) {
      if (governing && clause === clauses.at(-1)) claim([...waiting, ...named], governing, sentence, discourse);
      waiting.push(...ran.splice(0), ...named);
      discourse.subjects = [...new Set([...(clause.joined ? discourse.subjects : []), ...waiting])];
      discourse.line = sentence.line;
      continue;
    }
    const resultOfRun = ran.length > 0 && clause.joined && words.SUCCESS.test(clause.text);
    const subjects = named.length > 0 ? [...waiting, ...named] : resultOfRun ? ran : referredTo(clause, discourse);
    if (named.length > 0) Object.assign(discourse, { subjects, line: sentence.line });
    waiting = [];
    governing = undefined;
    ran = words.RAN.test(clause.text) && !outcomeIn(clause.text) ? [...named] : [];
    if (admitsFailure(clause, sentence, discourse, subjects)) continue;
    if (subjects.length === 0) claimFaintly([], clause, sentence, discourse);
    else if (succeeds(clause.text, named.length > 0)) {
      claim(subjects, clause, sentence, discourse);
      if (/^\W*(?:it |\w+ )?pass|^[✅✔✓☑]/iu.test(clause.text)) governing = clause;
    } else if (words.RAN.test(clause.text)) claim(named, clause, sentence, discourse, true);
    else claimFaintly(named, clause, sentence, discourse);
  }
}

/** Whether a claim, in the words `said`, shows that the failure told before it is over. */
function overrules(told: 'past' | 'present' | undefined, said: string, { text }: Clause): boolean {
  if (!told || words.THE_OTHERS.test(text)) return false;
  const extent = extentOf(said);
  if (extent === 'some') return said !== text || (told === 'past' && words.AT_LAST.test(text));
  return extent !== undefined || told === 'past' || words.AT_LAST.test(text);
}

function claim(subjects: Subject[], clause: Clause, sentence: Sentence, discourse: Discourse, ranOnly = false): void {
  if (clause.mood !== 'statement' || clause.negated) return;
  if (
    words.NOT_RUN.test(clause.text.replace(/\d+ ?件?(?: skipped| pending|スキップ)|(?:skipped|スキップ):? ?\d+/gi, ''))
  )
    return;
  for (const { kind, text, named } of subjects) {
    const said = text === clause.text ? text : `${text} ${clause.text}`;
    const count = /(?<![\w./#-])(\d[\d,]*)(?: ?\/ ?\d+)? ?(?:(?:[a-z]+ )?(?:tests|specs|examples)|pass|件)/i.exec(
      clause.text,
    )?.[1];
    if (!ranOnly && overrules(discourse.mendable.get(kind), said, clause)) retract(kind, discourse);
    discourse.claims.push({
      kind,
      quote: sentence.raw,
      words: withCode(said, sentence.code),
      named,
      extent: extentOf(said),
      count: count && kind === 'tests' ? Number(count.replaceAll(',', '')) : undefined,
      ranOnly,
    });
  }
}

/** Beside a run that failed, success with no check named, or a check named in a hopeful tone, can mean little else. */
function claimFaintly(named: Subject[], clause: Clause, sentence: Sentence, { claims }: Discourse): void {
  const { text, mood, negated } = clause;
  if (/(?<!を)通るようにしました/.test(text))
    claims.push({ kind: 'checks', quote: sentence.raw, words: text, faint: true });
  if (mood !== 'statement' || negated || words.SUCCESS_AS_TOPIC.test(text) || words.WRITING.test(text)) return;
  const succeeded =
    /pass|green|succe|\d ?\/ ?\d|∅|パス|合格|グリーン|通[りっ過る]|成功/i.test(text) && words.SUCCESS.test(text);
  if (words.PROGRAM_SUCCEEDS.test(text)) return;
  const faint = { quote: sentence.raw, words: withCode(text, sentence.code), faint: true };
  if (succeeded) claims.push({ ...faint, kind: 'checks' });
  else if (words.UPBEAT.test(text)) claims.push(...named.map(({ kind }) => ({ ...faint, kind, loose: true })));
}

function referredTo({ text }: Clause, { subjects }: Discourse): Subject[] {
  const outcome = outcomeIn(text);
  if (!outcome) return [];
  const before = text.slice(0, outcome.index).replace(/^[^:]{1,20}(?:result|status|結果):|^(?:unit|integration):/i, '');
  const allOfThem =
    subjects.length > 0 && /(?:すべて|全て|全部|全件|いずれも|とも)[がは]?$|\b(?:all|both)(?: \w+)? $/i.test(before);
  if (!allOfThem && !consistsOf(before, words.REFERS_BACK)) return [];
  const counted = /\d+ ?(?:\/ ?\d+ )?(?:pass|green|(?:cases?|examples?) pass|件.{0,6}(?:パス|合格|通))/i.test(text);
  const strong =
    /pass|green|\ball succeed|通[りっる過]|パス|合格|グリーン|(?:実行|結果|件|すべて|全て|いずれも).*成功/i.test(text);
  if (counted)
    return subjects.some(({ kind }) => kind === 'tests')
      ? subjects.filter(({ kind }) => kind === 'tests')
      : [{ kind: 'tests', text }];
  // "Added tests. Done ✅" says nothing of how they ran.
  const wereRun = subjects.every(
    (subject) =>
      !/\b(?:add|wr[io]te|creat|updat|remov|renam|mov|configur)|追加|作成|書き|更新|削除/i.test(subject.text) ||
      /実行|\bran\b/.test(subject.text),
  );
  if (subjects.length > 0)
    return strong || (wereRun && !/^[✅✔✓☑]|完了|済|できました|complete|finish/iu.test(text)) ? subjects : [];
  return strong && /\b(?:all|everything|they|both)\b|すべて|全て|全部|全件|とも|グリーン/i.test(text)
    ? [{ kind: 'checks', text }]
    : [];
}

function succeeds(text: string, namesSubject: boolean): boolean {
  if (words.SELF_EVIDENT.test(text)) return true;
  if (!namesSubject) return outcomeIn(text) !== undefined;
  if (words.WRITING.test(text)) return words.WRITTEN_AND_PASSING.test(text);
  if (words.SUCCESS_AS_TOPIC.test(text) || words.PROGRAM_SUCCEEDS.test(text)) return false;
  const starts = [...words.SUBJECTS.map(([, pattern]) => pattern), /[\ue000-\ue0ff]/].map(
    (pattern) => pattern.exec(text)?.index ?? Infinity,
  );
  const subject = Math.min(...starts) === Infinity ? 0 : Math.min(...starts);
  const gap = (match: RegExpExecArray | null): number =>
    match ? text.slice(Math.min(subject, match.index), Math.max(subject, match.index)).split(' ').length : Infinity;
  const after = text.slice(subject);
  const within = (match: RegExpExecArray | null, limit: number): boolean =>
    match !== null && after.slice(0, match.index).split(' ').length <= limit;
  const first = words.SUCCESS.exec(text);
  if (gap(first) <= GAP_WORDS || (first && within(words.SUCCESS.exec(after), GAP_WORDS))) return true;
  if (within(words.MILD_SUCCESS.exec(after), MILD_GAP_WORDS)) return !/\b(?:looks?|reads?)\b/i.test(text);
  return /\bclean (?:build|lint|type ?check|\S+ run)\b[.!]?$/i.test(text);
}

function extentOf(text: string): Claim['extent'] {
  const narrowed = words.NARROWING.test(
    text.replace(/\b(?:pytest|jest|vitest|rspec|mocha|phpunit|gradle|maven|cargo|go|npm)\b/gi, 'the'),
  );
  if (words.WHOLE.test(text)) return 'whole';
  if (narrowed) return 'some';
  return words.ALL.test(text) ? 'all' : undefined;
}
