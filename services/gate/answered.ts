import type { Decision } from '../../core/gate/decision.js';
import type { Project } from '../../store/project.js';
import { leaveMessage } from '../../store/sessions.js';
import { learnIfWithdrawn } from './lessons.js';
import { logDecision } from './settle.js';

/** Tells the waiting conversation of the person's answer, logs it, and learns from it. No engine or model is needed. */
export async function passOnAnswer(project: Project, decision: Decision, message: string): Promise<void> {
  if (decision.session) leaveMessage(project, decision.session, decision.id, message);
  logDecision(project, decision);
  await learnIfWithdrawn(project, decision, { useModel: false });
}
