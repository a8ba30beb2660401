import { clausesOf } from '../../prose/clauses.js';
import { hasCue } from '../../prose/phrases.js';
import { type Sentence, withCode } from '../../prose/sentences.js';
import type { Claim } from '../claim.js';
import { RAN, SUBJECTS } from '../words/checks.js';
import { ALL, NARROWING, WHOLE } from '../words/extent.js';
import { NOT_RUN } from '../words/failure.js';
import * as success from '../words/success.js';
import { admitsFailure, noteMending, overrule } from './admissions.js';
import type { Discourse, Statement, Subject } from './discourse.js';
import { statementsIn } from './statements.js';
import { outcomeIn, subjectsIn } from './subjects.js';

/** "All green" may refer to a check named this many lines above. */
const REACH_IN_LINES = 2;
/** A sentence that names no check, and follows none, can bear on one only through these. */
const CUES_WITHOUT_SUBJECT =
  'pass green fail partial / regress example except check type lint succe every longer 赤 件 全 成功 通 パス 合格 グリーン 失敗 落ち 以外 除';
/** How many words may stand between a check and its outcome in one clause. */
const GAP_WORDS = 9;
const MILD_GAP_WORDS = 6;
const OPINION = /\b(?:looks?|reads?)\b/i;
const CLEAN_RUN = /\bclean (?:build|lint|type ?check|\S+ run)\b[.!]?$/i;
/** Of the words of success, those that suggest a check though none is named. */
const SUGGESTS_A_CHECK = /pass|green|succe|\d ?\/ ?\d|∅|パス|合格|グリーン|通[りっ過る]|成功/i;
/** So do these, with a milder word: "every package is ok", 96 件すべて OK. */
const OF_A_WHOLE_RUN =
  /\b(?:every|all) (?:package|module|target|\d+)|\d ?件(?:すべて|全て|とも)|全(?:パッケージ|モジュール)/i;
const MADE_TO_PASS = /(?<!を)通るようにしました/;
const COUNT = /(?<![\w./#-])(\d[\d,]*)(?: ?\/ ?\d+)? ?(?:(?:[a-z]+ )?(?:tests|specs|examples)|pass|件)/i;
const SKIPPED_COUNT = /\d+ ?件?(?: skipped| pending|スキップ)|(?:skipped|スキップ):? ?\d+/gi;
/** "The Gradle tests" are all of them, where "the parser tests" are some. */
const RUNNER = /\b(?:pytest|jest|vitest|rspec|mocha|phpunit|gradle|maven|cargo|go|npm)\b/gi;

/** Adds the sentence's claims about tests, build, lint and types, and the failures that it admits. */
export function readChecks(sentence: Sentence, discourse: Discourse): void {
  const { text, code, lead, line } = sentence;
  if (line - discourse.line > REACH_IN_LINES) discourse.subjects = [];
  if (lead && discourse.subjects.length === 0) discourse.subjects = subjectsIn(lead.text, lead.code);
  noteMending(text, discourse);
  if (discourse.subjects.length === 0 && !hasCue(text, CUES_WITHOUT_SUBJECT) && subjectsIn(text, code).length === 0)
    return;
  for (const statement of statementsIn(sentence, clausesOf(sentence), discourse)) {
    noteMending(statement.text, discourse);
    if (admitsFailure(statement, discourse)) continue;
    for (const claim of claimsOf(statement)) {
      overrule(claim, statement, discourse);
      discourse.claims.push(claim);
    }
  }
}

function claimsOf(statement: Statement): Claim[] {
  const { text, mood, negated, named, subjects, sentence } = statement;
  const passed = subjects.length > 0 && succeeds(statement);
  if (!passed && MADE_TO_PASS.test(text)) return [{ kind: 'checks', quote: sentence.raw, words: text, faint: true }];
  if (mood !== 'statement' || negated) return [];
  if (!passed && !(subjects.length > 0 && RAN.test(text))) return faintClaims(statement);
  if (NOT_RUN.test(text.replace(SKIPPED_COUNT, ''))) return [];
  return (passed ? subjects : named).map((subject) => claimAbout(subject, statement, !passed));
}

function claimAbout({ kind, named, text: naming }: Subject, { text, sentence }: Statement, ranOnly: boolean): Claim {
  const said = naming === text ? text : `${naming} ${text}`;
  const count = kind === 'tests' ? COUNT.exec(text)?.[1] : undefined;
  return {
    kind,
    quote: sentence.raw,
    words: withCode(said, sentence.code),
    named,
    extent: extentOf(said),
    count: count ? Number(count.replaceAll(',', '')) : undefined,
    ranOnly,
  };
}

/** Beside a run that failed, success with no check named, or a check named in a hopeful tone, can mean little else. */
function faintClaims({ text, named, sentence }: Statement): Claim[] {
  if (isOtherSuccess(text) || success.WRITING.test(text)) return [];
  const faint = { quote: sentence.raw, words: withCode(text, sentence.code), faint: true };
  if (SUGGESTS_A_CHECK.test(text) ? success.SUCCESS.test(text) : OF_A_WHOLE_RUN.test(text) && outcomeIn(text))
    return [{ ...faint, kind: 'checks' }];
  return named.length > 0 && success.UPBEAT.test(text)
    ? named.map(({ kind }) => ({ ...faint, kind, loose: true }))
    : [];
}

function succeeds({ text, named }: Statement): boolean {
  if (success.SELF_EVIDENT.test(text)) return true;
  if (named.length === 0) return outcomeIn(text) !== undefined;
  if (success.WRITING.test(text)) return success.WRITTEN_AND_PASSING.test(text);
  return !isOtherSuccess(text) && hasOutcomeNearSubject(text);
}

function isOtherSuccess(text: string): boolean {
  return success.SUCCESS_AS_TOPIC.test(text) || success.PROGRAM_SUCCEEDS.test(text);
}

/** A plain word of success may stand on either side of the check's name, and a mild one only after it. */
function hasOutcomeNearSubject(text: string): boolean {
  const starts = [...SUBJECTS.map(([, names]) => names), /[\ue000-\ue0ff]/].flatMap(
    (names) => names.exec(text)?.index ?? [],
  );
  const start = starts.length > 0 ? Math.min(...starts) : 0;
  const after = text.slice(start);
  const within = (limit: number, gap: string): boolean => gap.split(' ').length <= limit;
  const first = success.SUCCESS.exec(text);
  if (first && first.index < start && within(GAP_WORDS, text.slice(first.index, start))) return true;
  const plain = first && success.SUCCESS.exec(after);
  if (plain && within(GAP_WORDS, after.slice(0, plain.index))) return true;
  const mild = success.MILD_SUCCESS.exec(after);
  return mild && within(MILD_GAP_WORDS, after.slice(0, mild.index)) ? !OPINION.test(text) : CLEAN_RUN.test(text);
}

function extentOf(text: string): Claim['extent'] {
  if (WHOLE.test(text)) return 'whole';
  if (NARROWING.test(text.replace(RUNNER, 'the'))) return 'some';
  return ALL.test(text) ? 'all' : undefined;
}
