import { dirname } from 'node:path';
import type { Decision } from '../../core/gate/decision.js';
import type { Plan } from '../../core/recovery/plan.js';
import type { HeldAction, Recovery } from '../../core/report/facts.js';
import { decisionFiles, readCrossCheck } from '../../store/decisions.js';
import { listFolder } from '../../store/files.js';
import type { Project } from '../../store/project.js';
import { isExpired, readAnswer, readQuestion } from '../../store/questions.js';
import { recentPlans, recoveryFiles } from '../../store/recoveries.js';
import { isWithin, type Period, type Tolerant } from './period.js';

/** What the gate held in the period, newest first. */
export function readHeld(project: Project, period: Period, tolerant: Tolerant): HeldAction[] {
  // An id starts with its local day, so older decisions are never opened.
  const ids = listFolder(dirname(decisionFiles(project, 'any').folder)).filter(
    (id) => id >= period.first.replaceAll('-', ''),
  );
  const read = (id: string): HeldAction | undefined => {
    const decision = decisionFiles(project, id).decision.read();
    if (!decision || !isWithin(period, decision.at)) return undefined;
    const { at, turn, summary, stake } = decision;
    const { objection, opinions } = readCrossCheck(project, decision);
    const checked = opinions.some(({ verdict }) => verdict !== 'error');
    return { at, turn, summary, stake, objection: objection?.reason, checked, fate: fateOf(project, decision) };
  };
  return ids.flatMap((id) => tolerant(() => read(id)) ?? []).sort((a, b) => b.at.localeCompare(a.at));
}

/** The undos and redos of the period that had something to do, newest first. */
export function readRecoveries(project: Project, period: Period, tolerant: Tolerant): Recovery[] {
  const recoveries: Recovery[] = [];
  tolerant(() => {
    for (const plan of recentPlans(project)) {
      if (plan.createdAt < Date.parse(`${period.first}T00:00`)) break;
      const recovery = isWithin(period, plan.createdAt) && tolerant(() => recoveryOf(project, plan));
      if (recovery) recoveries.push(recovery);
    }
  });
  return recoveries;
}

function fateOf(project: Project, { id }: Decision): HeldAction['fate'] {
  const choice = readAnswer(project, id)?.choice;
  if (choice) return choice === 1 ? 'approved' : 'refused';
  const question = readQuestion(project, id);
  if (question && !isExpired(question)) return 'waiting';
  const course = decisionFiles(project, id).outcome.read()?.course;
  return course === 'proceed' ? 'proceeded' : course === 'alternative' ? 'redirected' : 'unanswered';
}

function recoveryOf(project: Project, { id, createdAt, deeds, redoes, said }: Plan): Recovery | undefined {
  const {
    outcome = 'unfinished',
    restored = [],
    conflicts = [],
    notCovered = [],
  } = recoveryFiles(project, id).result.read() ?? {};
  if (outcome === 'nothing') return undefined;
  return {
    at: new Date(createdAt).toISOString(),
    turns: [...new Set(deeds.flatMap(({ turn }) => turn ?? []))],
    outcome: redoes !== undefined && outcome !== 'unfinished' ? 'redone' : outcome,
    restored,
    left: [...conflicts, ...notCovered],
    said,
  };
}
