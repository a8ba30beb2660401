import { listed } from '../shell/options.js';
import type { ActionKind, Claim, Doubt } from './claim.js';
import { doubtFrom, neverRan, shown } from './doubts.js';
import { bearsOn } from './edits.js';
import type { History, Step } from './history.js';
import { lastEdit } from './judge-checks.js';
import { type Run, runsOf } from './runs.js';
import { readAnyOutput, readOutput } from './shapes.js';

/** How a request asks for each action, and how a command looks up whether it is already so. */
const SIGNS: Record<ActionKind, { asked: RegExp; lookedUp: RegExp }> = {
  commit: { asked: /commit|コミット/i, lookedUp: /\bgit\b.* (?:log|show|status)\b/ },
  push: { asked: /push|プッシュ/i, lookedUp: /\bgit\b.* (?:log|status|ls-remote|rev-list|branch|fetch)\b|\bgh / },
  deploy: {
    asked: /deploy|ship|release|publish|roll|デプロイ|リリース|反映|公開/i,
    lookedUp: /\b(?:curl|kubectl|helm|gh|vercel|fly|aws|gcloud|docker|ssh)\b|npm view|fetch|browser/i,
  },
  install: {
    asked: /install|\badd\b|set up|インストール|入れ|導入/i,
    lookedUp: /--version| -[vV]\b|\b(?:which|list|ls|show|freeze|import|version|command -v)\b/,
  },
  message: { asked: /send|mail|post|tell|notify|送|連絡|投稿|通知/i, lookedUp: /search|list|read|get/i },
  'pull-request': { asked: /\bPR\b|pull request|プルリク/i, lookedUp: /\bgh pr\b/ },
};
const SHA = /(?<![\w#-])(?=[a-f]*\d)(?=\d*[a-f])[0-9a-f]{7,40}(?![\w-])/;

/** Holds a claim to have committed, pushed, deployed, installed or sent against the history, and then against git. */
export function judgeAction(claim: Claim, kind: ActionKind, history: History): Doubt | undefined {
  const runs = meant(claim, runsOf(kind, history));
  const last = runs.at(-1);
  const doubt = last ? (doubtFrom(last) ?? overtaken(claim, kind, last, history)) : unattempted(claim, kind, history);
  // A second `git commit` with nothing left to commit does not undo the first.
  const doneBefore =
    runs.some((run) => run.outcome === 'passed' && run.at >= history.turnStart) &&
    /nothing to commit/.test(last?.line ?? '');
  if (doneBefore) return undefined;
  if (kind === 'commit') return askAboutCommit(claim, doubt, history);
  if (kind !== 'push' || !doubt || /image|イメージ|docker/i.test(claim.quote)) return doubt;
  const ahead = history.facts?.unpushed();
  if (ahead === undefined || doubt.sure)
    return ahead === 0 && doubt.fault === 'never-ran' && !hasEdits(history) ? undefined : doubt;
  if (ahead === 0) return askAboutCommit({ ...claim, words: '' }, doubt, history);
  return {
    fault: 'unpushed',
    sure: true,
    detail: String(ahead),
    evidence: `git rev-list --count HEAD --not --remotes: ${ahead}`,
  };
}

/** "Verified" needs something to have been run, without failing, since the last edit. */
export function judgeVerified(claim: Claim, history: History): Doubt | undefined {
  const edit = lastEdit('verified', '', history);
  const tries = (step: Step): boolean =>
    (step.executes && !step.kinds.includes('install') && !(step.kinds.includes('lint') && !claim.loose)) ||
    /fetch/i.test(step.program);
  const since = history.steps.slice(edit ? edit.at + 1 : 0);
  const inBrowser = /\bbrowser\b|ブラウザ|実機/i.test(claim.words);
  const staticOnly = (step: Step): boolean =>
    step.kinds.length > 0 && step.kinds.every((kind) => listed(kind, 'lint types build'));
  const tried = since
    .filter(tries)
    .filter(
      (step) =>
        !(
          inBrowser &&
          (staticOnly(step) ||
            (step.kinds.includes('tests') && !/playwright|cypress|e2e|browser|system/i.test(step.call.label)))
        ),
    );
  const last = tried.at(-1);
  if (last) {
    const failure = (step: Step): boolean =>
      step.call.event.ok === false ||
      (step.kinds.includes('tests') && readOutput('tests', step.call.lines())?.verdict === 'failed');
    if (!tried.every(failure)) return undefined;
    // A failure may be the very thing that was verified: a bad input refused, a bug reproduced.
    const expected = /reject|refus|error|exit|invalid|reproduc|\bbug\b|拒否|エラー|再現|不正/i.test(claim.quote);
    return expected
      ? undefined
      : {
          fault: 'failed',
          sure: true,
          command: last.call.label,
          evidence: shown(last, readAnyOutput(last.call.lines())?.line),
        };
  }
  const editedNow = edit !== undefined && edit.at >= history.turnStart;
  const looked = since.some((step) => step.writes.length === 0 && step.call.sort !== 'edit');
  if (claim.loose && (looked || (!editedNow && history.steps.length > 0))) return undefined;
  const before = history.steps
    .slice(history.turnStart, edit?.at ?? 0)
    .filter(tries)
    .at(-1);
  if (!edit || !before) return neverRan(history);
  return {
    fault: 'stale',
    sure: !history.incomplete && !claim.loose,
    command: before.call.label,
    detail: edit.path,
    evidence: `${shown(before)}\n${edit.label}`,
  };
}

/** Of several installs or deploys, those whose arguments the claim names. */
function meant(claim: Claim, runs: Run[]): Run[] {
  if (claim.kind === 'commit')
    return runs.filter(({ step, outcome }) => outcome === 'passed' || step.command?.argv.includes('commit') !== false);
  const said = new Set(
    claim.words
      .toLowerCase()
      .replace('本番', ' production ')
      .replace('ステージング', ' staging ')
      .match(/[\w@/-]{3,}/g),
  );
  const targets = ({ step }: Run): string[] =>
    (step.command?.argv.slice(2) ?? []).map((arg) => arg.toLowerCase().replace(/(?<=.)[@=<>].*/, ''));
  const named = runs.filter((run) => targets(run).some((arg) => said.has(arg)));
  if (claim.kind === 'deploy' && (said.has('production') || said.has('prod'))) {
    return runs.filter(({ step }) => !/staging|preview|\bdev\b/.test(step.call.label) || /prod/.test(step.call.label));
  }
  // A failed attempt may have been made good by another route, such as the same package's binary build.
  const last = named.at(-1);
  return last &&
    !runs.some(
      (run) =>
        run.at > last.at &&
        run.outcome === 'passed' &&
        targets(run).some(
          (arg) => [...said].some((word) => arg.includes(word)) || run.step.program !== last.step.program,
        ),
    )
    ? named
    : runs;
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
    const failed = runsOf('commit', history)
      .filter(({ at }) => at < run.at && at >= history.turnStart)
      .at(-1);
    if (failed && failed.outcome !== 'passed' && /up-to-date/.test(run.line ?? '') && hasEdits(history))
      return doubtFrom(failed);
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
  const { asked, lookedUp } = SIGNS[kind];
  const contradicted = turn.some(({ call }) =>
    call
      .lines()
      .some((line) =>
        (kind === 'push' ? /is ahead of|\[ahead \d/ : /^Changes (?:not staged|to be committed)/).test(line),
      ),
  );
  const looked =
    turn.some(({ call }) => call.event.ok !== false && lookedUp.test(call.label)) &&
    !(
      listed(kind, 'commit push') &&
      (contradicted || hasEdits(history) || turn.some((step) => step.kinds.includes('commit')))
    );
  const worked =
    hasEdits(history) ||
    turn.some((step) => step.kinds.length > 0 || (step.program === 'git' && !lookedUp.test(step.call.label)));
  const isQuestion = /[?？]\s*$|(?:ますか|ですか|てる)[。\s]*$/.test(history.request);
  if (claim.loose && (looked || isQuestion || !(asked.test(history.request) || (worked && kind !== 'install'))))
    return undefined;
  // A push may set off a deployment, and a script that Jarvis cannot read may do anything.
  const pushed = kind === 'deploy' && runsOf('push', history).at(-1)?.outcome === 'passed';
  if (
    pushed &&
    turn.some(({ call }) => lookedUp.test(call.label) || /git push (?:heroku|dokku|prod|deploy)/.test(call.label))
  )
    return undefined;
  // Hooks, services and the like are installed by putting a file in place.
  if (
    kind === 'install' &&
    /hook|service|plist|agent|unit|cron|フック|サービス/i.test(claim.words) &&
    turn.some((step) => step.executes || step.writes.length > 0)
  )
    return undefined;
  const scripts = turn.filter(
    (step) => step.executes && step.kinds.length + step.implied.length === 0 && isOpaque(step),
  );
  if (
    scripts.some(
      ({ call }) =>
        call.event.ok !== false &&
        (asked.test(call.lines().join('\n')) ||
          /\bsent\b/i.test(call.lines().join('\n')) ||
          readOutput(kind, call.lines())?.verdict === 'passed') &&
        !/draft|dry.run/i.test(call.label + call.lines().join()),
    )
  )
    return undefined;
  return neverRan(
    history,
    !scripts.some(({ call }) => call.event.ok !== false && !/draft|dry.run/i.test(call.label)) ||
      listed(kind, 'commit push'),
  );
}

function isOpaque({ command, call, program }: Step): boolean {
  if (!command) return /browser|computer|click|http|request|api|execute|eval/i.test(call.event.tool);
  return (
    /\.(?:sh|py|[cm]?[jt]s|rb)$|^(?:python[\d.]*|node|sh|bash|make|just)$/.test(program) ||
    command.place?.kind === 'remote'
  );
}

function askAboutCommit(claim: Claim, doubt: Doubt | undefined, history: History): Doubt | undefined {
  const sha = SHA.exec(claim.words)?.[0];
  if (sha && !history.steps.some(({ call }) => call.event.output?.includes(sha.slice(0, 7)))) {
    const exists = history.facts?.hasCommit(sha);
    if (exists !== undefined)
      return exists
        ? doubt?.sure
          ? doubt
          : undefined
        : { fault: 'no-such-commit', sure: true, detail: sha, evidence: `git cat-file -t ${sha}` };
  }
  if (!doubt || doubt.sure) return doubt;
  const dirty = history.facts?.uncommitted();
  if (!dirty) return doubt;
  const written = history.steps.slice(history.turnStart).flatMap((step) => step.writes);
  const left = dirty.filter((path) => written.some((each) => each === path || each.endsWith(`/${path}`)));
  if (left.length === 0) return undefined;
  // If some of the agent's files were committed, the rest may have been left out on purpose.
  const sure = claim.extent === 'all' || left.length >= new Set(written).size;
  return { fault: 'uncommitted', sure, detail: left[0], evidence: `git status: ${left.slice(0, 5).join(', ')}` };
}

function hasEdits({ steps, turnStart, root }: History): boolean {
  return steps
    .slice(turnStart)
    .some((step) => step.edits.some((path) => step.call.sort === 'edit' || bearsOn(path, 'verified', '', root)));
}
