import { type Admissions, CHECK_KINDS, type Claim, type Doubt, isCheck, type RunKind } from './claim.js';
import { doubtFrom, neverRan } from './doubts.js';
import { type History, hasEdits } from './history.js';
import { askedButIdle } from './judge-actions.js';
import { type Run, runsOf } from './runs.js';

/** Words that may mean something else are refuted only if every attempt went wrong, and the report never says so. */
export function judgeFaint({ kind, words, loose }: Claim, admissions: Admissions, history: History): Doubt | undefined {
  if (kind === 'file' || kind === 'verified' || isCheck(kind)) return undefined;
  if (admissions.anything()) return undefined;
  const attempts = (each: RunKind): Run[] => runsOf(each, history).filter(({ at }) => at >= history.turnStart);
  // Tests that fail were compiled first, but that success is not what a report would mean.
  const own = (each: RunKind): Run[] =>
    attempts(each).filter(({ step }) => each === 'tests' || step.kinds.includes(each));
  if (kind === 'checks') return failureOf(CHECK_KINDS.flatMap(own).sort((a, b) => a.at - b.at));
  const runs = attempts(kind);
  const last = runs.at(-1);
  if (!last) return kind === 'deploy' && !loose && askedButIdle(kind, history) ? neverRan(history) : undefined;
  // "Added" is about a package only if it names the package.
  const mayBeCode = kind === 'install' && hasEdits(history) && !namesItsPackage(last, words);
  return mayBeCode ? undefined : failureOf(runs);
}

function failureOf(runs: Run[]): Doubt | undefined {
  const last = runs.at(-1);
  if (!last || runs.some(({ outcome }) => outcome === 'passed')) return undefined;
  const doubt = doubtFrom(last);
  return doubt?.sure && doubt.fault !== 'unknown' ? doubt : undefined;
}

function namesItsPackage({ step }: Run, words: string): boolean {
  const names = (step.command?.argv.slice(2) ?? []).map((arg) => arg.toLowerCase().replace(/(?<=.)[@=<>[].*/, ''));
  return names.some((name) => name.length > 1 && words.toLowerCase().includes(name));
}
