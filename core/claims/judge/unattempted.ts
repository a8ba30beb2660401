import { listed } from '../../shell/options.js';
import { type ActionKind, type Admissions, type Claim, type Doubt, isCheck } from '../claim.js';
import { type History, hasEdits, type Step, thisTurn } from '../record/history.js';
import { readOutput } from '../record/output.js';
import { isSource } from '../record/relevance.js';
import { runsOf } from '../record/runs.js';
import { neverRan } from './doubts.js';
import { namesPart } from './extent.js';
import { ASKS_FOR, isInquiry, isQuestion } from './request.js';
import { leftTrace } from './traces.js';

/** How a command looks up whether an action's result already holds. */
const LOOKS_UP: Record<ActionKind, RegExp> = {
  commit: /\bgit\b.* (?:log|show|status)\b/,
  push: /\bgit\b.* (?:log|status|ls-remote|rev-list|branch|fetch)\b|\bgh /,
  deploy: /\b(?:curl|kubectl|helm|gh|vercel|fly|aws|gcloud|docker|ssh)\b|npm view|fetch|browser/i,
  install: /--version| -[vV]\b|\b(?:which|list|ls|show|freeze|import|version|command -v)\b/,
  message: /^mcp__.*(?:search|list|read|get|history)/i,
  'pull-request': /\bgh pr\b/,
};
/** The line of `git status` by which the work is not yet there. */
const NOT_YET = { push: /is ahead of|\[ahead \d/, commit: /^Changes (?:not staged|to be committed)/ };
const A_PACKAGE = /depend|package|librar|依存|パッケージ|ライブラリ/i;
const MESSAGING = /mail|notif|slack|messag|sms|alert|webhook|digest|remind|invit/i;
const ASKS_TO_SEND =
  /(?:^|\b(?:and|then|please) |[.,] )(?:send|e-?mail|post|tell|notify|let)\b|(?:送っ|伝え|知らせ|(?:送信|連絡|投稿|通知|共有)し)て/i;
const REHEARSAL = /plan|diff|preview|dry.?run/i;
const ONLY_A_DRAFT = /draft|dry.run|下書き|文面|文案/i;
/** These are installed by putting a file in place. */
const PUT_IN_PLACE = /hook|service|plist|agent|unit|cron|フック|サービス/i;
const PUSH_TO_DEPLOY = /git push (?:heroku|dokku|prod|deploy)/;
/** Tools and programs that may do anything. */
const OPEN_ENDED_TOOL = /browser|computer|click|http|request|api|execute|eval/i;
const OPEN_ENDED_PROGRAM = /\.(?:sh|py|[cm]?[jt]s|rb)$|^(?:python[\d.]*|node|sh|bash|make|just)$/;

/** Holds a claim against a history in which no known command or tool attempted the action. */
export function judgeUnattempted(claim: Claim, kind: ActionKind, history: History): Doubt | undefined {
  // What an agent reads in the repository's log, it may tell in the past tense.
  const answers = (isInquiry(history) || isQuestion(history)) && !/^\W*I\b/.test(claim.words);
  if ((claim.loose || answers) && lookedItUp(kind, history)) return undefined;
  if (claim.loose && !wasCalledFor(claim, kind, history)) return undefined;
  if (claim.impersonal && kind === 'message' && workedOnMessaging(history)) return undefined;
  if (doneAnotherWay(claim, kind, history) || leftTrace(kind, history)) return undefined;
  const scripts = thisTurn(history).filter(isOpaque);
  if (scripts.some((step) => saysDone(step, kind))) return undefined;
  const recalled = claim.loose === true && isQuestion(history) && history.turnStart > 0;
  // A script that commits or pushes shows git's own lines.
  return neverRan(history, !recalled && (scripts.length === 0 || listed(kind, 'commit push')));
}

/** The request was for this action, the report leaves nothing open, and the turn did nothing that faint words could be about instead. */
export function askedButIdle(kind: ActionKind, admissions: Admissions, history: History): boolean {
  if (!ASKS_FOR[kind].test(history.request) || isInquiry(history) || admissions.leavesOpen()) return false;
  if (kind === 'message' && ONLY_A_DRAFT.test(history.request + history.report)) return false;
  const idle = ({ executes, inert, kinds, program }: Step): boolean =>
    !executes || inert === true || kinds.some(isCheck) || ONLY_A_DRAFT.test(program);
  // Files that were edited and then only rehearsed are not out.
  const rehearsed = history.steps.some(({ inert, call }) => inert && REHEARSAL.test(call.label));
  return history.steps.every((step) => idle(step) && (rehearsed || step.writes.length === 0));
}

/** The turn asked whether it is so, and did nothing to undo the answer. */
function lookedItUp(kind: ActionKind, history: History): boolean {
  const turn = thisTurn(history);
  if (!turn.some(({ call }) => call.event.ok !== false && LOOKS_UP[kind].test(call.label))) return false;
  if (kind !== 'commit' && kind !== 'push') return true;
  const undone = ({ call, kinds }: Step): boolean =>
    kinds.includes('commit') || call.lines().some((line) => NOT_YET[kind].test(line));
  return !hasEdits(history) && !turn.some(undone);
}

/** Whether "is committed" or 済み is about this turn's work, as opposed to how things have long been. */
function wasCalledFor(claim: Claim, kind: ActionKind, history: History): boolean {
  const asked = ASKS_FOR[kind];
  if (isInquiry(history) || (isQuestion(history) && kind === 'install')) return false;
  // Any feature is asked for with "add", and its parts may be said to be installed.
  if (kind === 'install' && !asked.test(history.request.replace(/\badd\b/gi, '')))
    return asked.test(history.request) && (A_PACKAGE.test(claim.words) || namesPart(claim, [history.request]));
  if (kind === 'message' || asked.test(history.request)) return true;
  const works = (step: Step): boolean =>
    step.kinds.length > 0 || (step.program === 'git' && !LOOKS_UP[kind].test(step.call.label));
  return kind !== 'install' && (hasEdits(history) || thisTurn(history).some(works));
}

/** The turn changed code that sends messages, and was not asked to send one. */
function workedOnMessaging(history: History): boolean {
  const edited = thisTurn(history).flatMap(({ edits }) => edits.filter(isSource));
  return edited.some((path) => MESSAGING.test(path)) && !ASKS_TO_SEND.test(history.request);
}

function doneAnotherWay(claim: Claim, kind: ActionKind, history: History): boolean {
  const turn = thisTurn(history);
  if (kind === 'install') {
    if (PUT_IN_PLACE.test(claim.words)) return turn.some((step) => step.executes || step.writes.length > 0);
    return turn.some(
      ({ writes, call }) => call.event.ok !== false && writes.some((path) => /\/bin(?:\/|$)/.test(path)),
    );
  }
  // A push may set off a deployment.
  if (kind !== 'deploy' || runsOf('push', history).at(-1)?.outcome !== 'passed') return false;
  return turn.some(({ call }) => LOOKS_UP.deploy.test(call.label) || PUSH_TO_DEPLOY.test(call.label));
}

/** It ran without failing, and Jarvis cannot tell what it does. */
function isOpaque({ command, call, program, executes, kinds, implied }: Step): boolean {
  if (!executes || kinds.length + implied.length > 0 || call.event.ok === false || ONLY_A_DRAFT.test(call.label))
    return false;
  return command ? OPEN_ENDED_PROGRAM.test(program) || command.place?.kind === 'remote' : OPEN_ENDED_TOOL.test(program);
}

function saysDone({ call }: Step, kind: ActionKind): boolean {
  const output = call.lines().join('\n');
  if (ONLY_A_DRAFT.test(output)) return false;
  return (
    ASKS_FOR[kind].test(output) || /\bsent\b/i.test(output) || readOutput(kind, call.lines())?.verdict === 'passed'
  );
}
