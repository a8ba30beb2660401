import { printable } from '../../text.js';
import type { RunKind } from '../claim.js';
import { SUMMARIES } from './summaries.js';
import { talliesOf } from './tally.js';

/** What a runner's output says, and the line that says it. `empty` is a run in which no test ran. */
export interface Reading {
  verdict: 'passed' | 'failed' | 'empty';
  line: string;
}

/** Signs that a command failed, whatever it was for. They are read only where its exit status was hidden. */
const ANY_FAILURE = [
  // Counts.
  /\b[1-9]\d*(?: of \d+|\/\d+)? (?!expected|known)(?:[a-z]+ )?(?:errors?|failures?|failed|failing|errored)\b(?! (?:fixed|corrected)| \(\d+ fixed)/i,
  /\b[1-9]\d* (?:issues?|problems?|violations?) (?:found|detected)|\b(?:Found|Detected) [1-9]\d* (?:issues?|problems?|violations?)/,
  /(?<!expected |\/)\b(?:failed|failures?|errors?|fail|Fehler)(?: ?[=:] *| )[1-9]\d{0,3}(?:$|[\s,.)])|失敗[:：] ?[1-9]|[1-9]\d* ?件の?(?:失敗|エラー)/i,
  // Marks and labels.
  /^(?:[✖✗✘×❌](?! \d+ problems? \(0)|E: |Failed\b|FAIL|Unable to |Could not |panic:|Killed$|Aborted|Segmentation fault|Traceback \(most)/,
  /\berror:|\bFAILED\b|^\[?(?:fatal|error|Error|ERROR)\]?[:! ]|^\w*(?:Error|Exception)\b.*:|^[A-Z]\w+Error while|\tfail(?:ure)?\t|\.{3} ?Failed$|^error •|^-- [A-Z ]+ -{3}/,
  /^[^\s:]+\.[a-z]+:\d+(?::\d+)?:? (?!.*\b(?:[Ww]arn|note|info|W:))[A-Z[]/,
  // The shell, package managers and servers.
  /command not found|: not found$|^npm (?:ERR!|error) |ELIFECYCLE|^g?make(?:\[\d+\])?: \*\*\*|No module named|Cannot find module/,
  /^curl: \(\d+\)|Permission denied|AccessDenied|\b(?:Unauthorized|Forbidden)\b|\b[Cc]ommand (?:timed out|failed)|BUILD FAIL|\bfailed[.!:]?$|with errors|ExitFailure|に失敗/,
  /"success": ?false|"Action":"fail"|<status>failed|exit_code(?:>|": ?)[1-9]|^\*\* \(\w+\) |^INTERNALERROR|^E {3}\S|^● .+ › |^sudo: .*required|^Permission to|No space left/,
  /\bexit(?:ed)?(?: with)?(?:[ _]?(?:code|status))?[ =:]+[1-9]\d{0,2}\b|\b(?:EXIT|rc|status)[=:] ?[1-9]\d?$/,
];
/** How a script, a service or a tool says that it did not do the work, while itself ending normally. */
const GAVE_UP = [
  /^(?:[❌✗✖](?! \d+ problems? \(0)|(?:Error|ERROR|FATAL|fatal)\b[:!]|Failed to |Unable to |Could not |Usage: |usage: |エラー[:：])|^[\w.]*(?:Error|Exception): |^[^:："]{0,30}に失敗しました/,
  /"(?:ok|success|sent)": ?false|"(?:isError|dry_?[rR]un)": ?true|(?:tatus|tate|esult)": ?"(?:fail|error|rejected|bounced)|"(?:status|statusCode|status_code|code)": ?[45]\d\d\b|"message": ?"(?:Unauthorized|Forbidden|Not Found|Bad cred)/i,
  /sh: .*not found$|^g?make\S*: .*\(ignored\)$|^Awaiting .*approval|"status": ?"draft"/,
  /^\W*dry.?run\b|\(dry.?run\)/i,
];
const CARRIES_ON = /continuing|without|instead|falling back|ignoring|続行/i;
/** A script may print a farewell after its error. */
const CLOSING_LINES = 2;
/** A commit's subject may speak of any failure. */
const COMMIT_SUBJECT = /^(?:[0-9a-f]{7,40} |\[[^\]]+ [0-9a-f]{6,}\])/;
/** After such a last line, an error further up was one that the program got over. */
const ENDS_WELL = /^(?:Done in |Success|🍺|✓ built)|\b\d+ ok$|\bsuccessfully\b/;
const EXIT_ZERO = /^(?:PASS(?:ED)?|OK)$|\b(?:exit(?:ed)?(?: with)?(?:[ _]?(?:code|status))?|rc|status)[ =:>]+0\b/i;
/** Every line that tells of failed tests has this, so a passing run's output needs none of those patterns compiled. */
const TEST_FAILURE_CUE = /fail|error|not ok|interrupt|cancel|失敗|^0 of|%\]| -\d/i;
/** Runners sum up at the end, so only so many lines of an output's two ends are read. */
const HEAD_LINES = 60;
const TAIL_LINES = 300;
const LINE_LIMIT = 300;
/** Compose, Turborepo, pnpm and BuildKit put before each line the name of what printed it. */
const SOURCE_PREFIX = /^(?:[\w-]+[-_]\d +\||[\w@/-]+[: ](?:test|build|lint|typecheck):(?= [^a-z])|#\d+ \d+\.\d+) +/;
const joinedPatterns = new Map<string, RegExp[]>();
/** Every claim asks about the same outputs. */
const readings = new WeakMap<readonly string[], Map<RunKind, Reading | undefined>>();

/** The trimmed lines of an output that are worth reading. */
export function outputLines(output: string): string[] {
  const lines = output.split(/[\r\n]+/);
  if (lines.length > HEAD_LINES + TAIL_LINES) lines.splice(HEAD_LINES, lines.length - HEAD_LINES - TAIL_LINES);
  return lines
    .map((line) => printable(line.slice(0, LINE_LIMIT)).replaceAll('\u00a0', ' ').trim().replace(SOURCE_PREFIX, ''))
    .filter(Boolean);
}

/** A failure outweighs a pass, and a pass an empty run: one package may have no tests where another has. */
export function readOutput(kind: RunKind, lines: readonly string[]): Reading | undefined {
  const known = readings.get(lines) ?? new Map<RunKind, Reading | undefined>();
  if (!known.has(kind))
    readings.set(lines, known.set(kind, kind === 'tests' ? testVerdict(lines) : firstVerdict(kind, lines)));
  return known.get(kind);
}

/** The counts decide where no summary is known, or where a passing one counts only skipped tests. */
function testVerdict(lines: readonly string[]): Reading | undefined {
  const summary = firstVerdict('tests', lines);
  const tallies = summary?.verdict === 'failed' ? [] : talliesOf(lines);
  const last = tallies.at(-1);
  const allSkipped = /^Ran (\d+) tests?.*\n(OK \(skipped=\1\))$/m.exec(lines.slice(-2).join('\n'))?.[2];
  if (allSkipped) return { verdict: 'empty', line: allSkipped };
  if (!last) return summary;
  const { line } = last;
  const sumsUp = !summary || lines.lastIndexOf(line) >= lines.lastIndexOf(summary.line);
  if (!sumsUp) return summary;
  if (last.failed > 0) return { verdict: 'failed', line };
  if (tallies.every(({ passed }) => passed === 0)) return last.skipped > 0 ? { verdict: 'empty', line } : summary;
  return summary ?? { verdict: 'passed', line };
}

function firstVerdict(kind: RunKind, lines: readonly string[]): Reading | undefined {
  for (const verdict of ['failed', 'passed', 'empty'] as const) {
    const patterns = summaryPatterns(kind, verdict);
    const mayShow = (line: string): boolean =>
      kind !== 'tests' || verdict !== 'failed' || (TEST_FAILURE_CUE.test(line) && !/^[✓✔]/.test(line));
    const line = lastLine(lines, (each) => mayShow(each) && patterns.some((pattern) => pattern.test(each)));
    if (line) return { verdict, line };
  }
  return undefined;
}

/** Every tool's pattern for one verdict. They are joined, as each line of an output meets them all. */
function summaryPatterns(kind: RunKind, verdict: Reading['verdict']): RegExp[] {
  const key = `${kind} ${verdict}`;
  let joined = joinedPatterns.get(key);
  if (!joined) {
    const patterns = Object.values(SUMMARIES[kind]).flatMap((summary) => summary[verdict] ?? []);
    joined = ['', 'i'].flatMap((flags) => {
      const sources = patterns.filter((each) => each.flags === flags).map(({ source }) => source);
      return sources.length > 0 ? new RegExp(sources.join('|'), flags) : [];
    });
    joinedPatterns.set(key, joined);
  }
  return joined;
}

/** What an output says of any command: an error, or an exit code that was echoed. */
export function readAnyOutput(lines: readonly string[]): Reading | undefined {
  const zero = lastLine(lines.slice(-3), (line) => EXIT_ZERO.test(line));
  if (zero) return { verdict: 'passed', line: zero };
  const line = lastLine(
    lines,
    (each) => !COMMIT_SUBJECT.test(each) && ANY_FAILURE.some((pattern) => pattern.test(each)),
  );
  const recovered =
    line !== lines.at(-1) && !/\d (?:\w+ )?(?:error|fail)/i.test(line ?? '') && ENDS_WELL.test(lines.at(-1) ?? '');
  return line && !recovered ? { verdict: 'failed', line } : undefined;
}

/** The line by which an output ends in failure. It is narrower than `readAnyOutput`, as it overrules an exit status of 0. */
export function gaveUp(lines: readonly string[]): string | undefined {
  const line = lastLine(lines.slice(-CLOSING_LINES), (each) => GAVE_UP.some((pattern) => pattern.test(each)));
  if (CARRIES_ON.test(line ?? '')) return undefined;
  const last = lines.at(-1) ?? '';
  return line === last || /^\W*(?:done|finished|end|完了|終了)\W*$/i.test(last) ? line : undefined;
}

/** A line that gives an HTTP status of refusal or failure. */
export function httpFailure(lines: readonly string[]): string | undefined {
  return lastLine(lines, (line) => /^(?:HTTP\/[\d.]+ [45]\d\d|(?:40[0-5]|422|429|50[0-4])(?:$| [A-Za-z]))/.test(line));
}

function lastLine(lines: readonly string[], test: (line: string) => boolean): string | undefined {
  for (let index = lines.length - 1; index >= 0; index--) if (test(lines[index] as string)) return lines[index];
  return undefined;
}
