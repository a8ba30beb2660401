import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { JarvisError } from '../../core/errors.js';
import type { Decision, Seat } from '../../core/gate/decision.js';
import { shortHash } from '../../core/ids.js';
import { withAsyncLock } from '../../store/lock.js';
import type { Project } from '../../store/project.js';

const POLL_MS = 100;

/** Runs a checker when its agent has no other, apart from a venture's second, and the user's cap has room. */
export function inCheckerQueue<Result>(
  project: Project,
  { agent, settings }: Decision,
  seat: Seat,
  signal: AbortSignal,
  work: () => Promise<Result>,
): Promise<Result> {
  const own = join(project.state, 'checkers', `${shortHash(agent)}-${seat === 2 ? 2 : 1}.lock`);
  const shared = Array.from({ length: settings.gate.maxCheckers }, (_, slot) =>
    join(project.home, 'checkers', `${slot}.lock`),
  );
  return withAnyLock([own], signal, () => withAnyLock(shared, signal, work));
}

/** Locks, as the workers of all projects share the cap, and a killed one must not keep its place. */
async function withAnyLock<Result>(locks: string[], signal: AbortSignal, work: () => Promise<Result>): Promise<Result> {
  let begun = false;
  const begin = (): Promise<Result> => {
    begun = true;
    return work();
  };
  for (;;) {
    for (const lock of locks) {
      try {
        return await withAsyncLock(lock, begin, 0);
      } catch (error) {
        if (begun || !(error instanceof JarvisError)) throw error;
      }
    }
    await sleep(POLL_MS, undefined, { signal });
  }
}
