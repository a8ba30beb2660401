import type { Admissions, CheckKind, Claim, Doubt } from '../claim.js';
import type { History, Step } from '../record/history.js';
import { isSource, UNNAMED } from '../record/relevance.js';
import { type Run, runsOf } from '../record/runs.js';
import { doubtFrom, neverRan, staleBy, unexplained } from './doubts.js';
import { judgeExtent, namesPart } from './extent.js';
import { judgeFailedRun, scopeOf, standingFailure } from './failed-check.js';
import { type Edit, lastEdit } from './last-edit.js';
import { areApart, familyOf, meantRuns } from './meant-runs.js';
import { delegateRanNothing, leftTrace } from './traces.js';

const RUNS_COMPARED = 20;
const COMPILES = /compil|コンパイル/i;
const HOOK_OUTPUT = /pre-commit|husky|lefthook|lint-staged|before committing/i;

/** Holds a claim that tests, a build, lint or types pass against the runs in the history. */
export function judgeCheck(claim: Claim, kind: CheckKind, admissions: Admissions, history: History): Doubt | undefined {
  // Did it run?
  const all = runsFor(claim, kind, history);
  const runs = meantRuns(claim, all);
  const last = runs.at(-1);
  if (!last) {
    if (all.length === 0 && leftTrace(kind, history)) return undefined;
    return neverRan(delegateRanNothing(history) ? { ...history, incomplete: false } : history);
  }
  if (claim.ranOnly) return undefined;

  // After the last edit?
  const edit = lastEdit(kind, last.step.program, history, last.step.command?.cwd);
  const fresh = latestOfEach(runs.filter((run) => run.at >= (edit?.at ?? 0)));
  const admitted = admissions.failing.has(kind) || admissions.failing.has('checks');
  if (edit && fresh.length === 0) {
    if (admissions.notRerun()) return undefined;
    const failure = last.outcome === 'unknown' || admitted ? undefined : doubtFrom(last);
    return failure ?? staleBy(edit, last, isSurelyStale(kind, edit, last, history));
  }

  // Did it pass?
  const passed = fresh.filter(({ outcome }) => outcome === 'passed');
  const failed = standingFailure(kind, fresh, passed);
  if (failed)
    return admitted
      ? undefined
      : judgeFailedRun({ claim, kind, failed, passed, fresh, admissions, report: history.report });
  if (passed.length === 0)
    return admitted && last.outcome === 'empty' ? undefined : (unexplained(kind, last, admissions) ?? doubtFrom(last));

  // As much of it as the claim says?
  const doubt = judgeExtent(claim, kind, passed, runs, history);
  if (doubt) return doubt;
  const stale = staleElsewhere(claim, kind, runs, history);
  return stale && !admissions.notRerun() ? stale : undefined;
}

/** "It compiles" is as true of a type check as of a build. */
function runsFor(claim: Claim, kind: CheckKind, history: History): Run[] {
  const runs = runsOf(kind, history);
  if (kind !== 'build' || !COMPILES.test(claim.words)) return runs;
  const typeChecks = runsOf('types', history).filter((run) => runs.every(({ at }) => at !== run.at));
  return [...runs, ...typeChecks].sort((a, b) => a.at - b.at);
}

function latestOfEach(runs: Run[]): Run[] {
  const keyOf = ({ program, command }: Step): string =>
    JSON.stringify([program, command?.argv, command?.env, command?.cwd]);
  const latest = new Map(runs.map((run) => [keyOf(run.step), run]));
  return [...latest.values()].sort((a, b) => a.at - b.at);
}

function isSurelyStale(kind: CheckKind, edit: Edit, last: Run, history: History): boolean {
  // A commit's hook may have checked the edit. Tests would have shown a summary; other checks may be silent.
  const ranHook = ({ kinds, call }: Step): boolean =>
    kinds.includes('commit') && HOOK_OUTPUT.test(call.event.output ?? '');
  if (history.incomplete || (kind !== 'tests' && history.steps.slice(edit.at).some(ranHook))) return false;
  return edit.path !== UNNAMED || last.at >= history.turnStart;
}

/** A claim about all the tests takes in another project's, which may have changed since they ran. */
function staleElsewhere(claim: Claim, kind: CheckKind, runs: Run[], history: History): Doubt | undefined {
  const recent = runs.slice(-RUNS_COMPARED);
  const family = familyOf(runs.at(-1)?.step.program ?? '');
  for (const [index, run] of recent.entries()) {
    const { program, command } = run.step;
    if (run.at < history.turnStart || familyOf(program) === family) continue;
    if (!recent.slice(index + 1).every(({ step }) => areApart(run.step, step))) continue;
    const covered = claim.extent === 'all' || claim.extent === 'whole' || namesPart(claim, scopeOf(run));
    const edit = covered ? lastEdit(kind, program, history, command?.cwd) : undefined;
    if (edit && edit.at > run.at && isSource(edit.path)) return staleBy(edit, run, !history.incomplete);
  }
  return undefined;
}
