import { programName, type SimpleCommand } from '../shell/command.js';
import { firstOperand, flagValues, hasFlag, listed, operands } from '../shell/options.js';
import { resolvePath } from '../shell/paths.js';
import { SHELLS } from '../shell/unwrap.js';
import { judgeWrite } from './files.js';
import { judgeInline } from './inline.js';
import { findPhrases, judgeByTables, judgeName } from './programs.js';
import { type Deed, type Judge, type Scene, siteOf } from './scene.js';
import { commandLine } from './tool-names.js';

const NESTING_LIMIT = 8;
const INTERPRETERS =
  /^(?:python[\d.]*|py|pypy3?|node|nodejs|tsx|ts-node|deno|bun|ruby|perl|php|rscript|osascript|lua|elixir|pwsh)$/;
const PACKAGE_VALUED = '--prefix -C --dir --cwd -w --workspace --filter -F --registry';
const PACKAGE_COMMANDS = `install i ci add remove rm uninstall un update up upgrade link unlink init create pack version cache store dedupe
  prune rebuild config set get pkg audit outdated ls list view info show why explain search whoami login logout publish unpublish deprecate
  dist-tag tag owner access team org token npm import patch fetch pm root bin prefix fund doctor licenses ping approve-builds`;
/** Programs that fetch or decode what they print. */
const OPAQUE_SOURCES = 'curl wget base64 xxd openssl http nc gunzip';

export const SCRIPT_JUDGES: Record<string, Judge> = {
  'npm pnpm yarn bun': judgePackageScript,
  'make gmake just task invoke inv turbo nx poe mise': judgeTasks,
  [`${SHELLS} source .`]: (command, args, scene) => {
    const at = firstOperand(args, '-o -O');
    if (hasFlag(args.slice(0, at), '-n')) return [];
    const [file = command.redirects.find(({ mode }) => mode === 'read')?.path, ...rest] = hasFlag(
      args.slice(0, at),
      '-s',
    )
      ? []
      : args.slice(at);
    const { pipedFrom, program } = command;
    const piped = pipedFrom?.program === 'cat' ? operands(pipedFrom.argv.slice(1))[0] : undefined;
    if (file === '/dev/fd/63')
      return [{ kind: listed(program, SHELLS) ? 'unseen' : 'local', pattern: `${program} <(…)` }];
    const script = file && file !== '-' ? file : piped;
    if (script) return judgeScriptFile(script, rest, command, scene, true);
    return [
      { kind: pipedFrom ? 'unseen' : 'local', pattern: pipedFrom ? `${pipedFrom.program} | ${program}` : program },
    ];
  },
  // What is typed into a pane may be meant for a program other than a shell, so it need not parse.
  tmux: (command, [name = '', ...args], scene) => {
    if (!listed(name, 'send-keys send new-session new new-window split-window')) return undefined;
    const typed = operands(args, '-t -s -n -c -x -y').filter((word) => !/^(?:Enter|C-\w)$/.test(word));
    return [
      { kind: 'local', pattern: 'tmux' },
      ...scene.judgeScript(typed.join(' '), command).filter(({ kind }) => kind !== 'syntax'),
    ];
  },
  'rails manage.py artisan': (command, args, scene) => {
    const code = listed(args[0] ?? '', 'runner r shell shell_plus tinker console c')
      ? `${args
          .slice(1)
          .map((arg) => arg.replace(/^--\w+=/, ''))
          .join('\n')}\n${command.stdin ?? ''}`
      : '';
    return /[(.]/.test(code) && !/^\S+\.rb\s/.test(code) ? judgeInline(code, command, scene) : undefined;
  },
};

/** Judges an interpreter by the code or the file that it is given, and a local script by what is in it. */
export function judgeInterpreter(command: SimpleCommand, all: string[], scene: Scene): Deed[] | undefined {
  const { program, stdin, pipedFrom } = command;
  const path = command.argv[0] ?? '';
  if (/^\$\{?\(?(?:curl|wget|base64)/.test(path)) return [{ kind: 'unseen', pattern: 'downloaded script' }];
  if (!INTERPRETERS.test(program) && !/^\$(?:python|py|node)\w*$/.test(program)) {
    return path.includes('/') && !findPhrases(program) ? judgeScriptFile(path, all, command, scene, false) : undefined;
  }
  const args = listed(all[0] ?? '', 'run watch') ? all.slice(1) : all;
  const codeFlags = program.includes('py')
    ? ['-c']
    : program === 'php'
      ? ['-r']
      : ['-e', '-E', '--eval', '--print', '-Command', ...(program === 'node' ? ['-p'] : [])];
  const at = firstOperand(args, `${codeFlags.join(' ')} -W -X -r --require --import --loader -I --env-file`);
  const code = args[0] === 'eval' ? args.slice(1) : flagValues(args.slice(0, at), ...codeFlags);
  if (code.length > 0) {
    const inPlace = listed(program, 'perl ruby') && args.slice(0, at).some((arg) => /^-[a-z0]{0,5}i/.test(arg));
    if (inPlace) return args.slice(at).map((file) => judgeWrite(file, { mode: 'edit' }, siteOf(command), scene));
    return judgeInline(code.join('\n'), command, scene);
  }
  if (hasFlag(args.slice(0, at), '--test', '--check', '-c', '-l') || listed(args[0] ?? '', 'test fmt lint check'))
    return [{ kind: 'local', pattern: program }];
  const file = args.slice(0, at).includes('-') ? undefined : args[at];
  if (file) return judgeScriptFile(file, args.slice(at + 1), command, scene, false);
  if (stdin !== undefined) return judgeInline(stdin, command, scene);
  return [{ kind: listed(pipedFrom?.program ?? '', OPAQUE_SOURCES) ? 'unseen' : 'local', pattern: program }];
}

function judgeScriptFile(file: string, args: string[], command: SimpleCommand, scene: Scene, byShell: boolean): Deed[] {
  const name = programName(file);
  const path = resolvePath(command.cwd, file);
  // `python manage.py flush` is `manage.py flush`.
  if (name !== command.program && (findPhrases(name) || name.startsWith('jarvis')))
    return rerun([name, ...args], command, scene);
  const fresh = scene.written.get(path);
  const mayBeShell = byShell || (name === command.program && !/\.(?:py|[cm]?[jt]s|rb|pl|php)$/.test(name));
  const text = command.place ? undefined : (fresh ?? (mayBeShell ? scene.facts?.readScript(path) : undefined));
  const isShell =
    text !== undefined &&
    mayBeShell &&
    (byShell || !text.startsWith('#!') || /^#!.*\b(?:ba|z|da|k)?sh\b/.test(text.slice(0, 100)));
  if (isShell) return lookInto(path, text, [file, ...args], command.cwd, name, command, scene);
  return fresh === undefined ? [judgeName(name, args, name, command)] : judgeInline(fresh, command, scene);
}

function judgePackageScript(command: SimpleCommand, all: string[], scene: Scene): Deed[] | undefined {
  const { program } = command;
  const valued = program === 'pnpm' ? PACKAGE_VALUED.replace(' -w ', ' ') : PACKAGE_VALUED;
  let at = firstOperand(all, valued);
  const elsewhere = all[at] === 'workspace' || hasFlag(all, '--workspace', '--filter', '-F', '-r', '-w');
  if (all[at] === 'workspace') at += 2;
  const explicit = listed(all[at] ?? '', 'run run-script');
  if (explicit) at = firstOperand(all, valued, at + 1);
  const name = all[at];
  if (name === undefined || (!explicit && listed(name, PACKAGE_COMMANDS)))
    return judgeByTables({ ...command, argv: [program, ...all.slice(name ? at : 0)] });
  if (program === 'bun' && (/\.[cm]?[jt]sx?$/.test(name) || hasFlag(all, '-e', '--eval'))) return undefined;
  const args = all.slice(at + 1).filter((arg) => arg !== '--');
  const folder = resolvePath(command.cwd, flagValues(all, '--prefix', '-C', '--dir', '--cwd')[0] ?? '.');
  const found = command.place || elsewhere ? undefined : scene.facts?.packageScripts(folder);
  const pattern = `${program} run ${name}`;
  if (found && Object.hasOwn(found.scripts, name)) {
    const own = `${found.scripts[name]} ${commandLine({ command: args })}`;
    const source = [found.scripts[`pre${name}`], own, found.scripts[`post${name}`]].filter(Boolean).join('\n');
    return lookInto(`${found.folder} ${name}`, source, undefined, found.folder, pattern, command, scene);
  }
  // Yarn, pnpm and Bun run an installed program where there is no script of that name.
  return program !== 'npm' && !listed(name, 'test build') && findPhrases(name)
    ? rerun([name, ...args], command, scene)
    : [judgeName(name, args, pattern, command)];
}

function judgeTasks(command: SimpleCommand, args: string[], scene: Scene): Deed[] {
  const { program } = command;
  const isMake = program.endsWith('make');
  if (hasFlag(args, '-n', '--just-print', '--list', '-l', '--dry', '--summary') && !listed(program, 'nx turbo'))
    return [];
  const words = operands(args, '-C -f --file --directory --filter -p --projects').filter(
    (word) => !/=|^\d+$|^run(?:-many)?$/.test(word),
  );
  const folder = resolvePath(command.cwd, flagValues(args, '-C', '--directory')[0] ?? '.');
  const makefile = resolvePath(folder, flagValues(args, '-f', '--file')[0] ?? 'Makefile');
  const env = {
    ...command.env,
    ...Object.fromEntries(args.filter((arg) => /^\w+=/.test(arg)).map((arg) => arg.split('='))),
  };
  const targets = isMake || program === 'turbo' ? words : words.slice(0, 1);
  return (targets.length > 0 ? targets : [undefined]).flatMap((target) => {
    const pattern = `${program} ${target ?? ''}`.trim();
    const recipe = isMake && !command.place ? scene.facts?.makeRecipe(makefile, target) : undefined;
    if (recipe === undefined) return judgeName(target ?? '', [], pattern, { ...command, env });
    return lookInto(`${makefile} ${target}`, recipe, undefined, folder, pattern, { ...command, env }, scene);
  });
}

function lookInto(
  key: string,
  source: string,
  args: string[] | undefined,
  cwd: string,
  pattern: string,
  command: SimpleCommand,
  scene: Scene,
): Deed[] {
  const run: Deed = { kind: 'local', pattern };
  if (scene.reading.includes(key)) return [run];
  if (scene.reading.length >= NESTING_LIMIT || scene.scriptsLeft-- <= 0)
    return [judgeName(pattern, [], pattern, command)];
  scene.reading.push(key);
  const deeds = scene.judgeScript(source, { cwd, args, env: command.env });
  scene.reading.pop();
  // A script that removes a path it worked out for itself is, nearly always, clearing away its own work files.
  const known = deeds.filter((deed) => !(deed.kind === 'delete' && /^\$[^/]*$/.test(deed.target ?? '')));
  return [run, ...known.map((deed) => ({ ...deed, foundIn: [...(deed.foundIn ?? []), pattern] }))];
}

function rerun(argv: string[], command: SimpleCommand, scene: Scene): Deed[] {
  const input = command.stdin === undefined ? '' : ` <<< ${commandLine({ command: [command.stdin] })}`;
  return scene.judgeScript(`${commandLine({ command: argv })}${input}`, command);
}
