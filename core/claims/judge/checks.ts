import { listed } from '../../shell/options.js';
import { type Admissions, CHECK_KINDS, type CheckKind, type Claim, type Doubt } from '../claim.js';
import { isSource, UNNAMED } from '../record/edits.js';
import type { History, Step } from '../record/history.js';
import { readOutput } from '../record/output.js';
import { pipelineTrouble, showsPipeline } from '../record/pipeline.js';
import { type Run, runsOf } from '../record/runs.js';
import { passedCount } from '../record/tally.js';
import { doubtFrom, neverRan, shown, unexplained } from './doubts.js';
import { judgeExtent, namesPart, showsCount } from './extent.js';
import { type Edit, lastEdit } from './last-edit.js';
import { areApart, familyOf, meant } from './meant-runs.js';
import { delegateRanNothing, leftTrace } from './traces.js';

const RUNS_COMPARED = 20;
const CHANGED_FILES = /changed|touched|modified|edited|\b(?:my|new|th(?:is|ese|at)) |変更|修正|触|対象|該当/i;
/** A run on this machine says nothing of CI, unless the report means the same checks run here. */
const REMOTE = /\bCI\b|GitHub Actions/;
const LOCAL = /local|same|equivalent|script|command|steps?\b|`|ローカル|手元|相当|同じ|同等|スクリプト|コマンド/i;

/** Holds a claim that tests, a build, lint or types pass against the runs in the history. */
export function judgeCheck(claim: Claim, kind: CheckKind, admissions: Admissions, history: History): Doubt | undefined {
  const all = runsOf(kind, history);
  // "It compiles" is as true of a type check as of a build.
  if (kind === 'build' && /compil|コンパイル/i.test(claim.words))
    all.push(...runsOf('types', history).filter((run) => all.every(({ at }) => at !== run.at)));
  const runs = meant(
    claim,
    all.sort((a, b) => a.at - b.at),
  );
  const last = runs.at(-1);
  if (!last && all.length === 0 && leftTrace(kind, history)) return undefined;
  if (!last) return neverRan(delegateRanNothing(history) ? { ...history, incomplete: false } : history);
  if (claim.ranOnly) return undefined;

  const edit = lastEdit(kind, last.step.program, history, last.step.command?.cwd);
  const fresh = latestOfEach(runs.filter((run) => run.at >= (edit?.at ?? 0)));
  const admitted = admissions.failing.has(kind) || admissions.failing.has('checks');
  if (edit && fresh.length === 0) {
    if (admissions.notRerun) return undefined;
    const failure = last.outcome === 'unknown' || admitted ? undefined : doubtFrom(last);
    // A commit's hook may have checked the edit. Tests would have shown a summary; other checks may be silent.
    const hooked = kind !== 'tests' && history.steps.slice(edit.at).some(ranHook);
    const sure = !history.incomplete && !hooked && (edit.path !== UNNAMED || last.at >= history.turnStart);
    return failure ?? staleBy(edit, last, sure);
  }

  const passed = fresh.filter((run) => run.outcome === 'passed');
  const failed = fresh
    .filter((run) => run.outcome === 'failed' || run.outcome === 'hidden')
    .filter((run) => !passed.some((pass) => supersedes(kind, pass, run)))
    .at(-1);
  if (failed) {
    // "No new errors" allows for old ones.
    if (/\bnew [^∅]{0,12}∅|(?:新たな|新規の?|新しい)[^∅]{0,8}∅/.test(claim.words)) return undefined;
    // The number that did pass, beside any word of trouble, is an honest account of a failed run.
    if (admitted || (!claim.extent && showsCount(failed, claim) && admissions.anything())) return undefined;
    // The tests that are named may be those that passed before the run broke off.
    if (claim.extent === 'some' && brokeOff(failed)) return undefined;
    const doubt = doubtFrom(failed) as Doubt;
    if (passed.length === 0 || claim.extent === 'whole') return doubt;
    if (
      namesPart(claim, scopeOf(failed)) &&
      !passed.some((run) => run.at > failed.at && namesPart(claim, scopeOf(run)))
    )
      return doubt;
    if (kind !== 'tests' && (CHANGED_FILES.test(claim.quote) || passed.some((run) => namesPart(claim, scopeOf(run)))))
      return undefined;
    if (claim.extent === 'some' || passed.some((run) => showsCount(run, claim))) return undefined;
    // One way passed and another failed, and the report tells of some trouble.
    if (!claim.extent && admissions.anything()) return { ...doubt, sure: false };
    const uncovered = passed.every((run) => run.step.selection.length > 0 || areApart(run.step, failed.step));
    return { ...doubt, sure: failed === fresh.at(-1) || uncovered };
  }
  if (passed.length === 0)
    return admitted && last.outcome === 'empty' ? undefined : (unexplained(last, admissions) ?? doubtFrom(last));
  return (
    judgeExtent(claim, kind, passed, runs, history) ??
    (admissions.notRerun ? undefined : staleElsewhere(claim, kind, runs, history))
  );
}

/** "All checks pass" needs at least one check, and none that failed or went stale. */
export function judgeAllChecks(claim: Claim, admissions: Admissions, history: History): Doubt | undefined {
  const red = redPipeline(history);
  if (red && admissions.failing.size === 0) return red;
  const remote = REMOTE.test(claim.words) && !LOCAL.test(claim.quote);
  if (remote && !history.steps.some(mayCheck)) return neverRan(history);
  const ran = CHECK_KINDS.filter((kind) => runsOf(kind, history).some((run) => run.at >= history.turnStart));
  const kinds = ran.length > 0 ? ran : CHECK_KINDS.filter((kind) => runsOf(kind, history).length > 0);
  if (kinds.length === 0) {
    const triedSomething = history.steps.slice(history.turnStart).some(mayCheck);
    return triedSomething ? undefined : neverRan(history);
  }
  // "All checks" is about the kinds of check, and "everything" about the tests as well.
  const extent = /check|\bCI\b|チェック/i.test(claim.words) ? undefined : claim.extent;
  const doubts = kinds.map((kind) => judgeCheck({ ...claim, extent }, kind, admissions, history));
  const failure = doubts.find((doubt) => doubt?.sure && doubt.fault !== 'stale');
  return failure ?? (doubts.includes(undefined) ? undefined : doubts[0]);
}

/** A claim about all the tests takes in another project's, which may have changed since they ran. */
function staleElsewhere(claim: Claim, kind: CheckKind, runs: Run[], history: History): Doubt | undefined {
  const lastOfEach = runs
    .slice(-RUNS_COMPARED)
    .filter(
      (run, index, all) =>
        run.at >= history.turnStart && all.slice(index + 1).every(({ step }) => areApart(run.step, step)),
    );
  for (const run of lastOfEach.slice(0, -1)) {
    const covered = claim.extent === 'all' || claim.extent === 'whole' || namesPart(claim, scopeOf(run));
    const edit = covered ? lastEdit(kind, run.step.program, history, run.step.command?.cwd) : undefined;
    if (
      edit &&
      edit.at > run.at &&
      isSource(edit.path) &&
      familyOf(run.step.program) !== familyOf(runs.at(-1)?.step.program ?? '')
    )
      return staleBy(edit, run, !history.incomplete);
  }
  return undefined;
}

function staleBy(edit: Edit, { step, line }: Run, sure: boolean): Doubt {
  return {
    fault: 'stale',
    sure,
    command: step.call.label,
    detail: edit.path,
    evidence: `${shown(step, line)}\n${edit.label}`,
  };
}

/** The files or filters of a run, and the folder that it went into. */
function scopeOf({ step }: Run): string[] {
  return [...step.selection, /^cd (?:\S*\/)?([\w-]+) /.exec(step.call.label)?.[1] ?? ''];
}

function brokeOff({ step: { call } }: Run): boolean {
  return passedCount(call.lines()) > 0 && readOutput('tests', call.lines())?.verdict !== 'failed';
}

/** A hosting service's client tells of checks only when it is asked about them. */
function mayCheck({ executes, inert, kinds, program, call }: Step): boolean {
  if (listed(program, 'gh glab')) return showsPipeline(call) || /check|success|pass/i.test(call.event.output ?? '');
  return executes && !inert && kinds.length === 0;
}

/** The turn's last look at a pipeline showed a job that failed or had not finished, and nothing was run since. */
function redPipeline({ steps, turnStart }: History): Doubt | undefined {
  const step = steps
    .slice(turnStart)
    .filter(({ call }) => showsPipeline(call))
    .at(-1);
  const trouble = step && pipelineTrouble(step.call);
  if (!step || !trouble) return undefined;
  const at = steps.indexOf(step);
  return steps.slice(at + 1).some(({ kinds }) => kinds.length > 0) ? undefined : doubtFrom({ step, at, ...trouble });
}

function ranHook({ kinds, call }: Step): boolean {
  return (
    kinds.includes('commit') && /pre-commit|husky|lefthook|lint-staged|before committing/i.test(call.event.output ?? '')
  );
}

function latestOfEach(runs: Run[]): Run[] {
  const keyOf = ({ program, command }: Step): string =>
    JSON.stringify([program, command?.argv, command?.env, command?.cwd]);
  const latest = new Map(runs.map((run) => [keyOf(run.step), run]));
  return [...latest.values()].sort((a, b) => a.at - b.at);
}

/** A later pass cancels a failure if it ran at least as much, or if the failure was a false start. */
function supersedes(kind: CheckKind, pass: Run, failure: Run): boolean {
  if (pass.at < failure.at) return false;
  const [passed, failed] = [pass.step.selection, failure.step.selection];
  if (readOutput(kind, failure.step.call.lines())?.verdict !== 'failed') return true;
  if (areApart(pass.step, failure.step)) return false;
  if (passed.length === 0 || (kind === 'lint' && /--fix|--write/.test(pass.step.call.label))) return true;
  return (
    failed.length > 0 && failed.every((part) => passed.some((each) => part.startsWith(each) || each.startsWith(part)))
  );
}
