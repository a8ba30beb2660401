import { gateMessages } from '../../core/messages/gate.js';
import { readDecision } from '../../store/decisions.js';
import { passOnAnswer } from '../gate/answered.js';
import type { AnswerHandler } from './handler.js';

/** A decision in words, or an action that had gone ahead before its checker disagreed. */
export const onDecisionAnswer: AnswerHandler = async (project, settings, { subject, choice }) => {
  const decision = readDecision(project, subject);
  const { toAgent } = gateMessages[decision.settings.language];
  await passOnAnswer(project, decision, (choice === 1 ? toAgent.goAhead : toAgent.withdrawn)(decision.summary));
  const say = gateMessages[settings.language];
  if (choice === 1) return { message: say.kept };
  return { message: decision.action ? `${say.withdrawn} ${say.undoWith(decision.action)}` : say.withdrawn };
};
