import { listed, operands } from '../../shell/options.js';
import { isCheck, type RunKind } from '../claim.js';
import { isSource } from './relevance.js';

/** Flags that pick some of the tests by their value. */
const SELECTING_FLAGS = `-k -m -t -g -run --grep --filter -F --testNamePattern --test-name-pattern --testPathPattern
  --testPathPatterns --tests -Dtest -pl --package --workspace --project --spec --example --only --tag
  --findRelatedTests --deselect --ignore --shard --testsuite --include --group --skip --name --plain-name --scope
  --gtest_filter --test_filter --exclude --grep-invert --testPathIgnorePatterns`;
/** The same, for flags that take no value. */
const SELECTING_SWITCHES =
  '--lib --doc --lf --last-failed --changed --onlyChanged --only-changed --failed --stale --only-failures --onlyFailures --affected -short';
/** The same, for flags that mean something else to other programs. */
const SELECTING_WITH = new Map([
  ['npm', '-w'],
  ['rspec', '-e'],
  ['ctest', '-R -L -E'],
  ['rails', '-n'],
  ['cargo', '-p --bin --test'],
  ['stack', '--ta --test-arguments'],
]);
/** Flags that take no value, so that a bare word after one is a test's name. After any other, it is the flag's value. */
const SWITCHES =
  '-v -vv -q -x --run --release --verbose --quiet --silent --ci --nocapture --runInBand --coverage --offline --bail -race -cover --keepdb --noinput';
/** Flags whose value is not a test's path. */
const VALUED_FLAGS = `-c --config -n -j -p -o -r -s -C -f -W --reporter --maxWorkers --timeout -timeout -count --cov --cov-report --tb --format
  --prefix --dir --cwd --features --target --profile --manifest-path --configuration --logger --verbosity --rootdir --maxfail
  -coverprofile -tags --require --import --env --environment --browser --workers --seed --settings -scheme -destination
  -project -workspace -sdk --test-dir --junitxml --durations --pool --mode --color --parallel`;

/** Operands that name every test, or only say how to run them. */
const EVERYTHING =
  /^(?:(?:\.\/)?(?:\.|\.\.\.|tests?|specs?|src|__tests__|t|lib|app)\/?(?:\.\.\.)?|\/\/\.\.\.|run|all|watch|discover|analy[sz]e|check|\d+|true|false|.*\*.*|.*\.(?:sln|csproj|gz|toml|ini|xml|json))$/;
const TEST_PATH =
  /::|^\.\/\w+$|^(?:\.\/)?(?:tests?|specs?|e2e|src|app|lib|pkg|internal)\b|\/tests?\/|\/\.{3}$|^\/\/|Tests?$/;
/** A filter that lets every package through, or keeps out only what is never tested. */
const NO_LIMIT = /^(?:\.\/\w+\/)?\*+$|node_modules/;
const SELECTING_VARIABLE = /^(?:(?:TESTS?|SPEC|PKG|FILE|FILTER|ONLY)=|\w*ARGS=-k )(?!\.\/\.\.\.)(.+)/;

/** The files, filters or packages to which the arguments after its task limit a check. */
export function selectionOf({ kinds, program }: { kinds: RunKind[]; program: string }, args: string[]): string[] {
  if (kinds.includes('tests'))
    return [...selectionIn(program, args), ...args.flatMap((arg) => SELECTING_VARIABLE.exec(arg)?.[1] ?? [])];
  if (!kinds.some(isCheck)) return [];
  const packageFlags = program === 'cargo' ? '-p --package' : '--filter --workspace -pl';
  const packages = args.filter((arg, at) => arg[0] !== '-' && listed(args[at - 1] ?? '', packageFlags));
  // A compiler follows the imports of the files that it is given. A linter does not.
  const files = kinds.includes('build')
    ? []
    : operands(args, VALUED_FLAGS).filter((arg) => isSource(arg) || /^[\w-]+\/[\w-]+\/?$/.test(arg));
  return [...packages, ...files].filter((part) => !EVERYTHING.test(part));
}

function selectionIn(program: string, args: string[]): string[] {
  const selection: string[] = [];
  const plain: string[] = [];
  for (let index = 0; index < args.length; index++) {
    const arg = args[index] as string;
    const [flag = '', value] = arg.split('=');
    // To Node it only means "run the tests"; to Cargo it names one.
    if (arg === '--test' && program !== 'cargo') continue;
    if (isSelectingSwitch(program, flag)) selection.push(value ?? flag);
    else if (selectsTests(program, flag)) selection.push(value ?? args[++index] ?? flag);
    else if (program === 'dotnet' && arg === '-v') index++;
    else if (!isFlagValue(arg, args[index - 1] ?? '')) plain.push(arg);
    else plain.pop();
  }
  const paths = operands(
    plain.filter((arg) => arg !== '--'),
    VALUED_FLAGS,
  );
  const named = paths.includes('./...')
    ? []
    : paths.filter((path) => !EVERYTHING.test(path) && !/^[-$+@]|=/.test(path));
  return [...selection.filter((part) => !NO_LIMIT.test(part)), ...named];
}

/** Runners have too many options to list. A word after an unknown one is its value, unless it looks like a test. */
function isFlagValue(arg: string, before: string): boolean {
  if (!/^-(?!-no-)[\w-]*\w$/.test(before) || listed(before, `${SWITCHES} ${SELECTING_SWITCHES} --workspace`))
    return false;
  return arg[0] !== '-' && !isSource(arg) && !TEST_PATH.test(arg);
}

function isSelectingSwitch(program: string, flag: string): boolean {
  return listed(flag, SELECTING_SWITCHES) || (program === 'jest' && flag === '-o');
}

function selectsTests(program: string, flag: string): boolean {
  if (listed(flag, SELECTING_WITH.get(program) ?? '')) return true;
  if (flag === '-t' && listed(program, 'nx unittest')) return false;
  if (program === 'cargo' && listed(flag, '--workspace -F')) return false;
  return listed(flag, SELECTING_FLAGS) || flag.startsWith('-only-testing');
}
