import { turnMessages } from '../../core/messages/turn.js';
import { reportText } from '../../core/recovery/report.js';
import { readTurn } from '../../store/turns.js';
import { rollBackTurn } from '../turn/roll-back.js';
import type { AnswerHandler } from './handler.js';

export const onRepairAnswer: AnswerHandler = async (project, settings, { choice, subject }) => {
  if (choice === 1) return { message: turnMessages[settings.language].kept };
  const result = await rollBackTurn(project, readTurn(project, subject));
  return { message: reportText(result, settings.language), partial: result.outcome === 'partial' };
};
