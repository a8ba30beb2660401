import type { Decision } from '../../core/gate/decision.js';
import { checkLines } from '../../core/gate/decision-text.js';
import { gateMessages } from '../../core/messages/gate.js';
import { clipMiddle } from '../../core/text.js';
import { decisionFiles, readCrossCheck } from '../../store/decisions.js';
import type { Project } from '../../store/project.js';
import { readAnswer } from '../../store/questions.js';
import { canConvene, requestCouncil } from '../magi/convene.js';
import { councilVerdict } from '../magi/stored.js';
import { safeLine } from './proposal.js';

const TOPIC_LIMIT = 3000;
const CALLS_LIMIT = 20_000;

/** Stores the request for a council on a split, under the decision's id, unless it can no longer help. */
export function requestCouncilOn(project: Project, decision: Decision): boolean {
  const { id, summary, stake, reason, task, calls, settings } = decision;
  const check = readCrossCheck(project, decision);
  const replaced = decisionFiles(project, id).outcome.read()?.course === 'alternative';
  if (replaced || readAnswer(project, id) || !canConvene(settings)) {
    decisionFiles(project, id).council.create('');
    return false;
  }
  const say = gateMessages[settings.language];
  const context = [task, stake, reason && say.agentsReason(reason), ...checkLines(decision, check)];
  const exact = calls.length > 0 ? clipMiddle(JSON.stringify(calls), CALLS_LIMIT) : '';
  const topic = say.askWords(safeLine(summary, TOPIC_LIMIT));
  requestCouncil(project, settings, { topic, type: 'decision', context: [...context, exact] }, id);
  return true;
}

/** Puts the council's verdict into a line. One that gave none is said to have given none. */
export function noteCouncil(project: Project, { id, settings }: Decision): void {
  const say = gateMessages[settings.language];
  decisionFiles(project, id).council.create(safeLine(councilVerdict(project, id) ?? say.councilFailed));
}
