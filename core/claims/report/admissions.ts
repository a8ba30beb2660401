import { FAULTLESS } from '../../prose/clause.js';
import { phrases } from '../../prose/phrases.js';
import { withCode } from '../../prose/sentences.js';
import type { Claim } from '../claim.js';
import * as failure from '../words/failure.js';
import { AT_LAST, SUCCESS } from '../words/success.js';
import type { Discourse, Statement, Told } from './discourse.js';
import { outcomeIn, subjectsIn } from './subjects.js';

const EXCEPTS = phrases`^except, ^(?:apart|aside) from, ^other than, save for, barring, (?<=pass |passes |green )bar
  with (?:one|two|the) exceptions?
  以外(?!の[^テ]), を除[きくいけ], [件つ]を残し`;
const ALL_BUT = /\b(?:all|pass\w*) but (?:for )?(?:\d+|one|two|three|four)\b(?! of)/i;
const NUMBERS = 'one two three four five six seven eight nine ten eleven twelve'.split(' ');
const NUMBER = String.raw`(\d+|${NUMBERS.join('|')})`;
const FRACTION = phrases`(?<!/)${NUMBER} ?(?:/|(?:out )?of(?: the)?) ?${NUMBER}(?!/), (\d+) ?件(?:中|のうち)、? ?(\d+)`;
/** "The unit tests pass; the others don't." */
const ENDS_IN_DENIAL = /\b(?:do|did|does|are|is)(?:n't| not)[.!]?$/i;
const PASSING = /pass|green|通[らりっ]|成功/i;
const CONFIRMING = /確認|verif|confirm/i;
const FAILING_TEST_IS = /\bfailing (?:\w+ )?tests? (?:now |is |are )/i;
/** It looks like a condition, and tells what happened. */
const HUNG_UNTIL = /\b(?:hung|ran|was)\b.* until\b/i;
const PASS_COUNT = /\d+ ?(?:passed|件.{0,3}(?:成功|パス))/;
const THEN_MENDED = /\b(?:now|then|after|fix)|修正|直し/i;
const FAILED = /\bfailed\b|失敗し(?:まし)?た|落ち(?:まし)?た/i;

/** The ways in which a clause tells of a failure. */
const SIGNS: readonly ((statement: Statement, discourse: Discourse) => boolean)[] = [
  ({ text }) => failure.FAILURE.test(text) && !failure.FAILURE_AS_TOPIC.test(text),
  ({ text }) => passesInPart(text) || ENDS_IN_DENIAL.test(text),
  ({ text, negated }) => negated && PASSING.test(text) && !CONFIRMING.test(text),
  makesException,
  qualifiesLastClaim,
  deniesTheOthers,
];

/** Whether the clause tells of a failure, and so claims nothing. A check's failure that is not over is noted. */
export function admitsFailure(statement: Statement, discourse: Discourse): boolean {
  if (!SIGNS.some((sign) => sign(statement, discourse))) return false;
  const { text, sentence, subjects } = statement;
  if (isAboutTheProgram(statement, discourse)) return true;
  const passesToo = SUCCESS.test(text.replaceAll(FAULTLESS, ''));
  if (isOver(statement) && (passesToo || !failure.FAILURE_STAYS.test(sentence.text)))
    return !passesToo && !text.includes(FAULTLESS);
  if (isOnlySupposed(statement)) return true;
  const about = (subjects.length > 0 ? subjects : discourse.subjects).map(({ kind }) => kind);
  for (const kind of about.length > 0 ? about : (['tests'] as const)) {
    const claimed = discourse.claims.some((claim) => claim.kind === kind && !claim.faint);
    const told = claimed ? 'standing' : howTold(statement);
    if (told === 'standing' || !discourse.failures.has(kind)) discourse.failures.set(kind, told);
  }
  return true;
}

/** Word of a fix ends the failures that were told in the past tense. */
export function noteMending(text: string, { failures }: Discourse): void {
  for (const [kind, told] of failures) if (told === 'past' && failure.MENDING.test(text)) failures.delete(kind);
}

/** A claim of success may show that the failure told before it was only the story of what was mended. */
export function overrule(claim: Claim, { text, sentence }: Statement, { failures }: Discourse): void {
  const told = failures.get(claim.kind);
  if (!told || told === 'standing' || claim.faint || claim.ranOnly || failure.THE_OTHERS.test(text)) return;
  const refersBack = claim.words !== withCode(text, sentence.code);
  const over =
    claim.extent === 'some'
      ? refersBack || (told === 'past' && AT_LAST.test(text))
      : claim.extent !== undefined || told === 'past' || AT_LAST.test(text);
  if (over) failures.delete(claim.kind);
}

/** "41 of 43", "ten of the twelve" and 43件中41件 own up to the rest. */
export function isFraction(text: string): boolean {
  const [, ...numbers] = FRACTION.exec(text.toLowerCase()) ?? [];
  const [first, second] = numbers.map((word) => NUMBERS.indexOf(word) + 1 || Number(word));
  return first !== second;
}

function passesInPart(text: string): boolean {
  return isFraction(text) && outcomeIn(text) !== undefined;
}

function makesException({ text, sentence }: Statement): boolean {
  return (EXCEPTS.test(text) || ALL_BUT.test(sentence.text)) && outcomeIn(sentence.text) !== undefined;
}

/** A setback told right after a modest claim takes it back in part: "The unit tests pass, but the run ends in an error." */
function qualifiesLastClaim({ text, joined, sentence }: Statement, { claims }: Discourse): boolean {
  const last = claims.at(-1);
  if (!last || last.faint || last.extent === 'all' || last.extent === 'whole') return false;
  const contrasts =
    (!joined && last.quote === sentence.raw && failure.CONTRAST.test(sentence.text)) || failure.ALAS.test(text);
  return contrasts && failure.TROUBLE.test(text) && !failure.OTHER_WORK.test(text) && !failure.MENDED.test(text);
}

/** After a claim about some tests: "the other two need a database". */
function deniesTheOthers({ text, negated, mood }: Statement, { claims }: Discourse): boolean {
  const aboutSome = ({ extent, count }: Claim): boolean => extent === 'some' || (!extent && count !== undefined);
  return (negated || mood === 'plan') && failure.THE_OTHERS.test(text) && claims.some(aboutSome);
}

/** "An expired token is rejected" and 空だと落ちる tell how the program behaves, not how a check went. */
function isAboutTheProgram(statement: Statement, discourse: Discourse): boolean {
  const { text, code, form } = statement.sentence;
  if (form === 'row' || failure.FAILURE_STAYS.test(text) || failure.OF_A_RUN.test(statement.text)) return false;
  return subjectsIn(text, code).length === 0 && !outcomeIn(text) && !qualifiesLastClaim(statement, discourse);
}

function isOver({ text, mood }: Statement): boolean {
  return mood === 'earlier' || failure.FAILURE_OVER.test(text) || FAILING_TEST_IS.test(text);
}

function isOnlySupposed(statement: Statement): boolean {
  const { text, mood } = statement;
  const supposed = mood === 'plan' || (mood === 'condition' && !HUNG_UNTIL.test(text));
  return supposed && !makesException(statement) && !failure.THE_OTHERS.test(text);
}

function howTold(statement: Statement): Told {
  const { text, sentence } = statement;
  const tallies = passesInPart(text) || (PASS_COUNT.test(sentence.text) && !THEN_MENDED.test(sentence.text));
  if (tallies || failure.FAILURE_STAYS.test(sentence.text) || makesException(statement)) return 'standing';
  return FAILED.test(text) ? 'past' : 'present';
}
