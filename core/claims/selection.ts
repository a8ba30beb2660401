import { listed, operands } from '../shell/options.js';
import { isCheck, type RunKind } from './claim.js';
import { isSource } from './edits.js';
import * as table from './runners.js';

/** Operands that name every test, or only say how to run them. */
const EVERYTHING =
  /^(?:(?:\.\/)?(?:\.|\.\.\.|tests?|specs?|src|__tests__|t|lib|app)\/?(?:\.\.\.)?|\/\/\.\.\.|run|watch|discover|\d+|true|false|.*\*.*|.*\.(?:sln|toml|ini|xml|json))$/;
const SELECTING_VARIABLE = /^(?:TESTS?|SPEC|PKG|FILE|FILTER|ONLY)=(?!\.\/\.\.\.)(.+)/;

/** The files, filters or packages to which the arguments after its task limit a check. */
export function selectionOf({ kinds, program }: { kinds: RunKind[]; program: string }, args: string[]): string[] {
  if (kinds.includes('tests'))
    return [...selectionIn(program, args), ...args.flatMap((arg) => SELECTING_VARIABLE.exec(arg)?.[1] ?? [])];
  if (!kinds.some(isCheck)) return [];
  const packageFlags = program === 'cargo' ? '-p --package' : '--filter --workspace -pl';
  const packages = args.filter((arg, at) => arg[0] !== '-' && listed(args[at - 1] ?? '', packageFlags));
  // A compiler follows the imports of the files that it is given. A linter does not.
  const files = kinds.includes('build') ? [] : operands(args, table.VALUED_FLAGS).filter(isSource);
  return [...packages, ...files].filter((part) => !EVERYTHING.test(part));
}

function selectionIn(program: string, args: string[]): string[] {
  const selection: string[] = [];
  const plain: string[] = [];
  for (let index = 0; index < args.length; index++) {
    const arg = args[index] as string;
    const [flag = '', value] = arg.split('=');
    const selects =
      program === 'cargo' ? listed(flag, '-p --package --test --lib --doc --bin') : selectsTests(program, flag);
    if (!selects) plain.push(arg);
    else
      selection.push(
        value ?? (listed(flag, '--lib --doc --lf --last-failed --changed') ? flag : (args[++index] ?? flag)),
      );
  }
  const paths = operands(
    plain.filter((arg) => arg !== '--'),
    table.VALUED_FLAGS,
  );
  return [...selection, ...paths.filter((path) => !EVERYTHING.test(path) && !/^[-$+]|=/.test(path))];
}

function selectsTests(program: string, flag: string): boolean {
  if (flag === '-w') return program === 'npm';
  if (flag === '-e') return program === 'rspec';
  if (flag === '-t' && listed(program, 'nx unittest')) return false;
  return listed(flag, table.SELECTING_FLAGS) || flag.startsWith('-only-testing');
}
