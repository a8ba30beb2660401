import type { CouncilRequest } from '../../core/magi/request.js';
import type { CouncilResult } from '../../core/magi/result.js';
import { reopenCouncil, requestCouncil } from '../../services/magi/convene.js';
import { type Following, followSitting } from '../../services/magi/follow.js';
import { type CouncilSummary, councilSummaries, latestResult } from '../../services/magi/stored.js';
import { lastSitting } from '../../store/councils.js';
import { loadContext } from '../context.js';

export type { CouncilOutcome, Stance, UnitName } from '../../core/magi/council.js';
export type { UnitView } from '../../core/magi/minutes.js';
export { councilReport } from '../../core/magi/report.js';
export type { CallProgress } from '../../services/magi/progress.js';
export type { CouncilRequest, CouncilResult, CouncilSummary };

export interface CouncilOptions extends Following {
  /** A folder of the project. Default: the current one. */
  cwd?: string;
}

/**
 * Convenes MAGI and waits for its result. Without a quorum the outcome is `failed`, and `absent` has each unit's error.
 * The same `id` waits for that council, or gives its stored result.
 */
export async function magi(
  request: string | CouncilRequest,
  options: CouncilOptions & { id?: string } = {},
): Promise<CouncilResult> {
  const { project, settings } = loadContext(options.cwd);
  const id = requestCouncil(project, settings, typeof request === 'string' ? { topic: request } : request, options.id);
  return followSitting(project, settings, lastSitting(project, id), options);
}

/** Reopens a council with new information. With none, it waits for the council, or tries a failed one again. */
export async function resumeMagi(
  id: string,
  information: string = '',
  options: CouncilOptions = {},
): Promise<CouncilResult> {
  const { project, settings } = loadContext(options.cwd);
  return followSitting(project, settings, reopenCouncil(project, settings, id, information), options);
}

/** The project's councils, oldest first. */
export function listCouncils({ cwd }: Pick<CouncilOptions, 'cwd'> = {}): CouncilSummary[] {
  return councilSummaries(loadContext(cwd).project);
}

/** A stored council's latest result, or undefined while it is sitting. */
export function showCouncil(id: string, { cwd }: Pick<CouncilOptions, 'cwd'> = {}): CouncilResult | undefined {
  return latestResult(loadContext(cwd).project, id);
}
