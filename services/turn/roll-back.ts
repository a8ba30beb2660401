import type { Turn, TurnResult } from '../../core/turn.js';
import type { Project } from '../../store/project.js';
import { rollBackWindows } from '../restore.js';
import { turnWindows } from '../windows.js';

/** Puts back everything that a turn changed, after the "roll back" answer or setting. Safe to call again after a kill. */
export async function rollBackTurn(project: Project, turn: Turn): Promise<NonNullable<TurnResult['rolledBack']>> {
  const windows = turnWindows(project, turn.id).map(({ id }) => id);
  return (await rollBackWindows(project, turn.settings.snapshots, turn.id, windows)).outcome;
}
