import { turnMessages } from '../../core/messages/turn.js';
import { readTurn } from '../../store/turns.js';
import { rollBackTurn } from '../turn/roll-back.js';
import type { AnswerHandler } from './handler.js';

export const onRepairAnswer: AnswerHandler = async (project, settings, { choice, subject }) => {
  const say = turnMessages[settings.language];
  if (choice === 1) return { message: say.kept };
  const outcome = await rollBackTurn(project, readTurn(project, subject));
  return { message: say.rolledBack[outcome], partial: outcome === 'partial' };
};
