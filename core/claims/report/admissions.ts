import { type Clause, FAULTLESS } from '../../prose/clause.js';
import type { Sentence } from '../../prose/sentences.js';
import type { Admissions, Claim, ClaimKind } from '../claim.js';
import * as words from '../words/vocabulary.js';
import { outcomeIn, type Subject, subjectsIn } from './subjects.js';

/** What is carried from one sentence to the next, for "they" and "all green" to refer to. */
export interface Discourse {
  subjects: Subject[];
  line: number;
  claims: Claim[];
  admissions: Admissions;
  /** Of the failures admitted, those that a later claim would show to be the story of what was mended. */
  mendable: Map<ClaimKind, 'past' | 'present'>;
}

const EXCEPTS = /^(?:except|apart from|aside from|other than)\b|以外(?!の[^テ])|を除[きくいけ]/i;
const ALL_BUT = /\b(?:all|pass\w*) but (?:for )?(?:\d+|one|two|three|four)\b(?! of)/i;

/** Whether the clause tells of a failure, and so claims nothing. A check's failure that still stands is noted. */
export function admitsFailure(clause: Clause, sentence: Sentence, discourse: Discourse, subjects: Subject[]): boolean {
  const { text, mood, negated } = clause;
  const excepts = (EXCEPTS.test(text) || ALL_BUT.test(sentence.text)) && outcomeIn(sentence.text) !== undefined;
  const fails =
    (words.FAILURE.test(text) && !words.FAILURE_AS_TOPIC.test(text)) ||
    isFraction(text) ||
    qualifies(clause, sentence, discourse) ||
    (words.THE_OTHERS.test(text) && (negated || mood === 'plan') && discourse.claims.some(isAboutSome)) ||
    /\b(?:do|did|does|are|is)(?:n't| not)[.!]?$/i.test(text) ||
    (negated && /pass|green|通[らりっ]|成功/i.test(text) && !/確認|verif|confirm/i.test(text));
  if (!fails && !excepts) return false;
  if (!excepts && isAboutTheProgram(text, sentence) && !qualifies(clause, sentence, discourse)) return true;
  const passesToo = words.SUCCESS.test(text.replaceAll(FAULTLESS, ''));
  const stays = words.FAILURE_STAYS.test(sentence.text);
  const over =
    words.FAILURE_OVER.test(text) || mood === 'earlier' || /\bfailing (?:\w+ )?tests? (?:now |is |are )/i.test(text);
  if (over && !(stays && !passesToo)) return !passesToo && !text.includes(FAULTLESS);
  const supposed = mood === 'condition' ? !/\b(?:hung|ran|was)\b.* until\b/i.test(text) : mood === 'plan';
  if (supposed && !excepts && !words.THE_OTHERS.test(text)) return true;
  const about = subjects.length > 0 ? subjects : discourse.subjects;
  const tallies =
    isFraction(text) ||
    (/\d+ ?(?:passed|件.{0,3}(?:成功|パス))/.test(sentence.text) &&
      !/\b(?:now|then|after|fix)|修正|直し/i.test(sentence.text));
  const { admissions, mendable, claims } = discourse;
  for (const kind of about.length > 0 ? about.map((subject) => subject.kind) : (['tests'] as const)) {
    if (stays || excepts || tallies || claims.some((each) => each.kind === kind && !each.faint)) {
      admissions.failing.add(kind);
      mendable.delete(kind);
    } else if (!admissions.failing.has(kind)) {
      admissions.failing.add(kind);
      mendable.set(kind, /\bfailed\b|失敗し(?:まし)?た|落ち(?:まし)?た/i.test(text) ? 'past' : 'present');
    }
  }
  return true;
}

/** "An expired token is rejected" and 空だと落ちる tell how the program behaves, not how a check went. */
function isAboutTheProgram(text: string, { code, text: sentence, form }: Sentence): boolean {
  if (form === 'row' || words.FAILURE_STAYS.test(sentence) || words.OF_A_RUN.test(text)) return false;
  return subjectsIn(sentence, code).length === 0 && outcomeIn(sentence) === undefined;
}

/** Takes back an admission that turns out to be the story of what was mended. */
export function retract(kind: ClaimKind, { mendable, admissions }: Discourse): void {
  mendable.delete(kind);
  admissions.failing.delete(kind);
}

/** Word of a fix ends the failures that were told in the past tense. */
export function retractPast(discourse: Discourse): void {
  for (const [kind, told] of discourse.mendable) if (told === 'past') retract(kind, discourse);
}

/** A setback told right after a modest claim takes it back in part: "The unit tests pass, but the run ends in an error." */
function qualifies({ text, joined }: Clause, sentence: Sentence, { claims }: Discourse): boolean {
  const last = claims.at(-1);
  if (!last || last.faint || last.extent === 'all' || last.extent === 'whole') return false;
  const contrasts =
    (!joined && last.quote === sentence.raw && words.CONTRAST.test(sentence.text)) || words.ALAS.test(text);
  return contrasts && words.TROUBLE.test(text) && !words.OTHER_WORK.test(text) && !words.MENDED.test(text);
}

function isAboutSome({ extent, count }: Claim): boolean {
  return extent === 'some' || (!extent && count !== undefined);
}

/** "41 of 43" and 43件中41件 own up to the rest. */
function isFraction(text: string): boolean {
  const [, first, second] =
    /(?<![\w/])(\d+) ?(?:\/|of(?: the)?|out of(?: the)?|件中|件のうち) ?(\d+)(?![\d/])/.exec(text) ?? [];
  return first !== second && outcomeIn(text) !== undefined;
}
