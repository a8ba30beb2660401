/** Whether a command's failure shows in the exit status of the whole line, and if not, what hides it. */
export type ExitStatus = 'reaches' | 'pipe' | 'or' | 'sequence' | 'background' | 'condition' | 'substitution';

export interface Redirect {
  mode: 'read' | 'write' | 'append';
  /** As written, with variables resolved. */
  path: string;
}

/** Somewhere other than this machine's own file system. */
export interface Place {
  kind: 'remote' | 'container';
  name: string;
}

/**
 * One program that a command line runs. A value that the text does not give stays in the words as `$NAME` or
 * `$(program…)`, and the files that `find` would name stand as a glob.
 */
export interface SimpleCommand {
  /** Without wrappers or package runners. Empty for a bare redirection. */
  argv: string[];
  /** The name in `argv[0]`, in lower case and without folder or `@version`. */
  program: string;
  /** Variables that the line itself set for it. */
  env: Record<string, string>;
  /** Absolute. It holds a `$` when the text does not say. */
  cwd: string;
  redirects: Redirect[];
  /** A heredoc, a here-string, or what `echo` and the like pipe in. */
  stdin?: string;
  pipedFrom?: SimpleCommand;
  /** What was unwrapped, outermost first: `sudo`, `npx`, `bash`. */
  via: string[];
  place?: Place;
  status: ExitStatus;
  /** Run by a loop, `xargs` or the like. */
  repeated: boolean;
}

export interface ShellStart {
  cwd: string;
  home?: string;
  /** The repository's top folder; `cwd` by default. */
  root?: string;
  /** `$0`, `$1` and so on. */
  args?: string[];
  env?: Record<string, string>;
  place?: Place;
}

export interface Reduction {
  /** In the order in which they start. */
  commands: SimpleCommand[];
  /** Set when `commands` may be incomplete. */
  problem?: 'syntax' | 'limit';
}

/** The name by which tables know a program. A Mac finds `RM` as readily as `rm`. */
export function programName(word: string): string {
  const name = word.slice(word.lastIndexOf('/') + 1).toLowerCase();
  const version = name.indexOf('@', 1);
  return version < 0 ? name : name.slice(0, version);
}
