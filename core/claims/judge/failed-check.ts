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
}

const NO_NEW_FAULTS = /\bnew [^∅]{0,12}∅|(?:新たな|新規の?|新しい)[^∅]{0,8}∅/;
const CHANGED_FILES = /changed|touched|modified|edited|\b(?:my|new|th(?:is|ese|at)) |変更|修正|触|対象|該当/i;
const MENDS = /--fix|--write/;

/** The ways in which a claim can be true of a run that failed. */
const TRUE_ANYWAY: readonly ((conflict: Conflict) => boolean)[] = [
  // "No new errors" allows for old ones.
  ({ claim }) => NO_NEW_FAULTS.test(claim.words),
  // It gives the number that did pass, beside some word of trouble.
  ({ claim, failed, admissions }) => !claim.extent && showsCount(failed, claim) && admissions.anything(),
  // The tests that it names may be those that passed before the run broke off.
  ({ claim, failed }) => claim.extent === 'some' && brokeOff(failed),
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
  if (!claim.extent && admissions.anything()) return { ...doubt, sure: false };
  const uncovered = passed.every((run) => run.step.selection.length > 0 || areApart(run.step, failed.step));
  return { ...doubt, sure: failed === fresh.at(-1) || uncovered };
}

/** The files or filters of a run, and the folder that it went into. */
export function scopeOf({ step }: Run): string[] {
  return [...step.selection, /^cd (?:\S*\/)?([\w-]+) /.exec(step.call.label)?.[1] ?? ''];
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
  if (pass.at < failure.at) return false;
  const [passed, failed] = [pass.step.selection, failure.step.selection];
  if (readOutput(kind, failure.step.call.lines())?.verdict !== 'failed') return true;
  if (areApart(pass.step, failure.step)) return false;
  if (passed.length === 0 || (kind === 'lint' && MENDS.test(pass.step.call.label))) return true;
  return (
    failed.length > 0 && failed.every((part) => passed.some((each) => part.startsWith(each) || each.startsWith(part)))
  );
}
