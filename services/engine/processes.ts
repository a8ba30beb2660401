import { closeSync, openSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import type { ProcessRecord } from '../../store/engine.js';
import { makeFolder } from '../../store/files.js';
import { isAlive } from '../../store/lock.js';

const LOG_LIMIT_BYTES = 5 * 1024 * 1024;
const GRACE_MS = 8000;
const POLL_MS = 40;
/** `ps` gives ages in whole seconds, and a process is recorded a moment after it starts. */
const START_SLACK_MS = 5000;

/** Starts a program that outlives this process, with its output in a log that is emptied when it grows large. */
export function startDetached(
  [program, ...args]: readonly [string, ...string[]],
  { cwd, env, log }: { cwd: string; env: NodeJS.ProcessEnv; log: string },
): number | undefined {
  makeFolder(dirname(log));
  const full = (statSync(log, { throwIfNoEntry: false })?.size ?? 0) > LOG_LIMIT_BYTES;
  const output = openSync(log, full ? 'w' : 'a', 0o600);
  const child = process
    .getBuiltinModule('node:child_process')
    .spawn(program, args, { cwd, env, detached: true, stdio: ['ignore', output, output] });
  child.on('error', () => {}).unref();
  closeSync(output);
  return child.pid;
}

/** Whether the recorded process still runs: not a zombie, and not a stranger that was given its id. */
export function isRunning({ pid, marker }: Pick<ProcessRecord, 'pid' | 'marker'>): boolean {
  if (!isAlive(pid)) return false;
  const row = ps(['-ww', '-o', 'stat=,args=', '-p', String(pid)]);
  return row === undefined || (!row.trimStart().startsWith('Z') && row.trim() !== '' && row.includes(marker));
}

/** Asks the recorded process to end, and kills it if it has not after a while. */
export async function endProcess(record: ProcessRecord): Promise<void> {
  for (const signal of ['SIGTERM', 'SIGKILL'] as const) {
    if (!isRunning(record)) return;
    signalProcess(record.pid, signal);
    const deadline = Date.now() + GRACE_MS;
    while (isRunning(record) && Date.now() < deadline) await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
}

/** Kills what is left of a process group whose supervisor died, unless its id has since gone to someone else. */
export function endOrphanedGroup(group: number, startedAt: number): void {
  const bootedAt = Date.now() - process.getBuiltinModule('node:os').uptime() * 1000;
  if (startedAt < bootedAt || startedAfter(group, startedAt)) return;
  signalProcess(-group, 'SIGKILL');
}

/** Whether the process that wrote a record at `recordedAt` is still there. */
export function stillRuns(pid: number, recordedAt: number): boolean {
  return isRunning({ pid, marker: '' }) && !startedAfter(pid, recordedAt);
}

function startedAfter(pid: number, moment: number): boolean {
  const age = ps(['-o', 'etime=', '-p', String(pid)])?.trim();
  if (!age) return false;
  const [seconds = 0, minutes = 0, hours = 0, days = 0] = age.split(/[-:]/).map(Number).reverse();
  return Date.now() - (((days * 24 + hours) * 60 + minutes) * 60 + seconds) * 1000 > moment + START_SLACK_MS;
}

function signalProcess(pid: number, signal: NodeJS.Signals): void {
  try {
    process.kill(pid, signal);
  } catch {
    // It has ended by itself.
  }
}

/** Undefined where there is no `ps`, as in small containers. */
function ps(args: string[]): string | undefined {
  const result = process.getBuiltinModule('node:child_process').spawnSync('ps', args, { encoding: 'utf8' });
  return result.error ? undefined : result.stdout;
}
