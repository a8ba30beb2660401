import type * as z from 'zod';
import { comparisonSchema, framingSchema, synthesisSchema } from '../../core/magi/answers.js';
import type { ChairTask } from '../../core/magi/council.js';
import type { Minutes } from '../../core/magi/minutes.js';
import { comparisonPaper, framingPaper, inquiryPaper, synthesisPaper } from '../../core/magi/papers.js';
import { directAnswer, factToCheck, hasQuorum, needsFraming, ruleOnRebuttal } from '../../core/magi/rules.js';
import { readMinutes } from '../../store/councils.js';
import { shippedPrompt } from '../models/prompt-file.js';
import { askOnce, type Session } from './ask.js';

interface Task {
  /** The system prompt's file under prompts/. */
  prompt: string;
  paper(minutes: Minutes): string;
  schema: z.ZodType;
  isDue(minutes: Minutes): boolean;
  mayResearch?(minutes: Minutes): boolean;
}

const TASKS: Record<ChairTask, Task> = {
  framing: {
    prompt: 'magi/framing',
    paper: framingPaper,
    schema: framingSchema,
    isDue: needsFraming,
    mayResearch: ({ council }) => council.request.allowDirect,
  },
  comparison: {
    prompt: 'magi/comparison',
    paper: comparisonPaper,
    schema: comparisonSchema,
    isDue: (minutes) => ruleOnRebuttal(minutes) === 'compare',
  },
  synthesis: { prompt: 'magi/chair', paper: synthesisPaper, schema: synthesisSchema, isDue: hasQuorum },
  inquiry: {
    prompt: 'magi/chair',
    paper: inquiryPaper,
    schema: synthesisSchema,
    isDue: (minutes) => factToCheck(minutes) !== undefined,
    mayResearch: () => true,
  },
};

/** Settles the brief. Says whether the units are needed, as they are unless the topic was answered directly. */
export async function frameTopic(session: Session): Promise<boolean> {
  return !directAnswer(await perform(session, 'framing'));
}

export async function needsRebuttal(session: Session): Promise<boolean> {
  return ruleOnRebuttal(await perform(session, 'comparison')) === 'hold';
}

/** Says whether a disputed fact calls for the further inquiry. */
export async function synthesise(session: Session): Promise<boolean> {
  return factToCheck(await perform(session, 'synthesis')) !== undefined;
}

export async function inquire(session: Session): Promise<void> {
  await perform(session, 'inquiry');
}

/** Asks the chair, if the rules call for it, and returns the minutes as they then stand. */
async function perform(session: Session, name: ChairTask): Promise<Minutes> {
  const { prompt, paper, schema, isDue, mayResearch } = TASKS[name];
  const minutes = readMinutes(session.project, session.ref);
  if (!isDue(minutes)) return minutes;
  const reply = await askOnce(session, `${name}.chair`, {
    system: shippedPrompt(prompt, minutes.council.language),
    prompt: paper(minutes),
    schema,
    research: mayResearch?.(minutes) ?? false,
  });
  return { ...minutes, current: { ...minutes.current, [name]: reply } };
}
