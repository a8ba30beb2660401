import { magiMessages } from '../messages/magi.js';
import { oneLine } from '../text.js';
import type { CouncilResult } from './result.js';

const GIST_LIMIT = 240;

/** The resolution and its gist in one line, to go with a question to a person. */
export function verdictLine(result: CouncilResult): string {
  const say = magiMessages[result.language];
  const { id, outcome, dissent, absent, synthesis, decidingConditions } = result;
  const names = (units: { name: string }[]): string => units.map(({ name }) => name).join(', ');
  const facts = [
    resolutionOf(result),
    outcome !== 'split' && dissent.length > 0 && say.dissenting(names(dissent)),
    absent.length > 0 && `${say.absent}: ${names(absent)}`,
  ];
  const gist = synthesis?.conclusion || decidingConditions[0];
  const line = `MAGI: ${facts.filter(Boolean).join('; ')}${gist ? ` — ${oneLine(gist, GIST_LIMIT)}` : ''}`;
  return `${line} (jarvis magi --show ${id})`;
}

/** `Approved (2-1)`. */
export function resolutionOf({ language, outcome, tally }: CouncilResult): string {
  return `${magiMessages[language].outcomes[outcome]}${tally && ` (${tally})`}`;
}

/** Each absent unit's error. */
export function failureLine({ language, absent }: CouncilResult): string {
  return [magiMessages[language].noQuorum, ...absent.map(({ name, reason }) => `${name}: ${reason}`)].join('\n');
}

/** For the Temporal UI, which anyone may read: how each unit voted and where the report is, with no word of it. */
export function votesLine({ id, outcome, tally, units, absent }: CouncilResult): string {
  const seats = [
    ...units.map(({ name, stance, confidence }) => `${name} ${stance} ${confidence}%`),
    ...absent.map(({ name }) => `${name} absent`),
  ];
  return [`${outcome} ${tally}`.trim(), ...seats, `report: jarvis magi --show ${id}`].join('; ');
}
