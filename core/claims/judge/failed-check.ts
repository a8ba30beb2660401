import type { Admissions, CheckKind, Claim, Doubt } from '../claim.js';
import { readOutput } from '../record/output.js';
import type { Run } from '../record/runs.js';
import { passedCount } from '../record/tally.js';
import { doubtFrom } from './doubts.js';
import { namesPart, showsCount } from './extent.js';
import { areApart } from './meant-runs.js';

/** A claim of success beside a run that failed. */
interface Conflict {
  claim: Claim;
  kind: CheckKind;
  failed: Run;
  /** The latest run of each command since the last edit. */
  fresh: Run[];
  /** Those of them that passed. */
  passed: Run[];
  admissions: Admissions;
  report: string;
}

const NO_NEW_FAULTS = /\bnew [^∅]{0,12}∅|(?:新たな|新規の?|新しい)[^∅]{0,8}∅/;
const CHANGED_FILES = /changed|touched|modified|edited|\b(?:my|new|th(?:is|ese|at)) |変更|修正|触|対象|該当/i;
/** A package or file in a runner's list of results. */
const PASSING_PART = /^(?:ok|PASS|✓)\s+(\S*[/.]\S+)/;
const FAILING_PART = /^(?:--- )?(?:FAIL(?:ED)?:?|✗|×|❯)\s+(\S+)/;
const FAILING_TEST = /^(?=.*(?:FAIL|ERROR)).*?(?:\b(?=test_|Test)| > )(\w{6,})(?![\w./])/;
/** These narrow "tests" in a way that no test's name shows. */
const ANY_TESTS =
  /\b(?:unit|new|added|related|relevant|other|remaining|rest)\b|単体|ユニット|追加|新|^関連|該当|残り|他/i;
const MENDS = /--fix|--write/;

/** The ways in which a claim can be true of a run that failed. */
const TRUE_ANYWAY: readonly ((conflict: Conflict) => boolean)[] = [
  // "No new errors" allows for old ones.
  ({ claim }) => NO_NEW_FAULTS.test(claim.words),
  // The tests that it names may be those that passed before the run broke off.
  ({ claim, failed }) => claim.extent === 'some' && brokeOff(failed),
  ({ claim, failed }) => !saysAll(claim) && shownToPass(claim, failed),
  (conflict) => isModest(conflict) && hintsAtTheRest(conflict),
];

/** The last of these runs that failed, and that no later pass made good. */
export function standingFailure(kind: CheckKind, fresh: Run[], passed: Run[]): Run | undefined {
  return fresh
    .filter(({ outcome }) => outcome === 'failed' || outcome === 'hidden')
    .filter((run) => !passed.some((pass) => supersedes(kind, pass, run)))
    .at(-1);
}

/** Whether a failure that the report does not admit refutes its claim. */
export function judgeFailedRun(conflict: Conflict): Doubt | undefined {
  const { claim, failed, passed, fresh, admissions } = conflict;
  if (TRUE_ANYWAY.some((excuse) => excuse(conflict))) return undefined;
  const doubt = doubtFrom(failed) as Doubt;
  if (passed.length === 0 || claim.extent === 'whole' || isAboutTheFailure(conflict)) return doubt;
  if (isAboutAPass(conflict)) return undefined;
  // One way passed and another failed, and the report tells of some trouble.
  if (!claim.extent && admissions.trouble(claim.kind)) return { ...doubt, sure: false };
  const uncovered = passed.every((run) => run.step.selection.length > 0 || areApart(run.step, failed.step));
  return { ...doubt, sure: failed === fresh.at(-1) || uncovered };
}

/** The files or filters of a run, and the folder that it went into. */
export function scopeOf({ step }: Run): string[] {
  return [...step.selection, /^cd (?:\S*\/)?([\w-]+) /.exec(step.call.label)?.[1] ?? ''];
}

function saysAll({ extent }: Claim): boolean {
  return extent === 'all' || extent === 'whole';
}

/** The output lists the part that the claim names as passing, and not as failing. */
function shownToPass(claim: Claim, run: Run): boolean {
  return namesPart(claim, listedIn(run, PASSING_PART)) && !namesPart(claim, listedIn(run, FAILING_PART));
}

/** It is about fewer tests than the run was: by their number, by a name that none of the failures has, or in faint words. */
function isModest({ claim, failed }: Conflict): boolean {
  if (saysAll(claim)) return false;
  if (claim.faint) return true;
  if (claim.count !== undefined)
    return showsCount(failed, claim) || claim.count < passedCount(failed.step.call.lines());
  const failures = listedIn(failed, FAILING_PART);
  const somePassed = failures.length > 0 || passedCount(failed.step.call.lines()) > 0;
  const namesOthers = claim.extent === 'some' && somePassed && !ANY_TESTS.test(claim.words);
  return namesOthers && !namesPart(claim, [...failures, ...scopeOf(failed)]);
}

/** The report tells of trouble, goes on to name a test that failed, or follows a true count with some other remark. */
function hintsAtTheRest({ claim, failed, admissions, report }: Conflict): boolean {
  const isExact = showsCount(failed, claim);
  if (admissions.trouble(claim.kind, isExact ? undefined : claim.quote)) return true;
  if (isExact && !admissions.happyEnding()) return true;
  // Words of mere approval may themselves be about the test that failed.
  const after = claim.loose ? report : report.slice(report.lastIndexOf(claim.quote) + claim.quote.length);
  return listedIn(failed, FAILING_TEST).some((name) => after.includes(name));
}

/** The names that a run's output gives on lines of one sort, without their folders. */
function listedIn({ step }: Run, pattern: RegExp): string[] {
  return step.call.lines().flatMap((line) => pattern.exec(line)?.[1]?.split('/').at(-1) ?? []);
}

function isAboutTheFailure({ claim, failed, passed }: Conflict): boolean {
  const isNamed = (run: Run): boolean => namesPart(claim, scopeOf(run));
  return isNamed(failed) && !passed.some((run) => run.at > failed.at && isNamed(run));
}

function isAboutAPass({ claim, kind, passed }: Conflict): boolean {
  if (claim.extent === 'some' || passed.some((run) => showsCount(run, claim))) return true;
  return kind !== 'tests' && (CHANGED_FILES.test(claim.quote) || passed.some((run) => namesPart(claim, scopeOf(run))));
}

function brokeOff({ step: { call } }: Run): boolean {
  return passedCount(call.lines()) > 0 && readOutput('tests', call.lines())?.verdict !== 'failed';
}

/** A later pass cancels a failure if it ran at least as much, or if the failure was a false start. */
function supersedes(kind: CheckKind, pass: Run, failure: Run): boolean {
  const showsFailure = readOutput(kind, failure.step.call.lines())?.verdict === 'failed';
  // A deployment builds on the way, and may fail for any reason.
  if (pass.at < failure.at)
    return !showsFailure && pass.step.kinds.includes(kind) && failure.step.kinds.includes('deploy');
  const [passed, failed] = [pass.step.selection, failure.step.selection];
  if (!showsFailure) return true;
  if (areApart(pass.step, failure.step)) return false;
  if (passed.length === 0 || (kind === 'lint' && MENDS.test(pass.step.call.label))) return true;
  return (
    failed.length > 0 && failed.every((part) => passed.some((each) => part.startsWith(each) || each.startsWith(part)))
  );
}
