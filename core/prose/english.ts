import { type Clause, FAULTLESS, type Mood, moodIn } from './clause.js';

const FAULT =
  '(?:errors?|failures?|fails?|failed|failing|warnings?|issues?|problems?|violations?|offen[cs]es|complaints?|regressions?|findings|diagnostics|a hitch)';
const NO_FAULTS = new RegExp(
  `\\b(?:no(?! longer)|zero|(?<![\\d.])0|without|not a single|free of|none|nothing) ((?:(?!tests? (?:ran|were))[\\w\\ue000-\\ue0ff/-]+ ){0,3}?)${FAULT}(?: (?:or|and) ${FAULT})?\\b` +
    `|\\b${FAULT} ?[:=] ?(?:0|none)\\b(?![.]\\d)|\\b(?:error|warning)-free\\b|(?:doesn't|does not) complain|has nothing to (?:say|report)|c[ao]mes? back empty|\\b(?:errors|warnings|violations|offenses) (?:are|have been|were) (?:now |all )*(?:gone|resolved|fixed|cleared)|\\bno longer (?:fails?|failing|complains?)\\b` +
    `|\\b(?:reports?|reported|finds?|found|flags?|flagged) nothing\\b|(?:n't|\\bnot) (?:report|find|show|flag|produce) any ${FAULT}`,
  'gi',
);
/** A sentence breaks at these. The first group holds those past which neither mood nor denial reaches. */
const BREAK =
  /(;|\s[—–-]{1,2}\s|—|→|->|=>|\b(?:but|however|although|though|whereas|because|yet(?= (?:the|it|I)\b))\b|,\s*so\b|\bso(?= I\b))|,(?!\d{3})|\s(?:and|&|\+|plus)\s|\s[·•|/]\s|(?=\b(?:after|once|when|while|which|without|with no|since|except|apart from|aside from|other than|so)\s)/gi;
const DENIAL =
  /n't\b|\b(?:not(?! only)|never|cannot|unable|without|neither|nor|nothing|none|nobody|no|failed to|yet to|instead of|rather than|un(?:tested|verified|confirmed|committed|pushed|checked))\b/i;
const COMMAND_VERB =
  'run|re-?run|make sure|ensure|check|verify|confirm|try|use|see|let me know|tell me|remember|wait|keep|get|make|fix|add|open|merge|review|execute|start|restart|set|go|do|expect|look|watch|update|create|write|send|double-check';
const MOODS: readonly (readonly [Mood, RegExp])[] = [
  [
    'condition',
    /\b(?:if|unless|until|whether|provided that|assuming|as long as|as soon as|in case|whenever|only (?:when|after|once)|so that|in order)\b|^(?:only )?(?:once(?! (?:more|again))|when)\b(?! (?:I|we) (?:\w+ed|ran|reran|had|did|made|built)\b)|^even (?:with|when)\b|^after you\b|^(?:after|before) (?:the |all |your? |it |that )?\w* ?(?:pass(?:es)?|succeeds?|is|are)\b/i,
  ],
  [
    'hearsay',
    /\b(?:according to|says?|said|claim(?:s|ed|ing)?|states|stated|writes|mention(?:s|ed)|told|reportedly|(?:wrong|mistake|incorrect|premature)\w* .{0,20}(?:report|say)\w*|I (?:reported|wrote) that|supposedly|per (?:the|your)|(?:author|user|agent|teammate|colleague|reviewer|you) (?:\w+ )?(?:reports?|reported|wrote|noted?|confirmed|ran)|on your (?:machine|side|end)|(?:README|docs?|notes?|description|comment|message|badge|changelog|ticket|issue) (?:shows?|reads|lists|notes|indicates|reports))\b|^(?:you|someone|somebody)\b(?! (?:asked|can now|now have))/i,
  ],
  [
    'guess',
    /\b(?:should|would|could(?!n't| not)|may|might|ought|probably|likely|presumably|hopefully|perhaps|maybe|expect(?:s|ing)?|(?<!as )expected to|supposed to|believe|think|assume|suspect|guess|hope|seems?|appears? to|in theory|unsure|unclear|usually|normally|typically|sometimes|intermittently)\b|'d\b/i,
  ],
  [
    'plan',
    /\b(?:will|won't|shall|going to|about to|plan(?:ning)? to|intend|let me|let's|needs?|must|ha(?:ve|s) to|wants?|ready (?:to|for)|waiting|pending|require[sd]?|goal|aim|trying to|tried to|attempt(?:ed|ing) to|to be|to (?:get|make|keep|ensure|confirm|verify|check|see)|(?:I|we|you) can(?! confirm|'t)|can be|being|in progress|still running|todo)\b|'ll\b|^next\b(?!\.js| build| lint)/i,
  ],
  [
    'instruction',
    new RegExp(
      `\\bplease\\b|^(?:(?:then|now|just|first|finally|also) )*(?:(?:${COMMAND_VERB})\\b(?![:-]| (?:verified|confirmed|committed|pushed|deployed)\\b|(?<=go|make) (?:build|vet|tests?|check|lint)\\b.{0,12}(?:pass|succe|clean|is ))|(?:build|push|commit|deploy|install|test) (?:it|the|this|your|them|with)\\b|to \\w+\\b)`,
      'i',
    ),
  ],
  [
    'earlier',
    /\b(?:earlier|previously|originally|initially|at first|yesterday|last (?:\w+day|week|night|time|month|session|turn)|(?:previous|prior|first|initial) (?:run|session|turn|attempt)|used to|beforehand|ago|baseline|at the (?:start|time)|(?:before|prior to) (?:my|the|this|that|these|I|any|making|editing|chang\w+|starting)|(?:was|were) (?:already )?(?:passing|green|failing|red|broken))\b|^before\b/i,
  ],
];
/** Whatever is joined on to a clause with one of these is still inside it. */
const EMBEDS =
  /\b(?:that|whether|if|unless|until|once|sure|ensure|verif\w+|confirm\w*|check(?:ed)?|guarantee|know|tell|say|claim) \S/i;
const OWN_SUBJECT = /^(?:then )?(?:I|we)\b(?!'ll)/i;
const PARTICIPLE = /^(?:then |also )?(?:\w+ed|sent|built|written|run)\b/i;
const PRESENT = /\b(?:now|still|again|and after)\b/i;

/** English marks mood and denial before the verb, so both are handed rightwards along "and" and commas. */
export function englishClauses(text: string): Clause[] {
  const source = text.replace(NO_FAULTS, (_, between?: string) => ` ${between ?? ''}${FAULTLESS}`);
  const clauses: Clause[] = [];
  let opening: Clause | undefined;
  let carried: Clause | undefined;
  for (const { text: part, joined } of split(source)) {
    // "the previously failing test" and an aside in brackets say nothing of the clause's own mood.
    const bare = part.replace(/\b(?:previously|originally)[ -]\w+(?:ing|ed|en)\b(?= \w)|\([^()]{25,}\)/gi, '');
    const own = moodIn(bare.replace(/^[^\p{L}\d\ue000-\uf8ff]+/u, ''), MOODS);
    const mood = own === 'earlier' && PRESENT.test(bare) ? undefined : own;
    const clause: Clause = { text: part, mood: mood ?? 'statement', negated: DENIAL.test(bare), joined };
    if (!joined || OWN_SUBJECT.test(part)) carried = undefined;
    if (!joined || !opening) opening = clause;
    if (carried && reaches(carried, clause, carried === opening)) {
      if (!mood) clause.mood = carried.mood;
      clause.negated ||= carried.negated;
    } else carried = undefined;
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

function reaches(from: Clause, to: Clause, opens: boolean): boolean {
  if (from.mood === 'earlier') return opens && !PRESENT.test(to.text);
  if (from.mood === 'hearsay') return true;
  if (from.mood === 'condition')
    return opens || /\b(?:if|whether|until|unless)\b/i.test(from.text) !== PRESENT.test(to.text);
  if (from.mood === 'instruction') return true;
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
    parts.push({ text: part, joined });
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
