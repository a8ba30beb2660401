import { spawn } from 'node:child_process';
import { errorCode } from '../core/errors.js';

export interface CommandOptions {
  cwd: string;
  env: NodeJS.ProcessEnv;
  timeoutMs: number;
  stdin?: string | Uint8Array;
  /** Aborting ends the command and rejects with the signal's reason. */
  signal?: AbortSignal;
}

export type CommandResult =
  | { kind: 'exited'; code: number; stdout: string; stderr: string }
  | { kind: 'timed-out'; stdout: string; stderr: string }
  | { kind: 'missing' };

/** Of each stream, only the last so many characters are kept. */
const OUTPUT_LIMIT = 4_000_000;
/** A daemon that a command left behind may hold its pipes open; this is how long they get to drain. */
const DRAIN_MS = 200;

/** Runs a program, without a shell, in a process group of its own, so that a timeout ends its children too. */
export function runCommand(argv: readonly [string, ...string[]], options: CommandOptions): Promise<CommandResult> {
  const { cwd, env, timeoutMs, stdin, signal } = options;
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const child = spawn(argv[0], argv.slice(1), { cwd, env, detached: true });
    const output = { stdout: '', stderr: '' };
    for (const name of ['stdout', 'stderr'] as const) {
      child[name].setEncoding('utf8').on('data', (text: string) => {
        output[name] += text;
        if (output[name].length > 2 * OUTPUT_LIMIT) output[name] = output[name].slice(-OUTPUT_LIMIT);
      });
    }
    child.stdin.on('error', () => {}).end(stdin);

    let timedOut = false;
    const end = (): void => killGroup(child.pid, 'SIGKILL');
    const timer = setTimeout(() => {
      timedOut = true;
      end();
    }, timeoutMs);
    signal?.addEventListener('abort', end);
    const settle = (code: number | null): void => {
      clearTimeout(timer);
      signal?.removeEventListener('abort', end);
      child.stdout.destroy();
      child.stderr.destroy();
      if (signal?.aborted) reject(signal.reason);
      else resolve(timedOut ? { kind: 'timed-out', ...output } : { kind: 'exited', code: code ?? 128, ...output });
    };
    child.on('error', (error) => (errorCode(error) === 'ENOENT' ? resolve({ kind: 'missing' }) : reject(error)));
    child.on('exit', (code) => setTimeout(() => setImmediate(settle, code), DRAIN_MS).unref());
    child.on('close', settle);
  });
}

/** Signals every process of a group that Jarvis started. A group that has already ended is no error. */
export function killGroup(pid: number | undefined, signal: NodeJS.Signals): void {
  try {
    if (pid) process.kill(-pid, signal);
  } catch (error) {
    if (errorCode(error) !== 'ESRCH' && errorCode(error) !== 'EPERM') throw error;
  }
}
