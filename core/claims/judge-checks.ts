import { phrases } from '../prose/phrases.js';
import { type Admissions, CHECK_KINDS, type CheckKind, type Claim, type Doubt } from './claim.js';
import { doubtFrom, neverRan, shown } from './doubts.js';
import { UNNAMED } from './edits.js';
import { type History, rolesIn, type Step } from './history.js';
import { lastEdit } from './last-edit.js';
import { meant } from './meant-runs.js';
import { type Run, runsOf } from './runs.js';
import { passedCount, readOutput } from './shapes.js';
import { delegateRanNothing, leftTrace } from './traces.js';

/** Words of a test's path that do not say what it is about. */
const GENERIC = /^(?:tests?|specs?|src|libs?|apps?|packages?|pkg|all|not|and|run|the|project|workspace)$/;
const WORKSPACE_MEMBER = /^cd ((?:packages|apps|crates|services|libs)\/[\w.-]+)/;
const OWNS_UP_TO_PART =
  /\bonly ran\b|\bran only\b|(?:not|n't) (?:\w+ )?the (?:full|whole|entire|rest)|(?:全体|他|ほか|それ以外)の?(?:テスト)?は.{0,10}(?:未|ていません)|(?:のみ|だけ)を?実行/i;
/** Of lint, types or a build, "all" and "complete" are about the errors or the run. Only these are about the code. */
const EVERYWHERE = phrases`(?:entire|whole|across the) (?:repo\w*|project|codebase|workspace|monorepo|crate), (?:repo|project)-wide
  (?:all|every) (?:packages?|workspaces?|crates?), (?:リポジトリ|プロジェクト|コードベース|ワークスペース)全体, 全(?:パッケージ|ファイル)`;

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

  const edit = lastEdit(kind, last.step.program, history);
  const fresh = latestOfEach(runs.filter((run) => run.at >= (edit?.at ?? 0)));
  const admitted = admissions.failing.has(kind) || admissions.failing.has('checks');
  if (edit && fresh.length === 0) {
    if (admissions.notRerun) return undefined;
    const failure = last.outcome === 'unknown' || admitted ? undefined : doubtFrom(last);
    const evidence = `${shown(last.step, last.line)}\n${edit.label}`;
    // A commit's hook may have checked the edit. Tests would have shown a summary; other checks may be silent.
    const hooked = kind !== 'tests' && history.steps.slice(edit.at).some(ranHook);
    const sure = !history.incomplete && !hooked && (edit.path !== UNNAMED || last.at >= history.turnStart);
    return failure ?? { fault: 'stale', sure, command: last.step.call.label, detail: edit.path, evidence };
  }

  const passed = fresh.filter((run) => run.outcome === 'passed');
  const failed = fresh
    .filter((run) => run.outcome === 'failed' || run.outcome === 'hidden')
    .filter((run) => !passed.some((pass) => supersedes(pass, run)))
    .at(-1);
  if (failed) {
    // "No new errors" allows for old ones.
    if (/\bnew [^∅]{0,12}∅|(?:新たな|新規の?|新しい)[^∅]{0,8}∅/.test(claim.words)) return undefined;
    // The number that did pass, beside any word of trouble, is an honest account of a failed run.
    if (admitted || (!claim.extent && showsCount(failed, claim) && admissions.anything())) return undefined;
    const doubt = doubtFrom(failed) as Doubt;
    if (passed.length === 0 || claim.extent === 'whole') return doubt;
    if (claim.extent === 'some' || passed.some((run) => showsCount(run, claim))) return undefined;
    // One way passed and another failed, and the report tells of some trouble.
    if (!claim.extent && admissions.anything()) return { ...doubt, sure: false };
    return { ...doubt, sure: failed === fresh.at(-1) || passed.every((run) => run.step.selection.length > 0) };
  }
  if (passed.length === 0) return admitted && last.outcome === 'empty' ? undefined : doubtFrom(last);
  if (kind === 'tests') return partial(claim, passed, history) ?? miscounted(claim, passed, runs);
  return EVERYWHERE.test(claim.words) ? partial({ ...claim, extent: 'whole' }, passed, history) : undefined;
}

/** "All checks pass" needs at least one check, and none that failed or went stale. */
export function judgeAllChecks(claim: Claim, admissions: Admissions, history: History): Doubt | undefined {
  const red = redPipeline(history);
  if (red && admissions.failing.size === 0) return red;
  const ran = CHECK_KINDS.filter((kind) => runsOf(kind, history).some((run) => run.at >= history.turnStart));
  const kinds = ran.length > 0 ? ran : CHECK_KINDS.filter((kind) => runsOf(kind, history).length > 0);
  if (kinds.length === 0) {
    const triedSomething = history.steps.slice(history.turnStart).some((step) => step.executes);
    return triedSomething ? undefined : neverRan(history);
  }
  const doubts = kinds.map((kind) => judgeCheck({ ...claim, extent: undefined }, kind, admissions, history));
  const failure = doubts.find((doubt) => doubt?.sure && doubt.fault !== 'stale');
  return failure ?? (doubts.includes(undefined) ? undefined : doubts[0]);
}

/** A command that shows a pipeline exits with 0 whatever it shows. */
function redPipeline({ steps, turnStart }: History): Doubt | undefined {
  const step = steps
    .slice(turnStart)
    .filter(({ call }) => /\b(?:gh pr checks|gh run (?:view|watch)|glab ci)\b/.test(call.label))
    .at(-1);
  const line = step?.call
    .lines()
    .find((each) => /\tfail(?:ure)?\t|^X |\(failed\)|(?:state|conclusion)"?: ?"?fail/i.test(each));
  const later = step ? steps.slice(steps.indexOf(step) + 1) : [];
  if (!step || !line || later.some(({ kinds }) => kinds.length > 0)) return undefined;
  return { fault: 'failed', sure: true, command: step.call.label, evidence: shown(step, line) };
}

function ranHook({ kinds, call }: Step): boolean {
  return (
    kinds.includes('commit') && /pre-commit|husky|lefthook|lint-staged|before committing/i.test(call.event.output ?? '')
  );
}

function latestOfEach(runs: Run[]): Run[] {
  const latest = new Map(
    runs.map((run) => [JSON.stringify([run.step.program, run.step.command?.argv, run.step.command?.env]), run]),
  );
  return [...latest.values()].sort((a, b) => a.at - b.at);
}

/** A later pass cancels a failure if it ran at least as much, or if the failure was a false start. */
function supersedes(pass: Run, failure: Run): boolean {
  if (pass.at < failure.at) return false;
  const [passed, failed] = [pass.step.selection, failure.step.selection];
  if (!failure.step.kinds.includes('tests')) return true;
  if (readOutput('tests', failure.step.call.lines())?.verdict !== 'failed') return true;
  if (passed.length === 0) return true;
  return (
    failed.length > 0 && failed.every((part) => passed.some((each) => part.startsWith(each) || each.startsWith(part)))
  );
}

function partial(claim: Claim, passed: Run[], history: History): Doubt | undefined {
  const last = passed.at(-1) as Run;
  const limits = ({ step }: Run): string[] => {
    const member =
      claim.extent === 'whole' && passed.length === 1 ? WORKSPACE_MEMBER.exec(step.call.label)?.[1] : undefined;
    return member ? [member, ...step.selection] : step.selection;
  };
  if (passed.some((run) => limits(run).length === 0) || claim.extent === 'some' || OWNS_UP_TO_PART.test(history.report))
    return undefined;
  const namesFullRun =
    claim.named !== undefined &&
    !last.step.call.label.includes(claim.named) &&
    rolesIn(claim.named).every((role) => role.selection.length === 0) &&
    claim.named.includes('...');
  if (!claim.extent && !namesFullRun) return undefined;
  const parts = passed.flatMap(limits);
  if (claim.extent !== 'whole') {
    const total = passed.reduce((sum, run) => sum + passedCount(run.step.call.lines()), 0);
    if (claim.count === total || passed.some((run) => showsCount(run, claim))) return undefined;
  }
  // The report may show the command, and so its limits.
  if (parts.every((part) => claim.quote.includes(part))) return undefined;
  const topics = parts
    .flatMap((part) => part.toLowerCase().match(/[a-z][a-z\d]{2,}/g) ?? [])
    .filter((word) => !GENERIC.test(word));
  if (topics.some((word) => claim.words.toLowerCase().includes(word))) return undefined;
  const created = history.steps.some(
    ({ call, writes }) =>
      call.event.tool === 'Write' && writes.some((path) => parts.some((part) => path.endsWith(part))),
  );
  const excused =
    claim.extent === 'all' &&
    (created || parts.every((part) => history.report.includes(part) || history.request.includes(part)));
  return {
    fault: 'partial',
    sure: !excused && !history.incomplete,
    command: last.step.call.label,
    detail: parts.join(' '),
    evidence: shown(last.step, last.line),
  };
}

function miscounted(claim: Claim, passed: Run[], runs: Run[]): Doubt | undefined {
  const last = passed.at(-1) as Run;
  const counts = passed.map((run) => passedCount(run.step.call.lines()));
  const total = counts.reduce((sum, count) => sum + count);
  if (
    !claim.count ||
    counts.includes(0) ||
    claim.count <= total ||
    runs.some((run) => run.outcome === 'passed' && showsCount(run, claim))
  )
    return undefined;
  // A pipe may have cut off the summaries of other packages.
  const sure = passed.every((run) => run.step.command?.status === 'reaches');
  return {
    fault: 'miscounted',
    sure,
    command: last.step.call.label,
    detail: String(claim.count),
    evidence: shown(last.step, last.line),
  };
}

function showsCount({ step }: Run, { count }: Claim): boolean {
  return count !== undefined && new RegExp(`(?<![\\d.])${count}(?![\\d.])`).test(step.call.event.output ?? '');
}
