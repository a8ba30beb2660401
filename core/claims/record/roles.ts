import { programName, type SimpleCommand } from '../../shell/command.js';
import { hasFlag, listed, operands } from '../../shell/options.js';
import { CHECK_KINDS, isCheck, type RunKind } from '../claim.js';
import * as table from './runners.js';
import { selectionOf } from './selection.js';

/** What a command is for. */
export interface Role {
  kinds: RunKind[];
  /** What it does on the way, or may do: a failure of the command is not surely a failure of these. */
  implied: RunKind[];
  /** The test files, filters or packages that it was limited to. */
  selection: string[];
  /** The program, past `python -m` and the like. */
  program: string;
  /** It is a known tool, as opposed to a script or task that may run anything. */
  direct?: boolean;
  /** It only lists, describes or rehearses, whatever its output looks like. */
  inert?: boolean;
  /** The package script that it runs. */
  script?: string;
}

const INTERPRETER = /^(?:python[\d.]*|py|pypy3?|coverage|php|ruby|node|tsx|ts-node|bash|sh|zsh|pwsh|rscript)$/;
const SCRIPT_FILE = /\.(?:sh|bash|py|rb|[cm]?[jt]s|php|ps1|pl|r)$/;
const PACKAGE_MANAGERS = 'npm pnpm yarn bun';
const NOT_TASKS = 'view info ls list why outdated remove uninstall rm init create config cache audit search';
const LEADING =
  '-C -c -f -F -w -n --filter --workspace --prefix --dir --cwd --context --namespace --profile --project --file';

let runners: Map<string, RunKind[]> | undefined;

/** What a simple command does, by its name and arguments. */
export function roleOf(command: Pick<SimpleCommand, 'argv' | 'env'>): Role {
  const [program, args] = pastInterpreter(command.argv);
  const role: Role = { kinds: [], implied: [], selection: [], program };
  if (listed(program, table.READERS) && !command.argv[0]?.includes('/')) return role;
  if (isInert(program, args, command.env)) return { ...role, inert: true };
  const words = operands(
    args.filter((arg) => arg[0] !== '+'),
    LEADING,
  );
  if (onlyRehearses(program, words)) return { ...role, inert: true };
  // A runner is named by its subcommand, or by a flag as in `node --test`.
  const bySubcommand = lookUp(program, words);
  const known = bySubcommand ?? lookUp(program, args.filter((arg) => arg[0] === '-').slice(0, 1));
  let rest = bySubcommand ? without(args, words.slice(0, bySubcommand.depth)) : args;
  const hasSubcommands = known?.kinds.every((kind) => isCheck(kind) || kind === 'deploy');
  if (known && hasSubcommands && table.INERT_SUBCOMMAND.test(args[known.depth] ?? '')) return { ...role, inert: true };
  role.direct = known !== undefined;
  if (known) role.kinds.push(...known.kinds);
  else if (listed(program, table.TASK_RUNNERS)) rest = without(args, readTasks(role, words));
  else if (SCRIPT_FILE.test(program) || command.argv[0]?.includes('/')) readScript(role, args, command.argv);
  else guess(role, words, args);
  if (args.some((arg) => table.TEST_TARGET.test(arg)) && listed(program, table.TARGET_BUILDERS))
    role.kinds.push('tests');
  if (isUmbrella(program, words)) role.implied.push(...CHECK_KINDS);
  refine(role, args, words);
  // The operands of an unknown script may be anything, but a filter or a test file is a selection.
  if (!known && !listed(program, table.TASK_RUNNERS)) rest = args.filter((arg) => table.PICKS_TESTS.test(arg));
  role.selection.push(...selectionOf(role, rest));
  return role;
}

/** The checks that a tool does, by the name that a report or a log gives it. */
export function checksOfTool(name: string): RunKind[] {
  const lower = name.toLowerCase();
  if (listed(lower, table.ORDINARY_WORDS)) return [];
  return listed(lower, 'tox nox') ? ['tests'] : (lookUp(lower, [])?.kinds.filter(isCheck) ?? []);
}

function isInert(program: string, args: string[], env: SimpleCommand['env']): boolean {
  const flags = `${table.INERT_FLAGS} ${table.wordsFor(program, table.INERT_WITH)}`;
  if (args.some((arg) => listed(arg.replace(/=(?:client|server|true)$/, ''), flags))) return true;
  return /^(?:1|true|yes)$/i.test(env.DRY_RUN ?? env.DRYRUN ?? '');
}

function onlyRehearses(program: string, words: string[]): boolean {
  if (listed(program, table.PLANNERS)) return listed(words[0] ?? '', 'plan diff preview template');
  const idle = (word: string): boolean => listed(word, table.IDLE_TASKS);
  return listed(program, table.TASK_RUNNERS) && words.length > 0 && words.every(idle);
}

function pastInterpreter(argv: readonly string[]): [program: string, args: string[]] {
  const program = programName(argv[0] ?? '')
    .replace(/^pip[\d.]+$/, 'pip')
    .replace(/^(?:\w+-)*(gcc|g\+\+|clang|clang\+\+)(?:-\d+)?$/, '$1')
    .replace(/\.(?:exe|bat|cmd)$/, '');
  const args = argv.slice(1);
  if (!INTERPRETER.test(program) || args.includes('--test') || args[0] === '-l') return [program, args];
  const at = args.findIndex(
    (arg) => arg === '-m' || SCRIPT_FILE.test(arg.toLowerCase()) || /^artisan$|bin\/\w+$/.test(arg),
  );
  return at < 0 ? [program, args] : pastInterpreter(args.slice(args[at] === '-m' ? at + 1 : at));
}

function lookUp(program: string, words: readonly string[]): { kinds: RunKind[]; depth: number } | undefined {
  if (!runners) {
    runners = new Map();
    for (const [kind, names] of Object.entries(table.RUNNERS) as [RunKind, string][]) {
      for (const name of names.split(',').map((each) => each.trim()))
        runners.set(name, (runners.get(name) ?? []).concat(kind));
    }
  }
  for (let depth = Math.min(3, words.length); depth >= 0; depth--) {
    const kinds = runners.get([program, ...words.slice(0, depth)].join(' '));
    if (kinds) return { kinds, depth };
  }
  return undefined;
}

/** Tools that no table lists still tend to be called as `TOOL test`, `TOOL build` or `TOOL … deploy`. */
function guess(role: Role, words: readonly string[], args: string[]): void {
  if (listed(role.program, 'git gh glab docker kubectl brew man')) return;
  if (words.slice(0, 3).some((word) => listed(word, 'deploy create-deployment start-deployment')))
    role.kinds.push('deploy');
  else if (listed(words[1] ?? '', 'test tests') && listed(words[0] ?? '', 'run exec do')) role.kinds.push('tests');
  else if (listed(words[0] ?? '', 'test build lint install'))
    role.kinds.push(words[0] === 'test' ? 'tests' : (words[0] as RunKind));
  else if (words.slice(0, 3).includes('send')) role.kinds.push('message');
  else if (listed(words[0] ?? '', 'compile render')) role.kinds.push('build');
  else if (listed(words[1] ?? '', 'ci check') && listed(words[0] ?? '', 'make xtask flake run'))
    role.implied.push(...CHECK_KINDS);
  else if (/(?:^|-)(?:test|spec)s?$/.test(role.program)) role.kinds.push('tests');
  else if (args.some((arg) => /(?:devtools::|Pkg\.)test\(|testthat::/.test(arg))) role.implied.push('tests');
  else if (words[1] === 'install' || args.some((arg) => /install\.packages\(|Pkg\.add\(/.test(arg)))
    role.kinds.push('install');
  else if (/lint(?:er)?$/.test(role.program)) role.kinds.push('lint');
}

function isUmbrella(program: string, words: readonly string[]): boolean {
  const line = `${[program, ...words].join(' ')} `;
  return table.UMBRELLAS.split(', ').some((name) => line.startsWith(`${name} `));
}

/** Reads the tasks that a task runner was given, and returns the words that named them. */
function readTasks(role: Role, words: string[]): string[] {
  const { program } = role;
  if (words.length === 0) {
    if (listed(program, 'make gmake xcodebuild')) role.kinds.push('build');
    if (listed(program, 'tox nox rake')) role.kinds.push('tests');
    if (program === 'yarn') role.kinds.push('install');
    else role.implied.push(...(listed(program, 'make gmake xcodebuild') ? [] : CHECK_KINDS));
    return [];
  }
  if (program === 'composer' && words[0] === 'validate') return words;
  if (program === 'nx' && words[0] === 'test') role.selection.push(...words.slice(1));
  if (program === 'nx' && words[0] === 'affected') role.selection.push('affected');
  role.selection.push(...words.flatMap((word) => /^test(?:Only|Quick) (.+)/.exec(word)?.[1] ?? []));
  if (!listed(program, PACKAGE_MANAGERS)) {
    for (const word of words) if (!/[=/]|\.\w+$/.test(word) || word.startsWith('testOnly')) readName(role, word);
    if (listed(program, 'make gmake') && role.kinds.length === 0) role.implied.push('build');
    if (program === 'tox' && role.kinds.length === 0) role.implied.push('tests');
    return words.filter((word) => !/[/=]/.test(word));
  }
  if (listed(words[0] as string, NOT_TASKS)) return words;
  const workspace = words[0] === 'workspace' ? words.slice(1, 2) : [];
  const at = words.findIndex(
    (word, index) => index >= workspace.length * 2 && !listed(word, 'run run-script workspaces foreach'),
  );
  role.script = words[at] ?? '';
  role.selection.push(...workspace);
  // `pnpm vitest run` starts a program, not a script.
  const direct = lookUp(role.script, words.slice(at + 1));
  if (direct && role.script !== 'build') role.kinds.push(...direct.kinds);
  else if (listed(role.script, table.TASK_RUNNERS)) {
    role.program = role.script;
    role.script = undefined;
    return [...words.slice(0, at + 1), ...readTasks(role, words.slice(at + 1))];
  } else readName(role, role.script);
  return words.slice(0, at + 1 + (direct?.depth ?? 0));
}

/** `./deploy.sh` and `./dev.sh test`. A test file run by itself is only a part of the suite. */
function readScript(role: Role, [first = '']: string[], argv: readonly string[]): void {
  readName(role, role.program.replace(SCRIPT_FILE, ''));
  if (/^test_|[._](?:test|spec)\./.test(role.program) && !/run/.test(role.program)) {
    role.kinds = ['tests'];
    role.selection.push(role.program);
  }
  if (role.kinds.length === 0 && /^[a-z]+$/.test(first)) readName(role, first);
  if (role.kinds.length === 0 && argv.slice(0, 2).some((word) => /(?:^|\/)(?:tests?|spec)\//.test(word)))
    role.implied.push('tests');
}

function readName(role: Role, name: string): void {
  const words = name
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .replace(/[_:.-]/g, ' ')
    .toLowerCase()
    .replace(table.COMPILES_TESTS, 'compile')
    .replace(table.SIDE_TASK, '');
  const kinds = table.TASK_NAMES.filter(([, pattern]) => pattern.test(words)).map(([kind]) => kind);
  role.kinds.push(...kinds);
  if (kinds.length === 0 && table.UMBRELLA_NAME.test(words)) role.implied.push(...CHECK_KINDS);
  if (kinds.includes('lint')) role.implied.push('types');
  if (listed(words, 'staging prod production')) role.implied.push('deploy');
  const part =
    /\b(?:unit|e2e|integration|smoke)\b/.exec(words)?.[0] ??
    /^:([\w-]+):/.exec(name)?.[1] ??
    table.NAMES_A_PART.exec(name)?.[1];
  if (kinds.includes('tests') && part && !name.includes('UnitTest')) role.selection.push(part);
}

function refine(role: Role, args: string[], words: string[]): void {
  const { program } = role;
  const drop = (kind: RunKind): void => {
    role.kinds = role.kinds.filter((each) => each !== kind);
    role.implied = role.implied.filter((each) => each !== kind);
  };
  if (words.some((word) => listed(word, table.wordsFor(program, table.INCLUDES_TESTS)))) {
    role.kinds.push('build');
    role.implied.push('tests', 'lint');
  }
  if (listed(program, table.COMPILED) && (role.kinds.includes('tests') || listed(words[0] ?? '', 'run clippy vet'))) {
    role.implied.push('build');
  }
  if (args.includes('--build') || (role.kinds.includes('deploy') && program !== 'kubectl')) role.implied.push('build');
  if (args.includes('--noEmit')) drop('build');
  if (program === 'scp' && !words.at(-1)?.includes(':')) drop('deploy');
  if (program === 'fastlane' && listed(words.at(-1) ?? '', 'test tests scan')) role.kinds = ['tests'];
  // A hook that runs the tests shows them in its output.
  if (listed(program, 'pre-commit lefthook')) drop('tests');
  const checksTypes = !listed(program, 'vite esbuild swc tsup docker');
  if (checksTypes && [...role.kinds, ...role.implied].includes('build')) role.implied.push('types');
  if (table.SKIPS_TESTS.test(args.join(' '))) drop('tests');
  if (program === 'vercel' && words.length > 0 && !listed(words[0] as string, 'deploy promote redeploy .'))
    drop('deploy');
  if (
    program === 'gh' &&
    words[0] === 'api' &&
    !args.some((arg) => /^(?:-[fFX]|--(?:raw-)?field|--method|--input)/.test(arg))
  )
    role.kinds = [];
  if (program === 'git' && words[0] === 'push' && hasFlag(args, '-n', '--delete')) drop('push');
  if (listed(program, 'curl wget http https')) {
    const posts = args.some((arg) => /^(?:-d|-F|--data|--json|--form|--post|-X ?POST|POST)/.test(arg));
    if (posts) role.implied.push('message', 'deploy', 'pull-request');
  }
}

function without(args: readonly string[], words: readonly string[]): string[] {
  const taken = new Set(words);
  return args.filter((arg) => !taken.delete(arg));
}
