import type { Function as ShellFunction } from 'unbash';
import type { ExitStatus, Place, Redirect, SimpleCommand } from './command.js';
import { listed, operands } from './options.js';
import { expandTilde, resolvePath, UNKNOWN_FOLDER } from './paths.js';

/** What one shell process remembers from command to command. */
export interface Scope {
  cwd: string;
  previousCwd: string;
  variables: Map<string, readonly string[]>;
  exported: Record<string, string>;
  functions: Map<string, ShellFunction>;
  /** `$0`, `$1` and so on, where known. */
  args: readonly string[] | undefined;
  errexit: boolean;
  pipefail: boolean;
}

/** What a command takes from the syntax around it. */
export interface Surroundings {
  status: ExitStatus;
  via: string[];
  redirects: Redirect[];
  repeated: boolean;
  depth: number;
  stdin?: string;
  pipedFrom?: SimpleCommand;
  place?: Place;
}

export function newScope(cwd: string, home: string | undefined, env: Record<string, string> = {}): Scope {
  const variables = new Map<string, readonly string[]>([['TMPDIR', ['/tmp']]]);
  if (home) variables.set('HOME', [home]);
  for (const [name, value] of Object.entries(env)) variables.set(name, [value]);
  const options = { errexit: false, pipefail: false };
  return {
    cwd,
    previousCwd: UNKNOWN_FOLDER,
    variables,
    exported: env,
    functions: new Map(),
    args: undefined,
    ...options,
  };
}

/** A subshell's copy, whose changes its parent does not see. */
export function forkScope(scope: Scope): Scope {
  return { ...scope, variables: new Map(scope.variables) };
}

export function lookUp(scope: Scope, name: string): readonly string[] | undefined {
  if (name === 'PWD') return [scope.cwd];
  if (name === 'OLDPWD') return [scope.previousCwd];
  if (name === '@' || name === '*') return scope.args?.slice(1);
  if (name !== 'BASH_SOURCE' && !/^\d$/.test(name)) return scope.variables.get(name);
  return scope.args && [scope.args[Number(name) || 0] ?? ''];
}

/** Keeps a reason why a status is hidden, unless the syntax further out already hides it. */
export function hiddenBy(around: Surroundings, status: ExitStatus): Surroundings {
  return around.status === 'reaches' || status === 'background' ? { ...around, status } : around;
}

/** Follows the builtins that change the shell itself. */
export function applyBuiltin({ program, argv, stdin }: SimpleCommand, scope: Scope): void {
  const args = argv.slice(1);
  if (listed(program, 'cd pushd popd')) {
    const [folder = program === 'cd' ? '~' : '-'] = operands(args);
    const next = resolvePath(scope.cwd, expandTilde(folder, lookUp(scope, 'HOME')?.[0]));
    [scope.cwd, scope.previousCwd] = [folder === '-' ? scope.previousCwd : next, scope.cwd];
  } else if (program === 'set') {
    for (const [index, arg] of args.entries()) {
      const option = args[index + 1];
      if (/^[-+][a-z]{0,9}e[a-z]{0,9}$/.test(arg) || option === 'errexit') scope.errexit = arg[0] === '-';
      if (option === 'pipefail') scope.pipefail = arg[0] === '-';
    }
  } else if (program === 'unset' || program === 'read') {
    const names = operands(args, '-d -p -n -t -u');
    for (const name of names) scope.variables.delete(name);
    const lines = program === 'read' && names.length === 1 ? stdin?.trim().split('\n') : undefined;
    if (lines?.length === 1) scope.variables.set(names[0] as string, lines);
  } else if (program === 'shift' && scope.args) {
    scope.args = scope.args.toSpliced(1, Number(args[0]) || 1);
  }
}
