import { type Clause, FAULTLESS, moodIn } from './clause.js';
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

/** English marks mood and denial before the verb, so both are handed rightwards along "and" and commas. */
export function englishClauses(text: string): Clause[] {
  const plain = text.includes('includ') ? text.replace(INCLUSION, ' ') : text;
  const source = NO_FAULTS.reduce((left, [list, kept]) => list.replace(left, ` ${kept}${FAULTLESS}`), plain);
  const clauses: Clause[] = [];
  let opening: Clause | undefined;
  let carried: Clause | undefined;
  for (const { text: part, joined } of split(source)) {
    const bare = ASIDES.replace(part, '').replace(LONG_BRACKET, '');
    const own = moodIn(bare.replace(/^[^\w\ue000-\uf8ff]+/, ''), MOODS);
    const mood = own === 'earlier' && PRESENT.test(bare) ? undefined : own;
    const clause: Clause = { text: part, mood: mood ?? 'statement', negated: DENIAL.test(bare), joined };
    if (!joined || OWN_SUBJECT.test(part)) carried = undefined;
    if (!joined || !opening) opening = clause;
    if (carried && reaches(carried, clause, carried === opening)) {
      if (!mood) clause.mood = carried.mood;
      clause.negated ||= carried.negated;
    } else carried = undefined;
    if (!carried && (mood ? mood !== 'earlier' : clause.negated)) clause.main = deedIn(part);
    if (!carried && (clause.mood !== 'statement' || clause.negated)) carried = clause;
    // "The tests pass once you add the key" is as conditional as its mirror image.
    const previous = clauses.at(-1);
    if (previous && joined && /^(?:once|when|after) (?:you|the \w+ (?:is|are)|it is)\b/i.test(part)) {
      if (!/\b\w+ed\b/.test(previous.text)) previous.mood = 'condition';
    }
    clauses.push(clause);
  }
  return clauses;
}

function deedIn(text: string): string | undefined {
  const deed = DEED.exec(text)?.[0];
  return deed && !moodIn(deed.replace(/^I(?:'ve)? told (?!you)/, ''), MOODS) && !DENIAL.test(deed) ? deed : undefined;
}

function reaches(from: Clause, to: Clause, opens: boolean): boolean {
  if (from.mood === 'earlier') return opens && !PRESENT.test(to.text);
  if (from.mood === 'hearsay') return true;
  // A past result tells what was found: "Once I reset the mock, the tests passed."
  if (/^(?:once|when) (?:I|we)\b/i.test(from.text) && /\w+ed\b|\bwent\b/.test(to.text)) return false;
  if (from.mood === 'condition')
    return opens || /\b(?:if|whether|until|unless)\b/i.test(from.text) !== PRESENT.test(to.text);
  if (from.mood === 'instruction') return true;
  // "No build, lint or tests were run."
  if (/^(?:no|neither) \S+(?: \S+)?$/i.test(from.text) && /^\S+$|\bn?or\b/.test(to.text)) return true;
  if (/^with(?:out| no)\b/i.test(from.text)) return false;
  return (
    EMBEDS.test(from.text) ||
    (PARTICIPLE.test(to.text) && /\b(?:been|be|ha(?:ve|s)(?:n't| not)|nothing)\b/i.test(from.text))
  );
}

function split(text: string): { text: string; joined: boolean }[] {
  const parts: { text: string; joined: boolean }[] = [];
  let start = 0;
  let joined = false;
  const take = (end: number): void => {
    const part = text.slice(start, end).trim();
    if (!part) return;
    const [, label = '', rest = ''] = CLAUSE_AFTER_COLON.exec(part) ?? [];
    if (label && (DENIAL.test(label) || /^you can\b/i.test(label)) && !EMBEDS.test(part))
      parts.push({ text: label, joined }, { text: rest, joined: false });
    else parts.push({ text: part, joined });
    joined = true;
  };
  for (const match of text.matchAll(BREAK)) {
    take(match.index);
    if (match[1]) joined = false;
    start = match.index + match[0].length;
  }
  take(text.length);
  return parts;
}
