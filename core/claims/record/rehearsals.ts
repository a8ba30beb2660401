import type { SimpleCommand } from '../../shell/command.js';
import { listed } from '../../shell/options.js';
import { TASK_RUNNERS } from './tasks.js';

/** With one of these a program only describes what it would do. */
const INERT_FLAGS = `--version --help -h --dry-run --dryrun --collect-only --co --listTests --list-tests --list -list --init
  --showConfig --print-config --just-print --fixtures --markers --abort -refresh-only --show-files --list-files --nobuild
  --no-execute --no-execute-changeset --package-lock-only --download-only --simulate --noop --what-if`;
/** The same, for flags that mean something else to other programs. */
const INERT_WITH: readonly (readonly [programs: string, flags: string])[] = [
  ['make ninja act go rsync just rake', '-n'],
  ['nox tox act just', '-l'],
  ['apt apt-get', '-s'],
  ['ansible-playbook', '--check -C --syntax-check'],
  ['nox', '--list-sessions'],
  ['tox', '-a --notest'],
  ['docker', '--check'],
  ['tsc', '--noCheck'],
  ['ctest', '-N --show-only'],
  ['go', '-c'],
  ['dotnet', '-t'],
  ['rake', '-T'],
  ['gradlew', '-m'],
];
/** The same, for the word that follows a known tool's name. */
export const INERT_SUBCOMMAND =
  /^(?:ls|help|version|history|show|rules?|linters|init|clean|config|inspect|(?:list|get|describe)(?:-.*)?)$/;
/** Tools that can show what a deployment would change. */
const PLANNERS = 'terraform tofu terragrunt cdk pulumi kubectl helm helmfile';
const IDLE_TASKS = 'clean distclean help tasks dependencies dependency:tree projects';

/** Whether a command only lists, describes or rehearses. `words` are its operands. */
export function isRehearsal(program: string, args: string[], words: string[], env: SimpleCommand['env']): boolean {
  const flags = [INERT_FLAGS, ...INERT_WITH.flatMap(([programs, own]) => (listed(program, programs) ? own : []))].join(
    ' ',
  );
  if (args.some((arg) => listed(arg.replace(/=(?:client|server|true)$/, ''), flags))) return true;
  if (/^(?:1|true|yes)$/i.test(env.DRY_RUN ?? env.DRYRUN ?? '')) return true;
  if (listed(program, PLANNERS)) return listed(words[0] ?? '', 'plan diff preview template');
  return listed(program, TASK_RUNNERS) && words.length > 0 && words.every((word) => listed(word, IDLE_TASKS));
}
