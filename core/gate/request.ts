import type { Action, Trigger } from '../action.js';
import { JarvisError } from '../errors.js';
import type { Language } from '../language.js';
import { gateMessages } from '../messages/gate.js';
import { oneLine } from '../text.js';

export const WORDS_LIMIT = 4000;
/** More than this nobody reads before saying yes. */
const BATCH_LIMIT = 100;

export interface DecisionRequest {
  /** What is decided, in a sentence or two. With `actions` it may be left out. */
  decision?: string;
  /** Why. */
  reason?: string;
  /** The situation. Default: the task of the turn that asks. */
  context?: string;
  /** Why it is heavy. Default: `enter_exit`, which gets two checkers. */
  triggers?: Trigger[];
  /** Names this kind of decision, for counting disagreements. Default: its triggers. */
  pattern?: string;
  /** It can be taken back, so under `gate.tryAlternative` an alternative may replace it. */
  reversible?: boolean;
  /** Tool calls to put to the person as one question. After a yes, each passes the gate once. */
  actions?: Pick<Action, 'tool' | 'input'>[];
}

export interface DecisionResult {
  /** Also the id of its question, if one was asked. */
  id: string;
  /** `waiting`: a question is in the inbox; ask again after it is answered. `withdrawn`: the person said no. */
  outcome: 'proceed' | 'alternative' | 'waiting' | 'withdrawn';
  verdict: 'agreed' | 'split' | 'error' | 'late' | 'unstarted' | 'unchecked';
  /** True if the outcome is a person's answer. */
  answered: boolean;
  checkers: { verdict: 'agree' | 'disagree' | 'error'; reason: string; alternative?: string; rule?: string }[];
  /** What to do instead, if that is the outcome. */
  alternative?: string;
  /** All of the above in words. */
  message: string;
  /** Its page in the Temporal UI, if it was cross-checked and the engine is running. */
  link?: string;
}

export function checkRequest(
  { decision, reason, context, triggers, actions }: DecisionRequest,
  language: Language,
): void {
  const { input } = gateMessages[language];
  if (!actions && !decision?.trim()) throw new JarvisError(input.noDecision);
  if ([decision, reason, context].some((text) => text && text.length > WORDS_LIMIT))
    throw new JarvisError(input.tooLong(WORDS_LIMIT));
  if (actions && !(actions.length >= 1 && actions.length <= BATCH_LIMIT))
    throw new JarvisError(input.batchSize(BATCH_LIMIT));
  for (const action of actions ?? []) checkAction(action, language);
  checkTriggers(triggers, language);
}

export function checkAction(action: unknown, language: Language): void {
  const { tool, input } = Object(action) as Record<string, unknown>;
  if (typeof tool !== 'string' || !tool || typeof input !== 'object' || !input || Array.isArray(input))
    throw new JarvisError(gateMessages[language].input.notAnAction);
}

export function checkTriggers(triggers: readonly string[] | undefined, language: Language): void {
  const say = gateMessages[language];
  const known = Object.keys(say.triggers);
  const wrong = triggers?.find((name) => !known.includes(name));
  if (wrong !== undefined) throw new JarvisError(say.input.badTrigger(oneLine(String(wrong)), known.join(', ')));
}
