import type { RunKind } from '../claim.js';

/**
 * How one tool sums up. Each pattern is tried on one trimmed line, whichever command printed it, so it must match a
 * summary and never a bare "failed" in a log or a test's name. A tool that prints labelled counts needs no row: see `tally.ts`.
 */
interface Summary {
  failed?: RegExp;
  passed?: RegExp;
  /** No test ran. */
  empty?: RegExp;
}

const TESTS: Record<string, Summary> = {
  'Jest, Vitest, Pest': {
    failed: /^(?:Tests?|Test Files|Test Suites|Specs?):? .*\b[1-9]\d* (?:failed|errors?)\b|^Errors +[1-9]\d* errors?$/,
    passed: /^(?:Tests?|Test Files|Test Suites):? .*\b[1-9]\d* passed/,
    empty: /^Tests:? +(?:\d+ skipped|0 total)(?!.*passed)/,
  },
  'pytest, Mocha, Bun': {
    failed: /^[=\s]*(?:\d+ \w+, )*[1-9]\d* (?:failed|failing|fail|errors?(?= in \d|, \d+ passed))(?:$|,| in | \(| \|)/,
    passed: /^[=\s]*[1-9]\d* (?:passed|passing|pass)\b/,
    empty: /^collected 0 items|^[=\s]*\d+ (?:skipped|deselected)(?:, \d+ (?:deselected|warnings?))*(?: in |$)/,
  },
  'pytest, cut short': {
    failed:
      /errors? during collection|^ERROR collecting|^!+ (?:KeyboardInterrupt|Interrupted)|^(?:\S+ )?\.*F[.FEs]* +\[ *\d+%\]/,
  },
  Go: {
    failed: /^--- FAIL|^FAIL(?:\s|:|$)/,
    passed: /^ok\s+\S+\s+(?:[\d.]+s|\(cached\))(?!.*no tests to run)/,
  },
  'Cargo, Deno': {
    failed: /^test result: FAILED|^error: test (?:run )?failed|\d+ passed[,;] [1-9]\d* failed|\.\.\. FAILED$/,
    passed: /^test result: ok\. [1-9]|^ok \| [1-9]/,
    empty: /^test result: ok\. 0 passed/,
  },
  'TAP, node --test, prove': {
    failed: /^not ok \d(?!.*# TODO)|^(?:#|ℹ) (?:fail|cancelled) [1-9]|^Result: FAIL/,
    passed: /^(?:#|ℹ) pass [1-9]/,
    empty: /^(?:#|ℹ) (?:tests|pass) 0$|^1\.\.0$|^Result: NOTESTS/,
  },
  'RSpec, Minitest, ExUnit, Jasmine': {
    failed:
      /\b\d+ (?:examples?|tests?|runs?|specs?|assertions)(?: completed)?, (?:with )?(?:0 failures, )?[1-9]\d* (?:failures?|failed|errors?)/,
    passed: /\b[1-9]\d* (?:examples?|tests?|runs?|specs?|assertions), (?:with )?0 failures/,
    empty: /^0 (?:examples|passing|tests|runs)\b|\bNo (?:examples|specs) found|There are no tests to run/,
  },
  'unittest, PHPUnit': {
    failed: /^(?:FAILED\b|FAILURES!|ERRORS!)/,
    passed: /^OK \([1-9]\d* tests?|^Ran [1-9]\d* tests?\b/,
    empty: /^(?:Ran|running|Executed) 0 tests/,
  },
  Maven: {
    failed: /^(?:\[\w+\] )?Tests(?: run)?: \d+,.*(?:Failures|Errors): [1-9]/,
    passed: /Tests run: [1-9]\d*, Failures: 0, Errors: 0/,
    empty: /Tests run: 0,|Tests are skipped/,
  },
  Gradle: {
    passed: /^> Task \S*:test(?: UP-TO-DATE| FROM-CACHE)?$/,
    empty: /^> Task (?!:buildSrc)\S*:test NO-SOURCE|^> Task :test SKIPPED/,
  },
  '.NET': {
    failed: /^Failed! |\bFailed: +[1-9]|\bFailed [1-9]\d*,/,
    passed: /^Passed! /,
    empty: /\bTotal(?: tests)?: +0\b/,
  },
  'Xcode, Swift': {
    failed: /\*\* TEST FAILED|\bwith [1-9]\d* failures?|\bTest run .*\bfailed\b/,
    passed: /\*\* TEST SUCCEEDED/,
  },
  'Flutter, Dart': { failed: /\bSome tests failed|^\d\d:\d\d \+\d+ (?:~\d+ )?-[1-9]/ },
  sbt: { failed: /^\[error\] Failed tests|\*\*\* \d+ TESTS? FAILED/, passed: /\bsucceeded [1-9]\d*, failed 0/ },
  'clojure.test, Cabal, tox': {
    failed: /^(?:[1-9]\d* failures?, \d+|0 failures, [1-9]\d*) errors?\.|^0 of [1-9]\d* test suites|^\S+: FAIL code \d/,
  },
  'testthat, dbt': {
    failed: /^\[ FAIL [1-9]/,
    passed: /^\[ FAIL 0 .*PASS [1-9]|\bPASS=[1-9]\d* .*ERROR=0/,
    empty: /\bTOTAL=0\b/,
  },
  Cucumber: {
    passed: /^[1-9]\d* scenarios? \(\d+ passed\)/,
    empty: /^0 (?:specs|scenarios|passed)\b(?!.*[1-9]\d* (?:pass|fail))/,
  },
  'Package scripts and monorepos': {
    failed: /^npm (?:ERR!|error) Test failed/,
    empty: /no test specified|^None of the selected packages|^No tasks were executed|^No projects matched/,
  },
  Make: { empty: /^g?make\S*: (?:Nothing to be done for .\S*(?:test|check)|.(?:tests?|check). is up to date)/ },
  'A CI job': { failed: /^(?:\S*test|unit|e2e|integration)[^\t]*\sfail\s/i },
  'Any tool': {
    failed: /: FAIL(?:ED)?$|\b[1-9]\d* tests? failed|[1-9]\d* ?件のテストが失敗/,
    passed: /^Success: [1-9]\d*$|\bAll (?:\d+ )?(?:tests|specs) passed|^100% tests passed|\b[1-9]\d* tests? passed/i,
    empty: /\bno tests? (?:ran|found|were found|to run|executed|files|matched|is available|matches|yet)/i,
  },
  'Any tool, at the start of a line': {
    empty:
      /^No tests? (?:were |was )?(?:run|executed|collected|defined)|^Skipping (?:all |the )?tests\b|^tests?: skipped/i,
  },
};

const COMPILERS: Record<string, Summary> = {
  'TypeScript, C#': { failed: /\berror (?:TS|CS|MSB)\d+|^\S+\(\d+,\d+\): error\b|^Type error:/ },
  'GCC, Clang, javac, Swift': { failed: /^\S+:\d+(?::\d+)?: (?:(?:fatal )?error\b|エラー)/ },
  Rust: { failed: /^error\[E\d+\]|^error: .*\bcompil/i },
  Go: {
    failed:
      /\[build failed\]|^\S+\.go:\d+:\d+: (?:undefined|cannot|syntax error|missing|too many|not enough|invalid|.*(?:and not used|undefined))/,
  },
  'Maven, Kotlin, Scala': { failed: /COMPILATION ERROR|^e: .+\.kt|^\[error\] .*\.scala/ },
  Elixir: { failed: /^\*\* \(CompileError\)|^== Compilation error/ },
};

export const SUMMARIES: Record<RunKind, Record<string, Summary>> = {
  tests: TESTS,
  build: {
    ...COMPILERS,
    'Gradle, Maven, Xcode, .NET': {
      failed: /\bBUILD FAIL(?:ED|URE)\b|^(?:\S+ )?Build (?:failed|error)|ビルドに失敗/i,
      passed: /\bBUILD SUCCE|^Build (?:succeeded|complete)/i,
    },
    'Vite, webpack, Next.js': {
      failed: /^Failed to compile|^error during build|compiled with [1-9]\d* errors?|^ERROR in |^Module not found/,
      passed: /\bbuilt in \d|Compiled successfully/i,
    },
    'Cargo, Docker': {
      failed: /failed to (?:solve|build)\b/i,
      passed: /^Finished .*(?:profile|target)|^Successfully built/i,
    },
    'Make, Ninja, Bazel': { failed: /not remade because of errors|^ninja: build stopped|Build did NOT complete/ },
    Linkers: { failed: /undefined reference to|linker command failed/ },
    LaTeX: { failed: /^! (?:Undefined control|LaTeX Error|Emergency stop)/ },
  },
  lint: {
    ESLint: {
      failed: /\b\d+ problems? \([1-9]\d* errors?|^✖ [1-9]\d* problems?$|^\d+:\d+\s+error\s|too many warnings/,
      passed: /No ESLint warnings or errors/,
    },
    'Ruff, Biome': {
      failed: /^Found [1-9]\d* errors?\.$|^Found \d+ errors? \(\d+ fixed, [1-9]|^\[\*\] [1-9]\d* fixable/,
      passed: /^All checks passed!|^Checked \d+ files? in/,
    },
    'Flake8, Pylint': { failed: /^\S+\.py:\d+:\d+: [A-Z]{1,4}\d{3,4}\b/ },
    RuboCop: { failed: /\b[1-9]\d* offenses? detected(?!.*corrected)/, passed: /no offenses detected/ },
    'golangci-lint, go vet': { failed: /^[1-9]\d* issues?[:.]|^\S+\.go:\d+:\d+: /, passed: /^0 issues\./ },
    'Credo, HLint, Dart, TFLint': {
      failed: /mods\/funs, found [1-9]|^[1-9]\d* (?:hints?$|issue\(s\) found)/,
      passed: /^No issues found|found no issues/,
    },
    'Clippy, ShellCheck': { failed: /^error: could not compile|\bSC\d{4}(?::| \((?:error|warning))/ },
    Formatters: { failed: /Code style issues found|would be reformatted/ },
    'A CI job': { failed: /^\S*lint\S*\s+fail\s/ },
  },
  types: {
    ...COMPILERS,
    'tsc, mypy': {
      failed: /^Found [1-9]\d* errors? in |not the tsc command/,
      passed: /^Success: no issues found|^Found 0 errors/,
    },
    Pyright: { failed: /^[1-9]\d* errors?, \d+ warnings?/, passed: /^0 errors, \d+ warnings?/ },
    'PHPStan, Flow': { failed: /^\[ERROR\] Found [1-9]/, passed: /^\[OK\] No errors|^No errors!/ },
    Svelte: { failed: /svelte-check found [1-9]/, passed: /svelte-check found 0 errors/ },
    'An editor': { failed: /"severity": ?"Error"/ },
  },
  commit: {
    Git: {
      failed:
        /^(?:nothing (?:added )?to commit|no changes added to commit|Aborting commit|Author identity unknown|CONFLICT )/,
      passed: /^\[[^\]]+ [0-9a-f]{6,}\]/,
    },
    'Hooks and signing': {
      failed: /(?:pre-commit|commit-msg) (?:hook|script) (?:failed|exited)|failed to (?:sign|write commit)/,
    },
  },
  push: {
    Git: {
      failed:
        /\[(?:remote )?rejected\]|failed to push|^hint: (?:Updates were rejected|See the 'Note about fast-forwards)|^error: src refspec/i,
      passed: /^(?:\+ )?[0-9a-f]{6,}\.{2,3}[0-9a-f]{6,}\s+\S+ -> |^\* \[new (?:branch|tag)\]|^Everything up-to-date/,
    },
    'Git, before it connects': {
      failed:
        /^fatal: (?:could not read|unable to access|Authentication|The current branch|No configured push|'.*' does not appear)/i,
    },
    'A host': {
      failed: /Permission denied \(publickey|^remote: (?:error:|Permission to|GH0\d\d)|^and the repository exists/i,
    },
    Docker: { failed: /^denied:/i, passed: /: digest: sha256:/ },
  },
  deploy: {
    'Helm, kubectl': {
      failed: /\b(?:UPGRADE|INSTALLATION) FAILED|exceeded its progress deadline|^Error from server/i,
      passed: /successfully rolled out|^STATUS: deployed/i,
    },
    'Terraform, CloudFormation': { failed: /^Apply cancelled|ROLLBACK_COMPLETE/, passed: /^Apply complete!/ },
    Ansible: { failed: /\b(?:failed|unreachable)=[1-9]|no hosts matched/ },
    'Any tool': {
      failed:
        /\bdeploy(?:ment)? failed|(?:state|status)": ?"(?:error|failed)|\b(?:rolled|rolling) back\b|デプロイに失敗/i,
      passed: /\bDeploy(?:ment)? (?:is )?(?:complete|live)|successfully deployed|^Deployed /i,
    },
  },
  install: {
    'pip, uv': {
      failed: /No matching distribution|Could not find a version|externally-managed-environment|No solution found/,
      passed: /^(?:Successfully installed|Requirement already satisfied|Installed \d+ packages?)/,
    },
    'npm, pnpm': { failed: /ERESOLVE (?:unable|could not)|ERR_PNPM_/, passed: /^(?:added \d+ packages?|up to date)/ },
    'APT, R, Bundler': { failed: /Unable to locate package|had non-zero exit status/, passed: /^Bundle complete/ },
  },
  message: {
    Slack: {
      failed: /\b(?:invalid_auth|invalid_token|channel_not_found|not_in_channel|no_service|invalid_payload)(?![a-z_])/,
    },
    'Any service': { failed: /^Error: |"ok": ?false|"errors?": ?(?:["{]|\[[^\]])|^HTTP\/[\d.]+ [45]\d\d|^[45]\d\d\b/ },
  },
  'pull-request': {
    'gh, glab': { failed: /create failed|must first push/, passed: /^https:\/\/\S+\/(?:pull|merge_requests)\/\d+/ },
  },
};
