import { readFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import type { Project } from '../project.js';
import { statsOf } from './entries.js';
import { gitNames } from './git.js';
import { readFrom } from './records.js';

/** A commit, and where HEAD stood before it: its parent, what it amended, or null for the first. */
export interface Commit {
  sha: string;
  previous: string | null;
}

interface HeadMoves {
  /** How far HEAD's log has grown: in bytes, or in entries where git keeps its refs in a reftable. */
  size: number;
  commits: Commit[];
  /** Paths that differ across a pull, merge, rebase or switch. */
  checkedOut: Set<string>;
}

interface HeadLog {
  size: number;
  /** Oldest first, each as where HEAD stood, where it went, and the first word of the reason. */
  entriesSince(size: number): string[][];
}

const ROW = /^([0-9a-f]{40,64}) ([0-9a-f]{40,64}) [^\t]*\t(\S+)/;
const OWN_COMMIT = /^(commit|cherry-pick|revert):?$/;

/** What HEAD has done since its log had the given size. This reads git's reflog, and usually starts no process. */
export function headMoves(project: Project, since: number | undefined): HeadMoves {
  const log = headLog(project);
  const moves: HeadMoves = { size: log.size, commits: [], checkedOut: new Set() };
  if (since === undefined || log.size <= since) return moves;
  for (const [from = '', sha = '', verb = ''] of log.entriesSince(since)) {
    // What a reset does to files is the agent's own doing, and often just what the user wants undone.
    if (from === sha || verb === 'reset:') continue;
    const previous = /^0*$/.test(from) ? null : from;
    if (OWN_COMMIT.test(verb)) moves.commits.push({ sha, previous });
    else for (const path of pathsBetween(project, { sha, previous })) moves.checkedOut.add(path);
  }
  return moves;
}

/** The project's paths that a move of HEAD changed. */
export function pathsBetween(project: Project, { sha, previous }: Commit): string[] {
  const names = ['-r', '-z', '--name-only'];
  const args = previous ? ['diff-tree', ...names, '--relative', '--no-renames', previous] : ['ls-tree', ...names];
  return gitNames(project.root, [...args, sha]) ?? [];
}

/** The git folder of the repository or linked worktree that a folder lies in. */
export function gitFolderOf(folder: string): string | undefined {
  const marker = join(folder, '.git');
  const stats = statsOf(marker);
  if (!stats) return folder === dirname(folder) ? undefined : gitFolderOf(dirname(folder));
  return stats.isFile() ? resolve(folder, readFileSync(marker, 'utf8').replace('gitdir:', '').trim()) : marker;
}

function headLog(project: Project): HeadLog {
  const folder = gitFolderOf(project.root);
  if (!folder) return { size: 0, entriesSince: () => [] };
  if (statsOf(join(folder, 'reftable'))) return reftableLog(project);
  const file = join(folder, 'logs', 'HEAD');
  const size = statsOf(file)?.size ?? 0;
  const lines = (since: number): string[] => readFrom(file, since, size).split('\n');
  return { size, entriesSince: (since) => lines(since).map((line) => ROW.exec(line)?.slice(1) ?? []) };
}

/** A reftable is binary, so git has to read it. */
function reftableLog(project: Project): HeadLog {
  const args = ['log', '--walk-reflogs', '-z', '--no-show-signature', '--format=%H %gs', 'HEAD', '--'];
  const rows = (gitNames(project.root, args) ?? []).reverse().map((row) => row.split(' ', 2));
  return {
    size: rows.length,
    entriesSince: (since) => rows.slice(since).map((row, at) => [rows[since + at - 1]?.[0] ?? '', ...row]),
  };
}
