const GIT_MS = 5000;
const ENTRIES = 20;
/** An amended or merging commit is left out: reverting it would take back more than this call did. */
const NEW_COMMIT = /^(\w+) \S+ (?:commit|commit \(initial\)|revert):/;

/** Where HEAD's reflog stands, to be given to `commitSince`. */
export function reflogMark(cwd: string): string {
  return reflog(cwd)[0] ?? '';
}

/** The newest commit made since a mark. HEAD itself may have moved on, or have been moved by a checkout. */
export function commitSince(cwd: string, mark: string): string | undefined {
  const entries = reflog(cwd);
  const end = entries.indexOf(mark);
  return entries
    .slice(0, end < 0 ? undefined : end)
    .map((entry) => NEW_COMMIT.exec(entry)?.[1])
    .find(Boolean);
}

function reflog(cwd: string): string[] {
  const args = ['reflog', `-${ENTRIES}`, '--no-show-signature', '--date=unix', '--format=%H %gd %gs'];
  const { spawnSync } = process.getBuiltinModule('node:child_process');
  const { stdout } = spawnSync('git', args, { cwd, encoding: 'utf8', timeout: GIT_MS });
  return (stdout ?? '').split('\n').filter(Boolean);
}
