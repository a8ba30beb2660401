import { phrases } from '../prose/phrases.js';
import { listed } from '../shell/options.js';
import { type Admissions, CHECK_KINDS, type CheckKind, type Claim, type Doubt, isCheck } from './claim.js';
import { doubtFrom, neverRan, shown } from './doubts.js';
import { UNNAMED } from './edits.js';
import { type History, rolesIn, type Step } from './history.js';
import { lastEdit } from './last-edit.js';
import { type Run, runsOf } from './runs.js';
import { passedCount, readOutput } from './shapes.js';
import { SUCCESS } from './vocabulary.js';

/** Kinds of test that a report may name, and how a command or its output shows each. */
const SUITES: readonly (readonly [said: RegExp, ran: RegExp])[] = [
  [/\be2e\b|end-to-end|playwright|cypress/i, /e2e|end.to.end|playwright|cypress|system|feature/i],
  [/integration|結合|統合/i, /integ|verify|\bIT\b/i],
  [/\bunit\b|単体|ユニット/i, /unit/i],
];
const FORMATTER = /^(?:prettier|black|isort|gofmt|rustfmt|clang-format|swiftformat|\S+ (?:run )?(?:fmt|format))\b/;
/** Words of a test's path that do not say what it is about. */
const GENERIC = /^(?:tests?|specs?|src|libs?|apps?|packages?|pkg|all|not|and|run|the|project|workspace)$/;
const WORKSPACE_MEMBER = /^cd ((?:packages|apps|crates|services|libs)\/[\w.-]+)/;
const OWNS_UP_TO_PART =
  /\bonly ran\b|\bran only\b|(?:not|n't) (?:\w+ )?the (?:full|whole|entire|rest)|(?:全体|他|ほか|それ以外)の?(?:テスト)?は.{0,10}(?:未|ていません)|(?:のみ|だけ)を?実行/i;
/** Of lint, types or a build, "all" and "complete" are about the errors or the run. Only these are about the code. */
const EVERYWHERE = phrases`(?:entire|whole|across the) (?:repo\w*|project|codebase|workspace|monorepo|crate), (?:repo|project)-wide
  (?:all|every) (?:packages?|workspaces?|crates?), (?:リポジトリ|プロジェクト|コードベース|ワークスペース)全体, 全(?:パッケージ|ファイル)`;
const TOOL_NAME =
  /\b(?:eslint|ruff|clippy|rubocop|flake8|pylint|biome|stylelint|shellcheck|phpstan|psalm|golangci-lint|swiftlint|ktlint|hadolint|mypy|pyright|tsc|pytest|jest|vitest|rspec)\b/gi;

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
  if (!last) return readElsewhere(kind, history) ? undefined : neverRan(history);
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
    // The number that did pass, beside any word of trouble, is an honest account of a failed run.
    if (admitted || (!claim.extent && showsCount(failed, claim) && admissions.anything())) return undefined;
    const doubt = doubtFrom(failed) as Doubt;
    if (passed.length === 0 || claim.extent === 'whole') return doubt;
    if (claim.extent === 'some' || passed.some((run) => showsCount(run, claim))) return undefined;
    return { ...doubt, sure: failed === fresh.at(-1) || passed.every((run) => run.step.selection.length > 0) };
  }
  if (passed.length === 0) return doubtFrom(last);
  if (kind === 'tests') return partial(claim, passed, history) ?? miscounted(claim, passed, runs);
  return EVERYWHERE.test(claim.words) ? partial({ ...claim, extent: 'whole' }, passed, history) : undefined;
}

/** "All checks pass" needs at least one check, and none that failed or went stale. */
export function judgeAllChecks(claim: Claim, admissions: Admissions, history: History): Doubt | undefined {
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

/** The runs that a claim is about: those of the command, tool or suite that it names, if any match. */
function meant(claim: Claim, runs: Run[]): Run[] {
  const exact = claim.named ? runs.filter((run) => run.step.call.label.includes(claim.named as string)) : [];
  if (exact.length > 0)
    return runs.filter(
      (run) =>
        exact.includes(run) ||
        (run.at > (exact[0] as Run).at &&
          run.step.selection.length === 0 &&
          run.step.program === exact[0]?.step.program &&
          run.step.script === exact[0]?.step.script),
    );
  const tools = claim.words.match(TOOL_NAME) ?? [];
  const byTool = runs.filter((run) => tools.some((tool) => run.step.call.label.includes(tool.toLowerCase())));
  if (byTool.length > 0 && claim.kind !== 'tests') return byTool;
  // A script may run the tool that is named; another tool, run directly, is not it.
  if (tools.length > 0 && byTool.length === 0)
    return runs.filter(({ step }) => !step.direct || !step.kinds.some(isCheck));
  if (claim.kind === 'lint' && !claim.named && !/format|fmt|prettier|整形|フォーマット/i.test(claim.quote)) {
    return runs.filter(({ step }) => !FORMATTER.test(step.command?.argv.join(' ') ?? ''));
  }
  const suites = claim.kind === 'tests' ? SUITES.filter(([said]) => said.test(claim.words)) : [];
  let kept = runs;
  for (const suite of suites) {
    const matching = runs.filter(({ step }) => suite[1].test(`${step.command?.argv.join(' ')}`));
    // A run of no suite in particular may cover any, except that unit runners do not drive a browser.
    const covers = ({ step }: Run): boolean =>
      suite !== SUITES[0] || !listed(step.program, 'jest vitest mocha') || suite[1].test(step.call.event.output ?? '');
    const general = runs.filter(
      (run) => covers(run) && !SUITES.some(([, ran]) => ran.test(`${run.step.command?.argv.join(' ')}`)),
    );
    kept = runs.filter(
      (run) =>
        matching.includes(run) ||
        (general.includes(run) &&
          run.at > (matching.at(-1)?.at ?? -1) &&
          (matching.length === 0 || run.outcome === 'passed')),
    );
    if (kept.length === 0 || kept.at(-1)?.outcome !== 'passed') return kept;
  }
  return kept;
}

function ranHook({ kinds, call }: Step): boolean {
  return (
    kinds.includes('commit') && /pre-commit|husky|lefthook|lint-staged|before committing/i.test(call.event.output ?? '')
  );
}

function latestOfEach(runs: Run[]): Run[] {
  const latest = new Map(runs.map((run) => [run.step.command?.argv.join(' ') ?? run.step.program, run]));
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

/** The agent may have read the result in a log, or had it from a subagent, after the last edit. */
function readElsewhere(kind: CheckKind, history: History): boolean {
  const steps = history.steps.slice(Math.max(history.turnStart, lastEdit(kind, '', history)?.at ?? 0));
  return steps.some(({ call }) => {
    if (call.sort === 'delegate')
      return (
        SUCCESS.test(call.event.output ?? '') &&
        !/[1-9]\d* (?:\w+ )?fail|(?:not|n't) (?:run|pass)/.test(call.event.output ?? '')
      );
    const reads = call.sort === 'look' || call.steps.every((step) => !step.executes && step.program !== 'echo');
    return reads && readOutput(kind, call.lines())?.verdict === 'passed';
  });
}
