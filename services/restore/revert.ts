import { existsSync, rmSync, symlinkSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { type SimpleGit, simpleGit } from 'simple-git';
import { newId } from '../../core/ids.js';
import type { Reason } from '../../core/messages/restore.js';
import { makeFolder } from '../../store/files.js';
import type { Project } from '../../store/project.js';
import type { Commit } from '../../store/snapshots/head-log.js';
import { snapshotPath } from '../../store/snapshots/layout.js';

/** `revert` is the commit that undoes it, or null where later work has undone it already. */
export type RevertResult = { revert: string | null } | { refused: Reason };

const BAD_PREFIX = '[BAD] Revert';
const GIT_TIMEOUT_MS = 60_000;
const BUSY_MARKERS = ['MERGE_HEAD', 'rebase-merge', 'rebase-apply'];
/** These are no files in a repository that keeps its refs in a reftable. */
const BUSY_REFS = ['CHERRY_PICK_HEAD', 'REVERT_HEAD'];
/** Enough to find git and the user's identity. Git's own variables would point it at another repository. */
const INHERITED = ['PATH', 'HOME', 'XDG_CONFIG_HOME', 'TMPDIR'];

/**
 * Adds a commit that reverts another, and brings the index along. The work tree is left to `restore`, which alone
 * knows whose each file is. `git revert` itself runs in a scratch repository, so a conflict or a kill leaves no trace.
 */
export async function revertCommit(
  project: Project,
  commit: Commit,
  { dryRun, redo }: { dryRun?: boolean | undefined; redo?: boolean } = {},
): Promise<RevertResult> {
  const git = gitIn(project.root);
  const gitFolder = await ask(git, 'rev-parse', '--absolute-git-dir');
  if (BUSY_MARKERS.some((name) => existsSync(join(gitFolder, name)))) return { refused: 'git-busy' };
  for (const ref of BUSY_REFS)
    if (await succeeds(git, 'rev-parse', '-q', '--verify', ref)) return { refused: 'git-busy' };
  const head = await ask(git, 'rev-parse', 'HEAD');
  if (!(await succeeds(git, 'merge-base', '--is-ancestor', commit.sha, head))) return { refused: 'other-branch' };
  const earlier = await standingRevert(git, commit.sha);
  if (earlier) return { revert: earlier };

  const tree = await revertedTree(project, git, head, commit);
  if (!tree) return { refused: 'revert-conflict' };
  if (tree === (await ask(git, 'rev-parse', `${head}^{tree}`))) return { revert: null };
  // A two-way merge keeps what the user has staged, and fails where that is on the same paths.
  if (!(await succeeds(git, 'read-tree', '-n', '-i', '-m', head, tree))) return { refused: 'revert-conflict' };
  if (dryRun) return { revert: null };
  const title = await ask(git, 'log', '-1', '--no-show-signature', '--format=%s', commit.sha);
  const subject = redo ? title.replace(BAD_PREFIX, 'Reapply') : `${BAD_PREFIX} "${title}"`;
  const revert = await ask(git, 'commit-tree', tree, '-p', head, '-m', subject, '-m', revertNote(commit.sha));
  // The index goes first: merging it again after a kill changes nothing, and the moved branch marks the job done.
  await ask(git, 'read-tree', '-i', '-m', head, tree);
  // It is logged as a reset, so that no open window takes it for its agent's commit.
  await ask(git, 'update-ref', '-m', `reset: ${subject}`, 'HEAD', revert, head);
  return { revert };
}

export function gitIn(folder: string, inherited: string[] = INHERITED): SimpleGit {
  return simpleGit({
    baseDir: folder,
    timeout: { block: GIT_TIMEOUT_MS },
    // By default a failure that prints nothing passes for a success.
    errors: (error, { exitCode, stdErr }) =>
      error ?? (exitCode === 0 ? undefined : Buffer.concat([Buffer.from(`git exited ${exitCode}. `), ...stdErr])),
  }).env(Object.fromEntries(inherited.flatMap((name) => (process.env[name] ? [[name, process.env[name]]] : []))));
}

export async function ask(git: SimpleGit, ...args: string[]): Promise<string> {
  return (await git.raw(args)).trim();
}

function succeeds(git: SimpleGit, ...args: string[]): Promise<boolean> {
  return git.raw(args).then(
    () => true,
    () => false,
  );
}

/** The commit that reverts this one and has not been reverted in turn. */
async function standingRevert(git: SimpleGit, sha: string): Promise<string | undefined> {
  const newest = await ask(git, 'rev-list', '-1', '--fixed-strings', `--grep=${revertNote(sha)}`, `${sha}..HEAD`);
  return newest && !(await standingRevert(git, newest)) ? newest : undefined;
}

async function revertedTree(
  project: Project,
  git: SimpleGit,
  head: string,
  commit: Commit,
): Promise<string | undefined> {
  const folder = snapshotPath(project, 'scratch', `${newId()}.${process.pid}.tmp`);
  const objects = resolve(project.root, await ask(git, 'rev-parse', '--git-path', 'objects'));
  try {
    makeFolder(folder);
    const scratch = gitIn(folder, ['PATH']);
    await ask(scratch, 'init', '--quiet', `--object-format=${head.length === 64 ? 'sha256' : 'sha1'}`);
    // The objects are shared, so that the tree which results is in the real repository.
    rmSync(join(folder, '.git', 'objects'), { recursive: true });
    symlinkSync(objects, join(folder, '.git', 'objects'));
    await ask(scratch, 'update-ref', '--no-deref', 'HEAD', head);
    await ask(scratch, 'read-tree', head);
    // A stand-in whose only parent is the earlier HEAD makes an amend or a merge revert like any other commit.
    const identity = ['-c', 'user.name=Jarvis', '-c', 'user.email=jarvis@localhost'];
    const parent = commit.previous ? ['-p', commit.previous] : [];
    const standIn = await ask(scratch, ...identity, 'commit-tree', `${commit.sha}^{tree}`, ...parent, '-m', 'Stand-in');
    const reverted = await succeeds(scratch, ...identity, 'revert', '--no-commit', standIn);
    return reverted ? await ask(scratch, 'write-tree') : undefined;
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

function revertNote(sha: string): string {
  return `This reverts commit ${sha}.`;
}
