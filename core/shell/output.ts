import { posix } from 'node:path';
import type { SimpleCommand } from './command.js';
import { readFind } from './find.js';
import { flagValues, hasFlag, listed, operands } from './options.js';
import { resolvePath } from './paths.js';

/** These print some or all of the lines that they are given. */
const FILTERS = 'cat tee sort uniq head tail grep egrep tac';

/** What a command prints, as far as its text tells. Lists of files are given as globs, one to a line. */
export function knownOutput(command: SimpleCommand, root: string): string | undefined {
  const args = command.argv.slice(1);
  const [first] = operands(args);
  switch (command.program) {
    case 'echo':
      return echoed(args);
    case 'printf':
      return printed(args);
    case 'pwd':
      return command.cwd;
    case 'dirname':
      return first === undefined || /^\$[^/]*$/.test(first) ? undefined : posix.dirname(first);
    case 'basename':
      return first === undefined ? undefined : posix.basename(first, args[1]);
    case 'realpath':
    case 'readlink':
      return first === undefined ? undefined : resolvePath(command.cwd, first);
    case 'which':
      return first;
    case 'mktemp':
      return `${flagValues(args, '-p', '--tmpdir')[0] ?? '/tmp'}/tmp.XXXXXX`;
    case 'find':
      return readFind(args).matches.join('\n');
    case 'ls':
      return operands(args).join('\n') || '*';
    case 'git':
      return args.includes('--show-toplevel') ? root : undefined;
    case 'cat':
      return first === undefined || first === '-' ? command.stdin : undefined;
    default:
      return listed(command.program, FILTERS) && !hasFlag(args, '-r', '-l', '-o') ? command.stdin : undefined;
  }
}

function echoed(args: string[]): string {
  const start = args.findIndex((arg) => !/^-[neE]+$/.test(arg));
  const text = start < 0 ? '' : args.slice(start).join(' ');
  return hasFlag(args.slice(0, start), '-e') ? text.replaceAll('\\n', '\n') : text;
}

function printed([format = '', ...values]: string[]): string {
  let next = 0;
  const text = format.replace(/%[sbdq]/g, () => values[next++] ?? '').replace(/\\[n0]/g, '\n');
  return [text, ...values.slice(next)].join(text.endsWith('\n') ? '\n' : ' ');
}
