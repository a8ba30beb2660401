import { QUORUM, STANCES, type Stance, UNITS, type Vote } from './council.js';
import { beforeRebuttal, chairAnswer, framingOf, type Minutes, newsOf, presentViews, typeOf } from './minutes.js';
import { topicType } from './topic.js';

const SURE_ENOUGH = 70;

interface Tally {
  outcome: Stance | 'split';
  /** Votes for each stance that got any, most first: `2-1`. */
  count: string;
  unanimous: boolean;
}

/** `compare`: all else allows a skip, and the chair has yet to say whether the units contradict one another. */
type RebuttalRuling = 'hold' | 'compare' | 'agreed' | 'light';

/** A majority wins unless its confidence, added up, is no more than the lone dissenter's: that is an even match. */
export function tally(votes: Vote[]): Tally {
  const camps = STANCES.map((stance) => {
    const voters = votes.filter((vote) => vote.stance === stance);
    return { stance, size: voters.length, weight: voters.reduce((sum, vote) => sum + vote.confidence, 0) };
  })
    .filter(({ size }) => size > 0)
    .sort((a, b) => b.size - a.size);
  const [first, second] = camps;
  const wins = first && (!second || (first.size > second.size && first.weight > second.weight));
  const count = [first?.size ?? 0, second?.size ?? 0, ...camps.slice(2).map(({ size }) => size)].join('-');
  return { outcome: wins ? first.stance : 'split', count, unanimous: camps.length === 1 };
}

export function ruleOnRebuttal(minutes: Minutes): RebuttalRuling {
  const views = presentViews(beforeRebuttal(minutes));
  if (newsOf(minutes).length > 0) return 'hold';
  if (minutes.council.request.light) return 'light';
  if (views.length < UNITS.length || !tally(views).unanimous) return 'hold';
  if (views.some(({ confidence }) => confidence < SURE_ENOUGH)) return 'hold';

  // In an inquiry one stance can stand for three different answers, so the conclusions are compared as well.
  const claims = views.map(({ conditions, summary }) =>
    [...conditions.toSorted(), typeOf(minutes) === 'inquiry' ? summary : ''].join('\n').trim(),
  );
  if (new Set(claims.filter(Boolean)).size <= 1) return 'agreed';
  const { comparison } = minutes.current;
  if (!comparison) return 'compare';
  // A comparison that failed has not shown that they agree.
  return comparison.ok && comparison.value.conflicts.every(({ first, second }) => first === second) ? 'agreed' : 'hold';
}

export function hasQuorum(minutes: Minutes): boolean {
  return presentViews(minutes).length >= QUORUM;
}

export function needsFraming({ council: { request }, earlier }: Minutes): boolean {
  return earlier.length === 0 && (request.allowDirect || !(request.type ?? topicType(request.topic)));
}

/** The chair's word that no council is needed counts only if the request allowed it, and not after a reopening. */
export function directAnswer(minutes: Minutes): string | undefined {
  if (!minutes.council.request.allowDirect || minutes.earlier.length > 0) return undefined;
  return framingOf(minutes)?.directAnswer || undefined;
}

/** The question for the chair's one further inquiry: there must be units at odds over a fact, and somewhere to look. */
export function factToCheck(minutes: Minutes): string | undefined {
  const { request } = minutes.council;
  const synthesis = chairAnswer(minutes);
  const disputed = synthesis?.disagreements.some(
    ({ kind, positions }) => kind === 'fact' && new Set(positions.map(({ unit }) => unit)).size > 1,
  );
  return (disputed && (request.read || request.web) && synthesis?.toCheck) || undefined;
}
