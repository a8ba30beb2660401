import type { Decision } from '../../core/gate/decision.js';
import { gateMessages } from '../../core/messages/gate.js';
import { decisionFiles, readCrossCheck } from '../../store/decisions.js';
import { countDisagreement, endDisagreements } from '../../store/disagreements.js';
import type { Project } from '../../store/project.js';
import { readAnswer } from '../../store/questions.js';
import { type Incident, learn } from '../learning/learn.js';

const PROMOTED_AFTER = 3;

type Options = Parameters<typeof learn>[3];

/** Counts a verdict against its pattern. An agreement ends a run of disagreements; an error leaves it as it is. */
export async function promoteIfRepeated(project: Project, decision: Decision, options?: Options): Promise<void> {
  const { id, pattern, summary, settings } = decision;
  const { verdict } = readCrossCheck(project, decision);
  if (verdict === 'agreed') endDisagreements(project, pattern);
  if (verdict !== 'split' || countDisagreement(project, pattern, id, PROMOTED_AFTER) < PROMOTED_AFTER) return;
  const failure = gateMessages[settings.language].lesson.repeated(pattern, summary);
  await learn(project, settings, { ...incidentOf(project, decision, 'promotion'), failure }, options);
}

/** Learns from a decision that was given up after a checker disagreed, by the person or for its alternative. */
export async function learnIfWithdrawn(project: Project, decision: Decision, options?: Options): Promise<void> {
  const replaced = decisionFiles(project, decision.id).outcome.read()?.course === 'alternative';
  const withdrawn = replaced || readAnswer(project, decision.id)?.choice === 2;
  if (!withdrawn || readCrossCheck(project, decision).verdict !== 'split') return;
  await learn(project, decision.settings, incidentOf(project, decision, 'withdrawn'), options);
}

function incidentOf(project: Project, decision: Decision, kind: Incident['kind']): Incident {
  const say = gateMessages[decision.settings.language];
  const { objection } = readCrossCheck(project, decision);
  const alternative = objection?.alternative && say.alternative(objection.alternative);
  return {
    key: `${kind}-${decision.id}`,
    kind,
    failure: [decision.summary, objection?.reason].filter(Boolean).join(' — '),
    cause: 'disagreement',
    restored: [kind === 'withdrawn' ? say.lesson.notRun : say.log.courses.ask, alternative].filter(Boolean).join(' / '),
    task: decision.task,
    calls: decision.calls,
  };
}
