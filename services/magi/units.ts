import { opinionSchema, rebuttalSchema } from '../../core/magi/answers.js';
import { NAMES, type Unit } from '../../core/magi/council.js';
import { beforeRebuttal, type Minutes, sittingsOf, statementsOf } from '../../core/magi/minutes.js';
import { opinionPaper, rebuttalPaper } from '../../core/magi/papers.js';
import { readMinutes, sittingFiles } from '../../store/councils.js';
import type { Conversation } from '../models/index.js';
import { shippedPrompt } from '../models/prompt-file.js';
import { askOnce, type Session } from './ask.js';

/** Round one, in a context of the unit's own. Says whether the unit has a view, which may be from an earlier sitting. */
export async function giveOpinion(session: Session, unit: Unit): Promise<boolean> {
  const minutes = readMinutes(session.project, session.ref);
  if (statementsOf(minutes, unit)) return true;
  const question = { system: systemPrompt(minutes, unit), prompt: opinionPaper(minutes), schema: opinionSchema };
  return (await askOnce(session, `opinion.${unit}`, { ...question, research: true })).ok;
}

/** Round two, in the unit's continued context or else a rebuilt one. Says whether the unit answered. */
export async function giveRebuttal(session: Session, unit: Unit): Promise<boolean> {
  const minutes = readMinutes(session.project, session.ref);
  const common = { system: systemPrompt(minutes, unit), schema: rebuttalSchema, research: true };
  const rebuilt = { ...common, prompt: rebuttalPaper(minutes, unit, true) };
  const resume = lastConversation(session, minutes, unit);
  const reply = resume
    ? askOnce(session, `rebuttal.${unit}`, { ...common, prompt: rebuttalPaper(minutes, unit, false), resume }, rebuilt)
    : askOnce(session, `rebuttal.${unit}`, rebuilt);
  return (await reply).ok;
}

function systemPrompt({ council }: Minutes, unit: Unit): string {
  const rules = shippedPrompt('magi/unit', council.language);
  return `You are ${NAMES[unit]}, one unit of the MAGI council.\n\n${council.personas[unit]}\n\n${rules}`;
}

function lastConversation({ project, ref }: Session, minutes: Minutes, unit: Unit): Conversation | undefined {
  const answered = sittingsOf(beforeRebuttal(minutes)).flatMap((sitting, index) =>
    (['opinion', 'rebuttal'] as const)
      .filter((round) => sitting[round][unit]?.ok)
      .map((round) =>
        sittingFiles(project, { ...ref, number: index + 1 }).conversation<Conversation>(`${round}.${unit}`),
      ),
  );
  return answered.at(-1)?.read();
}
