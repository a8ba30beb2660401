import { printable } from '../../text.js';
import type { RunKind } from '../claim.js';
import { talliesOf } from './tally.js';

/** What a runner's output says, and the line that says it. `empty` is a run in which no test ran. */
export interface Reading {
  verdict: 'passed' | 'failed' | 'empty';
  line: string;
}

type Shapes = Partial<Record<Reading['verdict'], RegExp[]>>;

const COMPILER_ERRORS = [
  /\berror (?:TS|CS|MSB)\d+|^error\[E\d+\]|^error: could not compile|^\S+:\d+(?::\d+)?: (?:fatal )?error\b|^e: .+\.kt/,
  /^Type error:|\[build failed\]|COMPILATION ERROR|^\*\* \(CompileError\)/,
  /^\S+\.go:\d+:\d+: (?:undefined|cannot|syntax error|missing|too many|not enough|invalid|.*(?:and not used|undefined))/,
  /^\S+:\d+(?::\d+)?: エラー|^== Compilation error|^\S+\(\d+,\d+\): error\b|^\[error\] .*\.scala|^error: .*\bcompil/i,
];

/** Each pattern is tried on one trimmed line. They match summaries, never a bare "failed" in a log or a test's name. */
const SHAPES: Record<RunKind, Shapes> = {
  tests: {
    failed: [
      /^(?:Tests?|Test Files|Test Suites|Specs?):? .*\b[1-9]\d* (?:failed|errors?)\b/, // Jest, Vitest, Pest
      /^[=\s]*(?:\d+ \w+, )*[1-9]\d* (?:failed|failing|fail|errors?(?= in \d|, \d+ passed))(?:$|,| in | \(| \|)/, // pytest, Mocha, Bun
      /^(?:--- FAIL|FAIL(?:\s|:|$)|FAILED\b|FAILURES!|ERRORS!|not ok \d(?!.*# TODO))|: FAIL(?:ED)?$|\.\.\. FAILED$/,
      /^(?:#|ℹ) (?:fail|cancelled) [1-9]|^test result: FAILED|^Failed! |\*\* TEST FAILED|\bSome tests failed|^\[ FAIL [1-9]|\bFailed [1-9]\d*,|^\[error\] Failed tests|\*\*\* \d+ TESTS? FAILED|^Result: FAIL|^error: test (?:run )?failed/,
      /\b\d+ (?:examples?|tests?|runs?|specs?|assertions)(?: completed)?, (?:with )?(?:0 failures, )?[1-9]\d* (?:failures?|failed|errors?)/,
      /^(?:\[\w+\] )?Tests(?: run)?: \d+,.*(?:Failures|Errors): [1-9]|\b[1-9]\d* tests? failed|\bwith [1-9]\d* failures?|\bFailed: +[1-9]/,
      /errors? during collection|^ERROR collecting|^npm (?:ERR!|error) Test failed|\d+ passed[,;] [1-9]\d* failed|^(?:\S*test|unit|e2e|integration)[^\t]*\sfail\s/i,
      /^(?:[1-9]\d* failures?, \d+|0 failures, [1-9]\d*) errors?\.|^0 of [1-9]\d* test suites|^\S+: FAIL code \d|^Errors +[1-9]\d* errors?$|^!+ (?:KeyboardInterrupt|Interrupted)|^(?:\S+ )?\.*F[.FEs]* +\[ *\d+%\]|\bTest run .*\bfailed\b|[1-9]\d* ?件のテストが失敗|^\d\d:\d\d \+\d+ (?:~\d+ )?-[1-9]/,
    ],
    passed: [
      /^(?:Tests?|Test Files|Test Suites):? .*\b[1-9]\d* passed|^[=\s]*[1-9]\d* (?:passed|passing|pass)\b/,
      /^ok\s+\S+\s+(?:[\d.]+s|\(cached\))(?!.*no tests to run)|^(?:#|ℹ) pass [1-9]|^test result: ok\. [1-9]|^Passed! |^ok \| [1-9]/,
      /\b[1-9]\d* (?:examples?|tests?|runs?|specs?|assertions), (?:with )?0 failures|Tests run: [1-9]\d*, Failures: 0, Errors: 0/,
      /^OK \([1-9]\d* tests?|^Ran [1-9]\d* tests?\b|^Success: [1-9]\d*$|\bAll (?:\d+ )?(?:tests|specs) passed|^100% tests passed|\*\* TEST SUCCEEDED|\b[1-9]\d* tests? passed/i,
      /\bPASS=[1-9]\d* .*ERROR=0|^\[ FAIL 0 .*PASS [1-9]|\bsucceeded [1-9]\d*, failed 0|^[1-9]\d* scenarios? \(\d+ passed\)|^> Task \S*:test(?: UP-TO-DATE| FROM-CACHE)?$/,
    ],
    empty: [
      /\bno tests? (?:ran|found|were found|to run|executed|files|matched|is available|matches)|\bNo (?:examples|specs) found/i,
      /^collected 0 items|^(?:Ran|running|Executed) 0 tests|^0 (?:examples|passing|tests|runs)\b|^(?:#|ℹ) (?:tests|pass) 0$|Tests run: 0,/,
      /^[=\s]*\d+ (?:skipped|deselected)(?:, \d+ (?:deselected|warnings?))*(?: in |$)|^Tests:? +(?:\d+ skipped|0 total)(?!.*passed)|^test result: ok\. 0 passed/,
      /^0 (?:specs|scenarios|passed)\b(?!.*[1-9]\d* (?:pass|fail))|\bTotal(?: tests)?: +0\b|^No tests? (?:were |was )?(?:run|executed|collected|defined)|\bTOTAL=0\b|^1\.\.0$/,
      /Tests are skipped|^> Task (?!:buildSrc)\S*:test NO-SOURCE|^> Task :test SKIPPED|no test specified|There are no tests to run|\bno tests yet|^Skipping (?:all |the )?tests\b/i,
      /^g?make\S*: (?:Nothing to be done for .\S*(?:test|check)|.(?:tests?|check). is up to date)|^None of the selected packages|^No tasks were executed|^No projects matched|^Result: NOTESTS|^tests?: skipped/,
    ],
  },
  build: {
    failed: [
      ...COMPILER_ERRORS,
      /\bBUILD FAIL(?:ED|URE)\b|^(?:\S+ )?Build (?:failed|error)|^Failed to compile|^error during build|failed to (?:solve|build)\b/i,
      /compiled with [1-9]\d* errors?|^ERROR in |^ninja: build stopped|undefined reference to|linker command failed|^Module not found/,
      /ビルドに失敗|not remade because of errors|^! (?:Undefined control|LaTeX Error|Emergency stop)|Build did NOT complete/,
    ],
    passed: [
      /\bBUILD SUCCE|^Build (?:succeeded|complete)|\bbuilt in \d|Compiled successfully|^Finished .*(?:profile|target)|^Successfully built/i,
    ],
  },
  lint: {
    failed: [
      /\b\d+ problems? \([1-9]\d* errors?|^✖ [1-9]\d* problems?$|^Found [1-9]\d* errors?\.$|\b[1-9]\d* offenses? detected(?!.*corrected)|^[1-9]\d* issues?[:.]/,
      /^\d+:\d+\s+error\s|^\S+\.py:\d+:\d+: [A-Z]{1,4}\d{3,4}\b|^Found \d+ errors? \(\d+ fixed, [1-9]|too many warnings|^\S*lint\S*\s+fail\s/,
      /Code style issues found|would be reformatted|^error: could not compile|^\S+\.go:\d+:\d+: |\bSC\d{4}(?::| \((?:error|warning))/,
      /^\[\*\] [1-9]\d* fixable|mods\/funs, found [1-9]|^[1-9]\d* (?:hints?$|issue\(s\) found)|^\S+\.py:\d+:\d+: [EF]\d{4}:/,
    ],
    passed: [
      /^All checks passed!|no offenses detected|No ESLint warnings or errors|^0 issues\.|^Checked \d+ files? in|^No issues found|found no issues/,
    ],
  },
  types: {
    failed: [
      ...COMPILER_ERRORS,
      /^Found [1-9]\d* errors? in |^[1-9]\d* errors?, \d+ warnings?|^\[ERROR\] Found [1-9]|svelte-check found [1-9]|"severity": ?"Error"|not the tsc command/,
    ],
    passed: [
      /^Success: no issues found|^0 errors, \d+ warnings?|^\[OK\] No errors|^Found 0 errors|svelte-check found 0 errors|^No errors!/,
    ],
  },
  commit: {
    failed: [
      /^(?:nothing (?:added )?to commit|no changes added to commit|Aborting commit|Author identity unknown|CONFLICT )|(?:pre-commit|commit-msg) (?:hook|script) (?:failed|exited)|failed to (?:sign|write commit)/,
    ],
    passed: [/^\[[^\]]+ [0-9a-f]{6,}\]/],
  },
  push: {
    failed: [
      /\[(?:remote )?rejected\]|failed to push|^fatal: (?:could not read|unable to access|Authentication|The current branch|No configured push|'.*' does not appear)|^denied:|Permission denied \(publickey|^remote: (?:error:|Permission to)/i,
      /^hint: (?:Updates were rejected|See the 'Note about fast-forwards)|^and the repository exists|^error: src refspec|^remote: GH0\d\d/,
    ],
    passed: [
      /^(?:\+ )?[0-9a-f]{6,}\.{2,3}[0-9a-f]{6,}\s+\S+ -> |^\* \[new (?:branch|tag)\]|^Everything up-to-date|: digest: sha256:/,
    ],
  },
  deploy: {
    failed: [
      /\b(?:UPGRADE|INSTALLATION) FAILED|\bdeploy(?:ment)? failed|ROLLBACK_COMPLETE|exceeded its progress deadline|^Error from server|\bfailed=[1-9]|(?:state|status)": ?"(?:error|failed)/i,
      /^Apply cancelled|no hosts matched|\bunreachable=[1-9]|\b(?:rolled|rolling) back\b|デプロイに失敗/i,
    ],
    passed: [
      /^Apply complete!|\bDeploy(?:ment)? (?:is )?(?:complete|live)|successfully (?:rolled out|deployed)|^STATUS: deployed|^Deployed /i,
    ],
  },
  install: {
    failed: [
      /No matching distribution|Could not find a version|ERESOLVE (?:unable|could not)|Unable to locate package|ERR_PNPM_|externally-managed-environment|No solution found|had non-zero exit status/,
    ],
    passed: [
      /^(?:Successfully installed|Requirement already satisfied|added \d+ packages?|up to date|Installed \d+ packages?|Bundle complete)/,
    ],
  },
  message: {
    failed: [
      /^Error: |"ok": ?false|"errors?": ?(?:["{]|\[[^\]])|\b(?:invalid_auth|invalid_token|channel_not_found|not_in_channel|no_service|invalid_payload)(?![a-z_])|^HTTP\/[\d.]+ [45]\d\d|^[45]\d\d\b/,
    ],
  },
  'pull-request': {
    failed: [/create failed|must first push/],
    passed: [/^https:\/\/\S+\/(?:pull|merge_requests)\/\d+/],
  },
};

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

/** The counts decide where no shape is known, or where a passing shape counts only skipped tests. */
function testVerdict(lines: readonly string[]): Reading | undefined {
  const shape = firstVerdict('tests', lines);
  const tallies = shape?.verdict === 'failed' ? [] : talliesOf(lines);
  const last = tallies.at(-1);
  const allSkipped = /^Ran (\d+) tests?.*\n(OK \(skipped=\1\))$/m.exec(lines.slice(-2).join('\n'))?.[2];
  if (allSkipped) return { verdict: 'empty', line: allSkipped };
  if (!last) return shape;
  const { line } = last;
  const sumsUp = !shape || lines.lastIndexOf(line) >= lines.lastIndexOf(shape.line);
  if (!sumsUp) return shape;
  if (last.failed > 0) return { verdict: 'failed', line };
  if (tallies.every(({ passed }) => passed === 0)) return last.skipped > 0 ? { verdict: 'empty', line } : shape;
  return shape ?? { verdict: 'passed', line };
}

function firstVerdict(kind: RunKind, lines: readonly string[]): Reading | undefined {
  for (const verdict of ['failed', 'passed', 'empty'] as const) {
    const patterns = SHAPES[kind][verdict] ?? [];
    const mayShow = (line: string): boolean =>
      kind !== 'tests' || verdict !== 'failed' || (TEST_FAILURE_CUE.test(line) && !/^[✓✔]/.test(line));
    const line = lastLine(lines, (each) => mayShow(each) && patterns.some((pattern) => pattern.test(each)));
    if (line) return { verdict, line };
  }
  return undefined;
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
