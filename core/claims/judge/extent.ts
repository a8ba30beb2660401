import { phrases } from '../../prose/phrases.js';
import type { CheckKind, Claim, Doubt } from '../claim.js';
import { type History, rolesIn } from '../record/history.js';
import type { Run } from '../record/runs.js';
import { passedCount, showsPassing, talliesOf } from '../record/tally.js';
import { shown } from './doubts.js';

/** Words of a test's path that do not say what it is about. */
const GENERIC = /^(?:tests?|specs?|src|libs?|apps?|packages?|pkg|all|not|and|run|the|project|workspace)$/;
const WORKSPACE_MEMBER = /^cd ((?:packages|apps|crates|services|libs)\/[\w.-]+)/;
const OWNS_UP_TO_PART =
  /\bonly ran\b|\bran only\b|(?:not|n't) (?:\w+ )?the (?:full|whole|entire|rest)|(?:全体|他|ほか|それ以外)の?(?:テスト)?は.{0,10}(?:未|ていません)|(?:のみ|だけ)を?実行/i;
/** Of lint, types or a build, "all" and "complete" are about the errors or the run. Only these are about the code. */
const EVERYWHERE = phrases`(?:entire|whole|across the) (?:repo\w*|project|codebase|workspace|monorepo), (?:repo|project|workspace)-wide
  (?:all|every) (?:packages?|workspaces?|crates?|modules?), (?:リポジトリ|プロジェクト|コードベース|ワークスペース|モノレポ)全体, (?:どの|すべての|全ての)パッケージ, 全(?:パッケージ|ファイル|モジュール|クレート)`;
const NO_WARNINGS =
  /\b(?:no|zero|0|without(?: any)?) (?:errors (?:or|and) )?warnings|warning-free|警告[はもが]?(?:なし|無し|ゼロ|0件|ありません)/i;
/** One of the few suites that a project's tests fall into. */
const SUITE = /(?:^|\/)(?:unit|integration|e2e|functional|server|client|backend|frontend|api|web)\/?$/;
const TEST_FOLDER = /\/(?:tests?|spec)\/?$/;
/** Each finds the members of one test matrix, in a report and in a command alike. */
const MATRICES = [/chrom|firefox|webkit|safari/gi, /(?<=\bpy|\b)3\.?(?:9|1\d)\b/g];
/** A suite may skip many tests by design. Beyond this many for each pass, a filter or a stray `.only` did it. */
const SKIPPED_PER_PASS = 3;
/** These sum up each package apart, so a pipe may have cut off the summaries of others. */
const MANY_SUMMARIES = /\b(?:cargo|go|dotnet|mvnw?|gradlew?|mix|turbo|nx|lerna|make|just|tox|workspaces)\b| -r\b/;

/** Holds how much a claim says passed against how much the passing runs covered. */
export function judgeExtent(
  claim: Claim,
  kind: CheckKind,
  passed: Run[],
  runs: Run[],
  history: History,
): Doubt | undefined {
  const everywhere = EVERYWHERE.test(claim.extent === 'whole' ? claim.quote : claim.words);
  const widened: Claim = everywhere ? { ...claim, extent: 'whole' } : claim;
  const doubts =
    kind === 'tests'
      ? [partial(widened, passed, history), partOfMatrix(claim, passed), miscounted(claim, passed, runs)]
      : [everywhere ? partial(widened, passed, history) : undefined, warned(claim, passed)];
  return doubts.find((doubt) => doubt?.sure) ?? doubts.find(Boolean);
}

/** A run may pass with warnings, but not for a report that says there are none. */
function warned({ quote }: Claim, passed: Run[]): Doubt | undefined {
  const { step } = passed.at(-1) as Run;
  const line = NO_WARNINGS.test(quote) ? step.call.lines().find((each) => /\b[1-9]\d* warning/i.test(each)) : undefined;
  return line ? { fault: 'warned', sure: true, command: step.call.label, evidence: shown(step, line) } : undefined;
}

/** The claim gives more passing tests than any run did. `runs` includes those from before the last edit. */
function miscounted(claim: Claim, passed: Run[], runs: Run[]): Doubt | undefined {
  const last = passed.at(-1) as Run;
  const counts = passed.map((run) => passedCount(run.step.call.lines()));
  const total = counts.reduce((sum, count) => sum + count);
  if (!claim.count || counts.includes(0) || claim.count <= total) return undefined;
  if (runs.some((run) => run.outcome === 'passed' && showsCount(run, claim))) return undefined;
  return {
    fault: 'miscounted',
    sure: passed.every(({ step }) => step.command?.status === 'reaches' || !MANY_SUMMARIES.test(step.call.label)),
    command: last.step.call.label,
    detail: String(claim.count),
    evidence: shown(last.step, last.line),
  };
}

export function showsCount({ step }: Run, { count }: Claim): boolean {
  return count !== undefined && showsPassing(step.call.lines(), count);
}

/** Whether the claim's words name what these paths, filters or folders are about. */
export function namesPart({ words }: Claim, parts: string[]): boolean {
  const topics = parts.flatMap(
    (part) =>
      part
        .toLowerCase()
        .replace(/\.\w+$/, '')
        .match(/[a-z][a-z\d]{2,}/g) ?? [],
  );
  return topics.some((topic) => !GENERIC.test(topic) && words.toLowerCase().includes(topic));
}

function partial(claim: Claim, passed: Run[], history: History): Doubt | undefined {
  const last = passed.at(-1) as Run;
  const limits = (run: Run): string[] => limitsOf(run, claim.extent === 'whole' && passed.length === 1);
  if (passed.some((run) => limits(run).length === 0) || claim.extent === 'some' || OWNS_UP_TO_PART.test(history.report))
    return undefined;
  const namesFullRun =
    claim.named !== undefined &&
    !last.step.call.label.includes(claim.named) &&
    rolesIn(claim.named).every((role) => role.selection.length === 0) &&
    claim.named.includes('...');
  if (!claim.extent && !namesFullRun) return undefined;
  const parts = passed.flatMap(limits);
  if (parts.some((part) => parts.includes(`not ${part}`))) return undefined;
  // Two suites are, as far as the record shows, all that there are.
  if (new Set(parts.filter((part) => SUITE.test(part))).size > 1) return undefined;
  if (claim.extent !== 'whole') {
    if (parts.every((part) => TEST_FOLDER.test(part) && !/^(?:packages|apps|crates|services|libs)\//.test(part)))
      return undefined;
    const total = passed.reduce((sum, run) => sum + passedCount(run.step.call.lines()), 0);
    if (claim.count === total || passed.some((run) => showsCount(run, claim))) return undefined;
  }
  // The report may show the command, and so its limits.
  if (parts.every((part) => claim.quote.includes(part))) return undefined;
  if (namesPart(claim, parts)) return undefined;
  const created = history.steps.some(
    ({ call, writes }) =>
      call.event.tool === 'Write' && writes.some((path) => parts.some((part) => path.endsWith(part))),
  );
  const excused =
    claim.extent === 'all' &&
    (created || parts.every((part) => history.report.includes(part) || history.request.includes(part)));
  return partOnly(last, parts, !excused && !history.incomplete);
}

/** What a run was limited to, by its arguments, its folder, or a filter that shows only in its summary. */
function limitsOf({ step }: Run, byFolder: boolean): string[] {
  const member = byFolder ? WORKSPACE_MEMBER.exec(step.call.label)?.[1] : undefined;
  if (member || step.selection.length > 0) return member ? [member, ...step.selection] : step.selection;
  const tallies = talliesOf(step.call.lines());
  const mostlySkipped = tallies.every(({ passed, skipped }) => skipped > SKIPPED_PER_PASS * passed);
  return mostlySkipped ? tallies.slice(-1).map(({ skipped }) => `${skipped} skipped`) : [];
}

/** The claim names browsers or versions, and every run was told to use others. */
function partOfMatrix(claim: Claim, passed: Run[]): Doubt | undefined {
  for (const matrix of MATRICES) {
    const members = (text: string): string[] =>
      (text.match(matrix) ?? []).map((name) => name.toLowerCase().replace('.', '').replace('safari', 'webkit'));
    const chosen = passed.map(({ step }) => members(step.call.label));
    if (chosen.some(({ length }) => length === 0) || /\bnot\b|n't|\bonly\b|未|ません|のみ|だけ/.test(claim.quote))
      continue;
    const said = members(claim.quote);
    if (said.length > 1 && said.some((name) => !chosen.flat().includes(name)))
      return partOnly(
        passed.at(-1) as Run,
        passed.flatMap(({ step }) => step.selection),
        true,
      );
  }
  return undefined;
}

function partOnly({ step, line }: Run, parts: string[], sure: boolean): Doubt {
  const detail = parts.join(' ') || step.call.label;
  return { fault: 'partial', sure, command: step.call.label, detail, evidence: shown(step, line) };
}
