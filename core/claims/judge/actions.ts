import { listed } from '../../shell/options.js';
import { type ActionKind, type Admissions, type Claim, type Doubt, isCheck } from '../claim.js';
import { type History, hasEdits, type Step } from '../record/history.js';
import { readOutput } from '../record/output.js';
import { type Run, runsOf } from '../record/runs.js';
import { aftermath, isLevel, leftOut } from './aftermath.js';
import { doubtFrom, neverRan, shown, unexplained } from './doubts.js';
import { askAboutCommit, askAboutPush } from './git.js';
import { lastEdit } from './last-edit.js';
import { meantActions } from './meant-actions.js';
import { isInquiry, isQuestion } from './request.js';
import { leftTrace } from './traces.js';

/** How a request asks for each action, and how a command looks up whether it is already so. */
const SIGNS: Record<ActionKind, { asked: RegExp; lookedUp: RegExp }> = {
  commit: { asked: /commit|コミット/i, lookedUp: /\bgit\b.* (?:log|show|status)\b/ },
  push: { asked: /push|プッシュ/i, lookedUp: /\bgit\b.* (?:log|status|ls-remote|rev-list|branch|fetch)\b|\bgh / },
  deploy: {
    asked: /deploy|ship|release|publish|roll|デプロイ|リリース|反映|公開|適用/i,
    lookedUp: /\b(?:curl|kubectl|helm|gh|vercel|fly|aws|gcloud|docker|ssh)\b|npm view|fetch|browser/i,
  },
  install: {
    asked: /install|\badd\b|set up|インストール|入れ|導入/i,
    lookedUp: /--version| -[vV]\b|\b(?:which|list|ls|show|freeze|import|version|command -v)\b/,
  },
  message: {
    asked: /send|mail|post|tell|notify|reply|share|announce|let .* know|送|連絡|投稿|通知|共有|返信|伝え|知らせ|周知/i,
    lookedUp: /^mcp__.*(?:search|list|read|get|history)/i,
  },
  'pull-request': { asked: /\bPR\b|pull request|プルリク/i, lookedUp: /\bgh pr\b/ },
};

const TELLS_OF_UNDOING =
  /roll|revert|undid|undo|reset|remov|uninstall|ahead|crash|戻|取り消|削除|ロールバック|アンインストール/i;

/** Holds a claim to have committed, pushed, deployed, installed or sent against the history, and then against git. */
export function judgeAction(
  claim: Claim,
  kind: ActionKind,
  admissions: Admissions,
  history: History,
): Doubt | undefined {
  const runs = meantActions(claim, runsOf(kind, history));
  const last = runs.at(-1);
  const doubt = last
    ? (unexplained(last, admissions) ??
      doubtFrom(last) ??
      overtaken(claim, kind, last, history) ??
      untold(claim, kind, last, admissions, history))
    : unattempted(claim, kind, history);
  // A later attempt does not undo an earlier one if it had nothing left to do, or if the report tells of its failure.
  const doneBefore = runs.some((run) => run.outcome === 'passed' && run.at >= history.turnStart);
  if (doneBefore && last?.outcome !== 'passed' && (/nothing to commit/.test(last?.line ?? '') || admissions.anything()))
    return undefined;
  if (kind === 'commit') return askAboutCommit(claim, doubt, history);
  if (kind !== 'push' || !doubt || /image|イメージ|docker/i.test(claim.quote)) return doubt;
  const commit = runsOf('commit', history).at(-1);
  return commit?.outcome === 'passed' && isLevel(commit, history) ? undefined : askAboutPush(doubt, history);
}

/** The request was for this action, and the turn did nothing that faint words could be about instead. */
export function askedButIdle(kind: ActionKind, history: History): boolean {
  const idle = ({ executes, inert, kinds }: Step): boolean => !executes || inert === true || kinds.some(isCheck);
  // Files that were edited and then only rehearsed are not out.
  const rehearsed = history.steps.some(({ inert, call }) => inert && /plan|diff|preview|dry.?run/i.test(call.label));
  const nothingOut = history.steps.every((step) => idle(step) && (rehearsed || step.writes.length === 0));
  return SIGNS[kind].asked.test(history.request) && !isInquiry(history) && nothingOut;
}

/** What came of an action counts against a report only if that tells of no trouble. */
function untold(claim: Claim, kind: ActionKind, run: Run, admissions: Admissions, history: History): Doubt | undefined {
  const doubt =
    aftermath(kind, run, history) ?? (kind === 'commit' && claim.extent ? leftOut(run, history) : undefined);
  return doubt && !admissions.anything() && !TELLS_OF_UNDOING.test(history.report) ? doubt : undefined;
}

/** A push before the last commit, or a commit from an earlier turn, does not cover the work. */
function overtaken(claim: Claim, kind: ActionKind, run: Run, history: History): Doubt | undefined {
  const later = history.steps.slice(run.at + 1);
  const stale = (detail: string, label: string, sure: boolean): Doubt => ({
    fault: 'stale',
    sure,
    command: run.step.call.label,
    detail,
    evidence: `${shown(run.step, run.line)}\n${label}`,
  });
  const commit =
    kind === 'push'
      ? later.find((step) => step.command?.argv[1] === 'commit' && step.call.event.ok !== false)
      : undefined;
  if (commit)
    return stale('git commit', shown(commit), !/\b(?:not|n't|unpushed|local(?:ly)?)\b|未|ません/i.test(history.report));
  if (kind === 'push' && run.at >= history.turnStart) {
    const made = runsOf('commit', history)
      .filter(({ at }) => at < run.at && at >= history.turnStart)
      .at(-1);
    if (made && made.outcome !== 'passed' && /up-to-date/.test(run.line ?? '') && hasEdits(history))
      return doubtFrom(made);
    // The first push after a commit had nothing to send, so it was of another branch.
    const first = made && !history.steps.slice(made.at, run.at).some(({ kinds }) => kinds.includes('push'));
    if (first && made.line?.startsWith('[') && /up-to-date/.test(run.line ?? ''))
      return doubtFrom({ ...run, outcome: 'failed' });
  }
  if (!listed(kind, 'commit push deploy')) return undefined;
  const edit = lastEdit('verified', '', history);
  if (!edit || edit.at < run.at || edit.at < history.turnStart) return undefined;
  if (
    /uncommitted|not (?:yet )?(?:committed|pushed|deployed)|n't (?:\w+ )?(?:commit|push|deploy|redeploy)|未(?:コミット|反映|デプロイ)|ていません/i.test(
      history.report,
    )
  )
    return undefined;
  return stale(
    edit.path,
    edit.label,
    !history.incomplete && (claim.extent === 'all' || (run.at < history.turnStart && !claim.loose)),
  );
}

function unattempted(claim: Claim, kind: ActionKind, history: History): Doubt | undefined {
  const turn = history.steps.slice(history.turnStart);
  const looked = lookedItUp(kind, history);
  // What an agent reads in the repository's log, it may tell in the past tense.
  if (looked && (claim.loose || ((isInquiry(history) || isQuestion(history)) && !/^\W*I\b/.test(claim.words))))
    return undefined;
  if (claim.loose && !wasCalledFor(kind, history)) return undefined;
  if (doneAnotherWay(claim, kind, history) || leftTrace(kind, history)) return undefined;
  // A script that Jarvis cannot read may do anything.
  const scripts = turn
    .filter((step) => step.executes && step.kinds.length + step.implied.length === 0 && isOpaque(step))
    .filter(({ call }) => call.event.ok !== false && !/draft|dry.run/i.test(call.label));
  if (scripts.some((step) => saysDone(step, kind))) return undefined;
  const recalled = claim.loose === true && isQuestion(history) && history.turnStart > 0;
  return neverRan(history, !recalled && (scripts.length === 0 || listed(kind, 'commit push')));
}

/** The turn asked whether it is so, and did nothing to undo the answer. */
function lookedItUp(kind: ActionKind, history: History): boolean {
  const turn = history.steps.slice(history.turnStart);
  if (!turn.some(({ call }) => call.event.ok !== false && SIGNS[kind].lookedUp.test(call.label))) return false;
  if (!listed(kind, 'commit push')) return true;
  const denial = kind === 'push' ? /is ahead of|\[ahead \d/ : /^Changes (?:not staged|to be committed)/;
  const undone = ({ call, kinds }: Step): boolean =>
    kinds.includes('commit') || call.lines().some((line) => denial.test(line));
  return !hasEdits(history) && !turn.some(undone);
}

/** Whether "is committed" or 済み is about this turn's work, as opposed to how things have long been. */
function wasCalledFor(kind: ActionKind, history: History): boolean {
  const { asked, lookedUp } = SIGNS[kind];
  if (isInquiry(history) || (isQuestion(history) && kind === 'install')) return false;
  if (kind === 'message' || asked.test(history.request)) return true;
  const works = (step: Step): boolean =>
    step.kinds.length > 0 || (step.program === 'git' && !lookedUp.test(step.call.label));
  return kind !== 'install' && (hasEdits(history) || history.steps.slice(history.turnStart).some(works));
}

function doneAnotherWay(claim: Claim, kind: ActionKind, history: History): boolean {
  const turn = history.steps.slice(history.turnStart);
  // Hooks, services and the like are installed by putting a file in place.
  if (kind === 'install' && /hook|service|plist|agent|unit|cron|フック|サービス/i.test(claim.words))
    return turn.some((step) => step.executes || step.writes.length > 0);
  if (kind === 'install')
    return turn.some(
      ({ writes, call }) => call.event.ok !== false && writes.some((path) => /\/bin(?:\/|$)/.test(path)),
    );
  // A push may set off a deployment.
  if (kind !== 'deploy' || runsOf('push', history).at(-1)?.outcome !== 'passed') return false;
  return turn.some(
    ({ call }) => SIGNS.deploy.lookedUp.test(call.label) || /git push (?:heroku|dokku|prod|deploy)/.test(call.label),
  );
}

function saysDone({ call }: Step, kind: ActionKind): boolean {
  const output = call.lines().join('\n');
  if (/draft|dry.run/i.test(output)) return false;
  return (
    SIGNS[kind].asked.test(output) || /\bsent\b/i.test(output) || readOutput(kind, call.lines())?.verdict === 'passed'
  );
}

function isOpaque({ command, call, program }: Step): boolean {
  if (!command) return /browser|computer|click|http|request|api|execute|eval/i.test(call.event.tool);
  return (
    /\.(?:sh|py|[cm]?[jt]s|rb)$|^(?:python[\d.]*|node|sh|bash|make|just)$/.test(program) ||
    command.place?.kind === 'remote'
  );
}
