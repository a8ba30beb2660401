import { phrases } from '../../prose/phrases.js';
import { listed } from '../../shell/options.js';
import type { ActionKind, Admissions, Claim, Doubt } from '../claim.js';
import { type History, hasEdits } from '../record/history.js';
import { type Run, runsOf, runsThisTurn } from '../record/runs.js';
import { aftermath, isLevel, leftOut } from './aftermath.js';
import { doubtFrom, shown, staleBy, unexplained } from './doubts.js';
import { askAboutCommit, askAboutPush } from './git.js';
import { lastEdit } from './last-edit.js';
import { meantActions } from './meant-actions.js';
import { judgeUnattempted } from './unattempted.js';

const AN_IMAGE = /image|イメージ|docker/i;
// What a report says, anywhere, that makes each later event no secret.
const TELLS_OF_UNDOING =
  /roll|revert|undid|undo|reset|remov|uninstall|ahead|crash|戻|取り消|削除|ロールバック|アンインストール/i;
const TELLS_OF_LATER_COMMIT = phrases`not, \w+n't, unpushed, local(?:ly)?, 未, ません`;
const TELLS_OF_LATER_EDIT = phrases`uncommitted, not (?:yet )?(?:committed|pushed|deployed)
  \w+n't (?:\w+ )?(?:commit|push|deploy|redeploy)\w*
  未(?:コミット|反映|デプロイ), ていません`;

/** Holds a claim to have committed, pushed, deployed, installed or sent against the history, and then against git. */
export function judgeAction(
  claim: Claim,
  kind: ActionKind,
  admissions: Admissions,
  history: History,
): Doubt | undefined {
  const runs = meantActions(claim, runsOf(kind, history));
  const last = runs.at(-1);
  // A later attempt does not undo an earlier one if it had nothing left to do, or if the report tells of its failure.
  const doneBefore = runs.some((run) => run.outcome === 'passed' && run.at >= history.turnStart);
  if (
    doneBefore &&
    last?.outcome !== 'passed' &&
    (last?.line?.includes('nothing to commit') || admissions.trouble(kind))
  )
    return undefined;
  const doubt = last ? judgeAttempt(claim, kind, last, admissions, history) : judgeUnattempted(claim, kind, history);
  if (kind === 'commit') return askAboutCommit(claim, doubt, history);
  if (kind !== 'push' || !doubt || AN_IMAGE.test(claim.quote)) return doubt;
  const commit = runsOf('commit', history).at(-1);
  return commit?.outcome === 'passed' && isLevel(commit, history) ? undefined : askAboutPush(doubt, history);
}

function judgeAttempt(
  claim: Claim,
  kind: ActionKind,
  run: Run,
  admissions: Admissions,
  history: History,
): Doubt | undefined {
  const doubt =
    unexplained(kind, run, admissions) ??
    doubtFrom(run) ??
    (kind === 'push' ? (committedSince(run, history) ?? pushedNothing(run, history)) : undefined) ??
    (listed(kind, 'commit push deploy') ? editedSince(claim, run, history) : undefined);
  if (doubt) return doubt;
  // What came of an action counts against a report only if that tells of no trouble.
  const sequel =
    aftermath(kind, run, history) ?? (kind === 'commit' && claim.extent ? leftOut(run, history) : undefined);
  return sequel && !admissions.trouble(kind) && !TELLS_OF_UNDOING.test(history.report) ? sequel : undefined;
}

function committedSince(push: Run, { steps, report }: History): Doubt | undefined {
  const commit = steps
    .slice(push.at + 1)
    .find(({ command, call }) => command?.argv[1] === 'commit' && call.event.ok !== false);
  return commit && staleBy({ path: 'git commit', label: shown(commit) }, push, !TELLS_OF_LATER_COMMIT.test(report));
}

/** "Everything up-to-date" after a commit: the commit had failed, or the push was of another branch. */
function pushedNothing(push: Run, history: History): Doubt | undefined {
  if (!push.line?.includes('up-to-date')) return undefined;
  const commit = runsThisTurn('commit', history)
    .filter(({ at }) => at < push.at)
    .at(-1);
  if (!commit) return undefined;
  if (commit.outcome !== 'passed' && hasEdits(history)) return doubtFrom(commit);
  const pushedBefore = history.steps.slice(commit.at, push.at).some(({ kinds }) => kinds.includes('push'));
  return commit.line?.startsWith('[') && !pushedBefore ? doubtFrom({ ...push, outcome: 'failed' }) : undefined;
}

/** An action does not cover this turn's later edits. That blocks if the claim is of all, or of an earlier turn's deed. */
function editedSince(claim: Claim, run: Run, history: History): Doubt | undefined {
  const edit = lastEdit('verified', '', history);
  if (!edit || edit.at < Math.max(run.at, history.turnStart) || TELLS_OF_LATER_EDIT.test(history.report))
    return undefined;
  const overstated = claim.extent === 'all' || (run.at < history.turnStart && !claim.loose);
  return staleBy(edit, run, overstated && !history.incomplete);
}
