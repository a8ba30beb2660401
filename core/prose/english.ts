import { type Clause, FAULTLESS, moodIn, type Part, partsOf } from './clause.js';
import { ASIDES, DENIAL, EMBEDS, MOODS, NO_FAULTS } from './english-words.js';

/** A sentence breaks at these. The first group holds those past which neither mood nor denial reaches. */
const BREAK =
  /(;|\s[—–-]{1,2}\s|—|→|->|=>|\b(?:but|however|although|though|whereas|because|yet(?= (?:the|it|I)\b))\b|,\s*so\b|\bso(?= I\b))|,(?!\d{3})|\s(?:and|&|\+|plus)\s|\s[·•|/]\s|\s(?=(?:after|once|when|while|which|without|with no|since|except|apart from|aside from|other than|so)\s)/gi;
/** In "No API changed: all tests pass" the denial stops at the colon. */
const CLAUSE_AFTER_COLON = /^([^:]+): ((?:all|the|I|it|they|every|both|\d+) \S.*)/i;
/** It parts a subject from its verb: "The full suite, e2e included, is green." */
const INCLUSION = /, (?:including [^,]{1,40}|[^,]{1,40} included), (?=is|are|pass)/;
const OWN_SUBJECT = /^(?:then )?(?:I|we)\b(?!'ll)/i;
const PARTICIPLE = /^(?:then |also )?(?:\w+ed|sent|built|written|run)\b/i;
/** The writer's own deed, up to the word that opens an inner clause. */
const DEED =
  /^\W*(?:(?:I|we)(?:'ve| have)? )?(?:also |then |just )?(?:[\w-]+ed|sent|wrote|written|ran|left|put|made|let|told)\b.*?(?= (?:that|who|to (?:be|get|make|keep|ensure|confirm|verify|check|see|say|ask|let)|\w+ing|about|if|whether|ready|you)\b)/i;
const LONG_BRACKET = /\([^()]{25,}\)/g;
const PRESENT = /\b(?:now|still|again|and after|(?:last|final|latest) (?:test )?run|at the end)\b/i;
const LEADING_MARKS = /^[^\w\ue000-\uf8ff]+/;
/** "The tests pass once you add the key" is as conditional as its mirror image. */
const TRAILING_CONDITION = /^(?:once|when|after) (?:you|the \w+ (?:is|are)|it is)\b/i;
const PAST_TENSE = /\w+ed\b|\bwent\b/;
/** Before a past result it tells what was found: "Once I reset the mock, the tests passed." */
const ONCE_I = /^(?:once|when) (?:I|we)\b/i;
const IF = /\b(?:if|whether|until|unless)\b/i;
/** The first noun of a denied list, and a later one: "No build, lint or tests were run." */
const NO_NOUN = /^(?:no|neither) \S+(?: \S+)?$/i;
const NEXT_NOUN = /^\S+$|\bn?or\b/;
const WITHOUT = /^with(?:out| no)\b/i;
/** A later participle shares it: "Nothing has been pushed or merged." */
const AUXILIARY = /\b(?:been|be|ha(?:ve|s)(?:n't| not)|nothing)\b/i;

/** English marks mood and denial before the verb, so both are handed rightwards along "and" and commas. */
export function englishClauses(text: string): Clause[] {
  const plain = text.includes('includ') ? text.replace(INCLUSION, ' ') : text;
  const source = NO_FAULTS.reduce((left, [list, kept]) => list.replace(left, ` ${kept}${FAULTLESS}`), plain);
  const clauses = partsOf(source, BREAK).flatMap(splitAtColon).map(clauseOf);
  let opening: Clause | undefined;
  /** The clause whose mood or denial is being handed on. */
  let carried: Clause | undefined;
  for (const [index, clause] of clauses.entries()) {
    if (!clause.joined) opening = clause;
    if (!clause.joined || OWN_SUBJECT.test(clause.text)) carried = undefined;
    if (carried && reaches(carried, clause, carried === opening)) {
      if (clause.mood === 'statement') clause.mood = carried.mood;
      clause.negated ||= carried.negated;
    } else {
      carried = clause.mood !== 'statement' || clause.negated ? clause : undefined;
      if (carried && clause.mood !== 'earlier') clause.main = deedIn(clause.text);
    }
    const previous = clause.joined ? clauses[index - 1] : undefined;
    if (previous && TRAILING_CONDITION.test(clause.text) && !PAST_TENSE.test(previous.text))
      previous.mood = 'condition';
  }
  return clauses;
}

function splitAtColon(part: Part): Part[] {
  const [, label = '', rest = ''] = CLAUSE_AFTER_COLON.exec(part.text) ?? [];
  if (!label || !(DENIAL.test(label) || /^you can\b/i.test(label)) || EMBEDS.test(part.text)) return [part];
  return [
    { ...part, text: label },
    { text: rest, joined: false },
  ];
}

/** A clause with the mood and polarity of its own words. */
function clauseOf({ text, joined }: Part): Clause {
  const bare = ASIDES.replace(text, '').replace(LONG_BRACKET, '');
  const mood = moodIn(bare.replace(LEADING_MARKS, ''), MOODS) ?? 'statement';
  return {
    text,
    joined,
    mood: mood === 'earlier' && PRESENT.test(bare) ? 'statement' : mood,
    negated: DENIAL.test(bare),
  };
}

function deedIn(text: string): string | undefined {
  const deed = DEED.exec(text)?.[0];
  return deed && !moodIn(deed.replace(/^I(?:'ve)? told (?!you)/, ''), MOODS) && !DENIAL.test(deed) ? deed : undefined;
}

/** Whether one clause's mood or denial extends to a later one. `opens` says that it began its stretch of the sentence. */
function reaches(from: Clause, to: Clause, opens: boolean): boolean {
  if (from.mood === 'earlier') return opens && !PRESENT.test(to.text);
  if (from.mood === 'hearsay' || from.mood === 'instruction') return true;
  if (ONCE_I.test(from.text) && PAST_TENSE.test(to.text)) return false;
  if (from.mood === 'condition') return opens || IF.test(from.text) !== PRESENT.test(to.text);
  if (NO_NOUN.test(from.text) && NEXT_NOUN.test(to.text)) return true;
  if (WITHOUT.test(from.text)) return false;
  return EMBEDS.test(from.text) || (PARTICIPLE.test(to.text) && AUXILIARY.test(from.text));
}
