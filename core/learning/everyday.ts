import type { SimpleCommand } from '../shell/command.js';
import { hasFlag, listed, operands } from '../shell/options.js';

/** `routine` work is never to blame for an undo. `incidental` work is, if nothing else was done. */
export type Habit = 'routine' | 'incidental';

const ROUTINE_PROGRAMS = `mkdir touch mktemp apply_patch pytest unittest tox nox jest vitest mocha ava playwright cypress rspec phpunit
  ctest bats coverage tsc mypy pyright flake8 pylint gcc g++ cc clang rustc javac cmake ninja vite webpack rollup esbuild jarvis`;
const INCIDENTAL_PROGRAMS = `prettier eslint biome oxlint stylelint ruff black isort rubocop gofmt goimports rustfmt clang-format
  pre-commit chmod gh docker pip pip3`;
const TASK_RUNNERS = `npm pnpm yarn bun deno make gmake just task turbo nx cargo go mvn mvnw gradle gradlew dotnet swift mix rake
  bundle composer uv poetry flutter dart`;
const ROUTINE_TASKS = `test tests t spec check typecheck type-check build compile lint vet clippy verify coverage bench start dev
  serve ci all credo dialyzer`;
const INCIDENTAL_TASKS = 'install i add sync tidy mod get deps format fmt fix generate gen codegen clean';
const GIT: Record<Habit, string> = {
  routine: 'commit fetch init branch tag switch',
  incidental: 'push pull merge stash checkout mv rebase',
};
const FORCING = ['-f', '--force', '--force-with-lease', '-D', '--delete', '--discard-changes', '--amend'];

/** What is everyday work in any project, and so needs no precedent in a log that may be new. */
export function habitOf({ program, argv }: SimpleCommand): Habit | undefined {
  const args = argv.slice(1);
  const [name = ''] = operands(args, '-C -c --prefix -w --workspace --filter').filter((word) => word !== 'run');
  if (program === 'git') {
    if (name === 'add') return 'routine';
    if (hasFlag(args, ...FORCING) || (name === 'checkout' && (args.includes('--') || args.includes('.'))))
      return undefined;
    if (listed(name, GIT.routine) || (name === 'checkout' && hasFlag(args, '-b'))) return 'routine';
    return listed(name, GIT.incidental) ? 'incidental' : undefined;
  }
  const tool = /^python[\d.]*$/.test(program) && args[0] === '-m' ? (args[1] ?? '') : program;
  if (listed(tool, ROUTINE_PROGRAMS) || (program === 'node' && hasFlag(args, '--test', '--check'))) return 'routine';
  if (listed(tool, INCIDENTAL_PROGRAMS)) return 'incidental';
  if (!listed(program, TASK_RUNNERS)) return isTestScript(argv) ? 'routine' : undefined;
  const [task = ''] = name.split(/[:.]/);
  const bareInstall = listed(task, 'install i sync') && operands(args).length === 1;
  if (name === '' || bareInstall || listed(task, ROUTINE_TASKS)) return 'routine';
  return listed(task, INCIDENTAL_TASKS) ? 'incidental' : undefined;
}

/** `./test.sh`, `node add.test.js`, `python test_api.py`. */
function isTestScript(argv: string[]): boolean {
  const [first = '', second = ''] = argv;
  const script = /^(?:bash|sh|node|python[\d.]*|ruby|tsx)$/.test(first) ? second : first;
  return /(?:^|[/._-])(?:tests?|spec|check|build|lint)[._-]/.test(script.slice(script.lastIndexOf('/') + 1));
}
