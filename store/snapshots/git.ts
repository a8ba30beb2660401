const GIT_TIMEOUT_MS = 25_000;
const OUTPUT_LIMIT_BYTES = 512 * 1024 * 1024;

/** The environment without git's own variables, which inside a git hook would point every call at the real index. */
export function environmentWithoutGit(): Record<string, string | undefined> {
  return Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith('GIT_')));
}

/** The NUL-separated names that a git command prints, or undefined if it failed or there is no git. */
export function gitNames(
  folder: string,
  args: string[],
  options: { env?: Record<string, string>; input?: string[] } = {},
): string[] | undefined {
  const { status, stdout } = process
    .getBuiltinModule('node:child_process')
    .spawnSync('git', ['-c', 'core.fsmonitor=false', ...args], {
      cwd: folder,
      env: { ...environmentWithoutGit(), ...options.env },
      input: options.input?.map((name) => `${name}\0`).join(''),
      encoding: 'utf8',
      timeout: GIT_TIMEOUT_MS,
      maxBuffer: OUTPUT_LIMIT_BYTES,
    });
  return status === 0 ? stdout.split('\0').slice(0, -1) : undefined;
}
