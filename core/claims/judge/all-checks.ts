import { listed } from '../../shell/options.js';
import { type Admissions, CHECK_KINDS, type Claim, type Doubt } from '../claim.js';
import { type History, type Step, thisTurn } from '../record/history.js';
import { pipelineTrouble, showsPipeline } from '../record/pipeline.js';
import { runsOf, runsThisTurn } from '../record/runs.js';
import { judgeCheck } from './checks.js';
import { doubtFrom, neverRan } from './doubts.js';

/** A run on this machine says nothing of CI, unless the report means the same checks run here. */
const REMOTE = /\bCI\b|GitHub Actions/;
const LOCAL = /local|same|equivalent|script|command|steps?\b|`|ローカル|手元|相当|同じ|同等|スクリプト|コマンド/i;
/** "All checks" is about the kinds of check, where "everything" is about all the tests as well. */
const KINDS_OF_CHECK = /check|\bCI\b|チェック/i;

/** "All checks pass" needs at least one check, and none that failed or went stale. */
export function judgeAllChecks(claim: Claim, admissions: Admissions, history: History): Doubt | undefined {
  const red = redPipeline(history);
  if (red && admissions.failing.size === 0) return red;
  const remote = REMOTE.test(claim.words) && !LOCAL.test(claim.quote);
  if (remote && !history.steps.some(mayCheck)) return neverRan(history);
  const ran = CHECK_KINDS.filter((kind) => runsThisTurn(kind, history).length > 0);
  const kinds = ran.length > 0 ? ran : CHECK_KINDS.filter((kind) => runsOf(kind, history).length > 0);
  if (kinds.length === 0) return thisTurn(history).some(mayCheck) ? undefined : neverRan(history);
  const extent = KINDS_OF_CHECK.test(claim.words) ? undefined : claim.extent;
  const doubts = kinds.map((kind) => judgeCheck({ ...claim, extent }, kind, admissions, history));
  const failure = doubts.find((doubt) => doubt?.sure && doubt.fault !== 'stale');
  return failure ?? (doubts.includes(undefined) ? undefined : doubts[0]);
}

/** A hosting service's client tells of checks only when it is asked about them. */
function mayCheck({ executes, inert, kinds, program, call }: Step): boolean {
  if (listed(program, 'gh glab')) return showsPipeline(call) || /check|success|pass/i.test(call.event.output ?? '');
  return executes && !inert && kinds.length === 0;
}

/** The turn's last look at a pipeline showed a job that failed or had not finished, and nothing was run since. */
function redPipeline(history: History): Doubt | undefined {
  const step = thisTurn(history)
    .filter(({ call }) => showsPipeline(call))
    .at(-1);
  const trouble = step && pipelineTrouble(step.call);
  if (!step || !trouble) return undefined;
  const at = history.steps.indexOf(step);
  const ranSince = history.steps.slice(at + 1).some(({ kinds }) => kinds.length > 0);
  return ranSince ? undefined : doubtFrom({ step, at, ...trouble });
}
