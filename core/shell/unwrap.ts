import type { Place, SimpleCommand } from './command.js';
import { readFind } from './find.js';
import { firstOperand, flagValues, hasFlag, listed, operands } from './options.js';
import { LEADING_VALUED, WRAPPERS, type Wrapper } from './wrappers.js';

export const SHELLS = 'sh bash zsh dash ksh ash fish';
const XARGS_VALUED = '-I -J -L -n -P -s -d -E -a -j --max-args --max-procs --delimiter --arg-file --jobs';
const ITEM_LIMIT = 32;

/** What a wrapper runs: a program with its arguments, or a script for a shell. */
export type Inner = ({ argv: string[] } | { script: string; args?: string[] }) & {
  env?: Record<string, string>;
  folder?: string;
  place?: Place;
  repeats?: boolean;
};

/** What a command runs on its caller's behalf, or undefined if it is no wrapper. */
export function unwrap(command: SimpleCommand): Inner[] | undefined {
  const { program, stdin } = command;
  const args = command.argv.slice(1);
  if (listed(program, SHELLS)) return shellScript(args, stdin);
  if (program === 'xargs' || program === 'parallel') return fedCommands(program, args, stdin);
  if (program === 'trap') return args.length > 1 ? [{ script: operands(args)[0] ?? '' }] : undefined;
  if (program === 'concurrently')
    return operands(args, '-n --names -c --prefix-colors -p --prefix -s --success').map((script) => ({
      script: script.replace(/^(npm|pnpm|yarn):/, '$1 run '),
    }));
  if (program === 'run-s' || program === 'run-p' || program === 'npm-run-all')
    return operands(args).map((name) => ({ argv: ['npm', 'run', name] }));
  if (program === 'find') {
    const { runs, matches } = readFind(args);
    return runs.flatMap((argv) => withItems(argv, '{}', matches));
  }
  if (/^(?:python[\d.]*|py)$/.test(program)) {
    const at = args.indexOf('-m');
    return at >= 0 && at < firstOperand(args, '-W -X') && args[at + 1] ? [{ argv: args.slice(at + 1) }] : undefined;
  }
  const found = findWrapper(program, args);
  const inner = found && wrapped(found.wrapper, found.rest, stdin);
  return inner && [inner];
}

function findWrapper(program: string, args: string[]): { wrapper: Wrapper; rest: string[] } | undefined {
  const name = program === 'podman' ? 'docker' : program.replace(/^(?:docker|podman)-(?=compose$)/, '');
  const at = firstOperand(args, LEADING_VALUED);
  if (name === 'docker' && args[at] === 'compose') return findWrapper('compose', args.slice(at + 1));
  if (name === 'docker' && args[at] === 'container') return findWrapper(name, args.slice(at + 1));
  const bySubcommand = WRAPPERS[`${name} ${args[at]}`];
  if (bySubcommand) return { wrapper: bySubcommand, rest: args.slice(at + 1) };
  return Object.hasOwn(WRAPPERS, name) ? { wrapper: WRAPPERS[name] as Wrapper, rest: args } : undefined;
}

function wrapped(wrapper: Wrapper, args: string[], stdin: string | undefined): Inner | undefined {
  const valued = `${wrapper.valued ?? ''} ${wrapper.script ?? ''} ${wrapper.folder ?? ''}`;
  let start = firstOperand(args, valued);
  const place = wrapper.place && { kind: wrapper.place, name: args[start] ?? '' };
  if (wrapper.own) start = firstOperand(args, valued, start + wrapper.own);
  if (wrapper.dashes) start = args.includes('--') ? args.indexOf('--') + 1 : args.length;
  const own = args.slice(0, start);
  if (wrapper.inert && own.some((arg) => listed(arg, wrapper.inert ?? ''))) return undefined;

  const env: Record<string, string> = {};
  const assigned = wrapper.place === 'container' ? flagValues(own, '-e', '--env') : [];
  while (!wrapper.joins && /^\w+=/.test(args[start] ?? '')) assigned.push(args[start++] as string);
  for (const pair of assigned) env[pair.split('=', 1)[0] as string] = pair.slice(pair.indexOf('=') + 1);

  const folder = wrapper.folder && flagValues(own, ...wrapper.folder.split(' '))[0];
  const shared = { env, folder, place, repeats: wrapper.repeats };
  const argv = args.slice(start);
  const [script] = wrapper.script ? flagValues(own, ...wrapper.script.split(' ')) : [];
  if (script !== undefined) return { ...shared, script };
  if (argv.length > 0) return wrapper.joins ? { ...shared, script: argv.join(' ') } : { ...shared, argv };
  return wrapper.joins && place && stdin !== undefined ? { ...shared, script: stdin } : undefined;
}

function shellScript(args: string[], stdin: string | undefined): Inner[] | undefined {
  const at = firstOperand(args, '-o -O --rcfile');
  const flags = args.slice(0, at);
  if (hasFlag(flags, '-n', '--version', '--help')) return undefined;
  if (hasFlag(flags, '-c')) return [{ script: args[at] ?? '', args: args.slice(at + 1) }];
  const readsInput = at === args.length || hasFlag(flags, '-s');
  return readsInput && stdin !== undefined ? [{ script: stdin, args: ['sh', ...args.slice(at)] }] : undefined;
}

function fedCommands(program: string, args: string[], stdin: string | undefined): Inner[] | undefined {
  const start = firstOperand(args, XARGS_VALUED);
  const end = args.includes(':::') ? args.indexOf(':::') : args.length;
  const argv = args.slice(start, end);
  if (argv.length === 0) return undefined;
  const given = end < args.length ? args.slice(end + 1) : stdin?.split(/\s+/).filter(Boolean);
  const items = given?.length ? given : ['$(input…)'];
  const mark = flagValues(args.slice(0, start), '-I', '-J')[0] || '{}';
  const marked = argv.some((arg) => arg.includes(mark));
  if (program === 'parallel' && argv.length === 1) {
    return withItems(marked ? argv : [`${argv[0]} ${mark}`], mark, items).map((each) => ({
      script: each.argv.join(' '),
      repeats: true,
    }));
  }
  return marked ? withItems(argv, mark, items) : [{ argv: argv.concat(items), repeats: true }];
}

function withItems(argv: string[], mark: string, items: string[]): { argv: string[]; repeats: true }[] {
  return (items.length > ITEM_LIMIT ? ['$(input…)'] : items).map((item) => ({
    argv: argv.map((arg) => arg.split(mark).join(item)),
    repeats: true,
  }));
}
