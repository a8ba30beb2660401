import { safeField } from '../../core/learning/entry.js';
import { samplingMessages } from '../../core/messages/sampling.js';
import { readHistory, readTurn } from '../../store/turns.js';
import { learn } from '../learning/learn.js';
import { missRate, missRateText } from '../sampling/miss-rate.js';
import type { AnswerHandler } from './handler.js';

const TASK_LIMIT = 200;

/** A "no" becomes a lesson for the auditor. The work itself is left alone. */
export const onSampleAnswer: AnswerHandler = async (project, settings, { choice, subject }) => {
  const say = samplingMessages[settings.language];
  const measured = missRateText(missRate(project), settings.language);
  if (choice === 1) return { message: `${say.confirmed}\n${measured}` };
  const turn = readTurn(project, subject);
  const audit = readHistory(project, turn).audits.at(-1);
  const grounds = audit && 'rulings' in audit ? audit.rulings.map((ruling) => ruling.grounds) : [];
  const { number, lesson } = await learn(project, settings, {
    key: `blind-spot-${project.key}-${turn.id}`,
    kind: 'blind-spot',
    failure: say.failure(turn.id, safeField(turn.task, TASK_LIMIT), grounds.join(' / ')),
    cause: 'misjudgement',
    restored: say.restored,
    task: turn.task,
  });
  return { message: `${say.learned(number, lesson)}\n${measured}` };
};
