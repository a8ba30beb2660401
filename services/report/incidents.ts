import type { HeldAction, Recovery } from '../../core/report/facts.js';
import { incidentIds, readHeldAction, readRecovery } from '../../store/incidents.js';
import type { Project } from '../../store/project.js';
import { isWithin, type Period, type Tolerant } from './period.js';

/** What the gate held in the period, newest first. */
export function readHeld(project: Project, period: Period, tolerant: Tolerant): HeldAction[] {
  // An id starts with its local day, so older decisions are never opened.
  const ids = incidentIds(project, 'decisions').filter((id) => id >= period.first.replaceAll('-', ''));
  return newestFirst(
    period,
    ids.map((id) => tolerant(() => readHeldAction(project, id))),
  );
}

/** The undos and redos of the period that had something to do, newest first. */
export function readRecoveries(project: Project, period: Period, tolerant: Tolerant): Recovery[] {
  const ids = incidentIds(project, 'recoveries');
  return newestFirst(
    period,
    ids.map((id) => tolerant(() => readRecovery(project, id))),
  );
}

function newestFirst<Incident extends { at: string }>(period: Period, all: (Incident | undefined)[]): Incident[] {
  return all
    .flatMap((each) => (each && isWithin(period, each.at) ? each : []))
    .sort((a, b) => b.at.localeCompare(a.at));
}
