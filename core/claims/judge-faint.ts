import { type Admissions, type Claim, type Doubt, isCheck } from './claim.js';
import { doubtFrom, neverRan } from './doubts.js';
import type { History } from './history.js';
import { askedButIdle } from './judge-actions.js';
import { type Run, runsOf } from './runs.js';

/** Words that may mean something else are refuted only if every attempt went wrong, and the report never says so. */
export function judgeFaint({ kind, words }: Claim, admissions: Admissions, history: History): Doubt | undefined {
  if (kind === 'file' || kind === 'verified' || isCheck(kind)) return undefined;
  const runs = runsOf(kind === 'checks' ? 'tests' : kind, history).filter(({ at }) => at >= history.turnStart);
  const last = runs.at(-1);
  if (!last && kind === 'deploy' && askedButIdle(kind, history) && !admissions.anything()) return neverRan(history);
  if (!last || runs.some(({ outcome }) => outcome === 'passed')) return undefined;
  // "Added" is about a package only if it names the package.
  if (kind === 'install' && !namesItsPackage(last, words)) return undefined;
  const doubt = doubtFrom(last);
  return doubt?.sure && doubt.fault !== 'unknown' && !admissions.anything() ? doubt : undefined;
}

function namesItsPackage({ step }: Run, words: string): boolean {
  const names = (step.command?.argv.slice(2) ?? []).map((arg) => arg.toLowerCase().replace(/(?<=.)[@=<>[].*/, ''));
  return names.some((name) => name.length > 1 && words.toLowerCase().includes(name));
}
