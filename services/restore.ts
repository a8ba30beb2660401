import type { Change } from '../core/change.js';
import type { Reason } from '../core/messages/restore.js';
import type { SnapshotCaps } from '../core/settings/snapshots.js';
import type { Project } from '../store/project.js';
import { savingBlobs } from '../store/snapshots/blobs.js';
import { withSnapshots } from '../store/snapshots/layout.js';
import { parentOf } from '../store/snapshots/paths.js';
import { appendStep, readWindow, stepsSize, writeWindow } from '../store/snapshots/records.js';
import { type RestoreRecord, readRestore, writeRestore } from '../store/snapshots/restores.js';
import { applyMoves } from './restore/apply.js';
import { type PlanRequest, planRestore } from './restore/plan.js';
import { previewDiff } from './restore/preview.js';
import { turnGaps, turnSteps } from './windows/history.js';
import { observePaths } from './windows/observe.js';

export interface RestoreRequest extends PlanRequest {
  /** Names this restore. Asking again finishes it if it was cut short, and otherwise gives the same result. */
  id: string;
  dryRun?: boolean | undefined;
  /** What the caller already knows to be left out, such as a window that was not covered. */
  left?: [string, Reason][];
}

export interface RestoreResult {
  outcome: 'undone' | 'partial' | 'nothing';
  restored: string[];
  conflicts: string[];
  notCovered: string[];
  /** A code for each conflict and each path not covered. `restoreMessages` words it. */
  reasons: Record<string, Reason>;
  /** What was done, or would be. Restoring these is redo. */
  applied: Change[];
  /** After a dry run: a bounded unified diff, and the `expect` that holds the real run to what was shown. */
  preview?: { diff: string; expect: Record<string, string> };
}

/** The reasons for which a person could still get the path back. The rest were never saved, or are not ours to undo. */
const CONFLICTS: Reason[] = [
  'edited-since',
  'changed-since-preview',
  'ambiguous',
  'blocked',
  'write-failed',
  'revert-conflict',
  'other-branch',
  'git-busy',
];

/** Reverses changes, keeping what anyone did afterwards. It serves rollback, undo and redo. */
export async function restore(project: Project, caps: SnapshotCaps, request: RestoreRequest): Promise<RestoreResult> {
  return withSnapshots(project, () => {
    let record = readRestore(project, request.id);
    if (!record || request.dryRun) {
      const plan = savingBlobs(project, (save) => planRestore(project, caps, request, save));
      record = {
        version: 1,
        id: request.id,
        done: false,
        moves: plan.moves,
        left: [...(request.left ?? []), ...plan.left],
      };
      if (request.dryRun) {
        return { ...resultOf(record), preview: { diff: previewDiff(project, plan.moves), expect: plan.expect } };
      }
      const paths = plan.moves.map(({ path }) => path);
      observePaths(project, caps, paths);
      writeRestore(project, record);
    }
    return resultOf(record.done ? record : finish(project, caps, record));
  });
}

/** Takes some of a turn's windows back, and records that in the turn, whose changes are then as they were without them. */
export async function rollBackWindows(
  project: Project,
  caps: SnapshotCaps,
  turn: string,
  windowIds: string[],
): Promise<RestoreResult> {
  const id = `rollback ${JSON.stringify([turn, ...windowIds])}`;
  const left = turnGaps(project, turn, windowIds).map(({ reason }): [string, Reason] => ['.', reason]);
  const result = await restore(project, caps, { id, left, changes: turnSteps(project, turn, windowIds) });
  withSnapshots(project, () => {
    if (readWindow(project, { id, turn })) return;
    const [at, offset] = [Date.now(), stepsSize(project, turn)];
    appendStep(project, turn, { version: 1, at, windows: [id], rivals: [], changes: result.applied, commits: [] });
    const times = { openedAt: at, closedAt: at, offset };
    writeWindow(project, {
      version: 1,
      id,
      turn,
      agent: 'jarvis',
      status: 'closed',
      whole: false,
      watched: [],
      ...times,
    });
  });
  return result;
}

function finish(project: Project, caps: SnapshotCaps, planned: RestoreRecord): RestoreRecord {
  const failed = applyMoves(project, caps, planned.moves);
  const moves = planned.moves.filter(({ path }) => !failed.has(path));
  const paths = moves.map(({ path }) => path);
  observePaths(project, caps, paths, { ours: true });
  const record = { ...planned, done: true, moves, left: [...planned.left, ...failed] };
  writeRestore(project, record);
  return record;
}

function resultOf({ moves, left }: RestoreRecord): RestoreResult {
  const reasons = new Map(left);
  const pathsLeft = (conflict: boolean): string[] =>
    [...reasons].flatMap(([path, reason]) => (CONFLICTS.includes(reason) === conflict ? [path] : [])).sort();
  // A folder that comes or goes with its files is not worth a line of its own.
  const parents = new Set(moves.map(({ path }) => parentOf(path)));
  const isImplied = ({ path, before, after }: Change): boolean =>
    parents.has(path) && (before.kind === 'absent' || after.kind === 'absent');
  return {
    outcome: reasons.size > 0 ? 'partial' : moves.length > 0 ? 'undone' : 'nothing',
    restored: moves.flatMap((move) => (isImplied(move) ? [] : [move.path])),
    conflicts: pathsLeft(true),
    notCovered: pathsLeft(false),
    reasons: Object.fromEntries(reasons),
    applied: moves,
  };
}
