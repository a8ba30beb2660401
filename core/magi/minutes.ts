import type { Language } from '../language.js';
import type { Usage } from '../model.js';
import type { ChairAnswer, Comparison, Framing, Opinion, Rebuttal } from './answers.js';
import { NAMES, type TopicType, UNITS, type Unit, type UnitName, type Vote } from './council.js';
import type { CheckedRequest } from './request.js';
import { topicType } from './topic.js';

/** What is fixed when a council is convened. */
export interface Council {
  version: 1;
  id: string;
  convenedAt: string;
  language: Language;
  request: CheckedRequest & { web: boolean };
  personas: Record<Unit, string>;
}

/** How one call ended. */
export type Reply<Value> = { ok: true; value: Value; model: string; usage: Usage } | { ok: false; reason: string };

/** The calls of one sitting that have ended. The first sitting answers the brief; each reopening is another. */
export interface SittingMinutes {
  /** What the council was reopened with. */
  information: string;
  opinion: Partial<Record<Unit, Reply<Opinion>>>;
  rebuttal: Partial<Record<Unit, Reply<Rebuttal>>>;
  framing?: Reply<Framing>;
  comparison?: Reply<Comparison>;
  synthesis?: Reply<ChairAnswer>;
  inquiry?: Reply<ChairAnswer>;
}

/** Everything that has been said. Every rule of the protocol is a function of this. */
export interface Minutes {
  council: Council;
  earlier: SittingMinutes[];
  current: SittingMinutes;
}

/** Where a unit stands. */
export interface UnitView extends Vote {
  name: UnitName;
  summary: string;
  arguments: string[];
  research: string[];
  blindSpots: string[];
  conditions: string[];
  /** Its latest answer to the strongest objection, if it gave one. */
  rebuttal: string;
  model: string;
}

/** All that a unit has said, oldest first. */
interface Statements {
  name: UnitName;
  roundOne: Opinion;
  rebuttals: Rebuttal[];
}

export function answerIn<Value>(reply: Reply<Value> | undefined): Value | undefined {
  return reply?.ok ? reply.value : undefined;
}

export function sittingsOf({ earlier, current }: Minutes): SittingMinutes[] {
  return [...earlier, current];
}

/** What the council has been reopened with, oldest first. A second try at a sitting repeats its news, or has none. */
export function newsOf(minutes: Minutes): string[] {
  return sittingsOf(minutes)
    .map(({ information }) => information)
    .filter((information, index, all) => information !== '' && information !== all[index - 1]);
}

export function framingOf(minutes: Minutes): Framing | undefined {
  return answerIn(sittingsOf(minutes)[0]?.framing);
}

/** The request's word, then the wording's, then the chair's. */
export function typeOf(minutes: Minutes): TopicType {
  const { type, topic } = minutes.council.request;
  return type ?? topicType(topic) ?? framingOf(minutes)?.type ?? 'decision';
}

/** The minutes as they stood when this sitting's rebuttals began, so that a slow unit never sees a quick one's. */
export function beforeRebuttal(minutes: Minutes): Minutes {
  return { ...minutes, current: { ...minutes.current, rebuttal: {} } };
}

export function statementsOf(minutes: Minutes, unit: Unit): Statements | undefined {
  const sittings = sittingsOf(minutes);
  const [roundOne] = sittings.flatMap(({ opinion }) => answerIn(opinion[unit]) ?? []);
  const rebuttals = sittings.flatMap(({ rebuttal }) => answerIn(rebuttal[unit]) ?? []);
  return roundOne && { name: NAMES[unit], roundOne, rebuttals };
}

export function viewOf(minutes: Minutes, unit: Unit): UnitView | undefined {
  const said = statementsOf(minutes, unit);
  if (!said) return undefined;
  const replies = sittingsOf(minutes).flatMap(({ opinion, rebuttal }) => [opinion[unit], rebuttal[unit]]);
  const model = replies.flatMap((reply) => (reply?.ok ? reply.model : [])).at(-1) ?? '';
  const { stance, confidence, ...reasons } = said.roundOne;
  return said.rebuttals.reduce(updated, { name: said.name, stance, confidence, ...reasons, rebuttal: '', model });
}

/**
 * The views that count in this sitting. A unit that misses the first rebuttal keeps its independent vote, but where
 * there is new information, a view from an earlier sitting counts only once it has met that.
 */
export function presentViews(minutes: Minutes): UnitView[] {
  const { opinion, rebuttal } = minutes.current;
  const counts = (unit: Unit): boolean | undefined =>
    newsOf(minutes).length === 0 || opinion[unit]?.ok || rebuttal[unit]?.ok;
  return UNITS.filter(counts).flatMap((unit) => viewOf(minutes, unit) ?? []);
}

/** The chair's last word. What its revision leaves out stays as drafted, and it speaks for no absent unit. */
export function chairAnswer(minutes: Minutes): ChairAnswer | undefined {
  const draft = answerIn(minutes.current.synthesis);
  if (!draft) return undefined;
  const revised = Object.entries(answerIn(minutes.current.inquiry) ?? {}).filter(([, value]) => value.length > 0);
  // Only the further inquiry can have found anything.
  const answer: ChairAnswer = { ...draft, finding: '', ...Object.fromEntries(revised) };
  const present = presentViews(minutes).map(({ name }) => name);
  const disagreements = answer.disagreements.map((each) => ({
    ...each,
    positions: each.positions.filter(({ unit }) => present.includes(unit)),
  }));
  return { ...answer, disagreements };
}

/** What a rebuttal leaves out carries over, unless it argued for a stance that the unit has left. */
function updated(view: UnitView, answer: Rebuttal): UnitView {
  const kept = answer.stance === view.stance ? view : { summary: '', arguments: [], conditions: [] };
  return {
    ...view,
    stance: answer.stance,
    confidence: answer.confidence,
    rebuttal: answer.rebuttal,
    summary: answer.summary || kept.summary,
    arguments: answer.arguments.length > 0 ? answer.arguments : kept.arguments,
    conditions: answer.conditions ?? kept.conditions,
  };
}
