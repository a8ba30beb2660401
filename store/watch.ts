import { watch } from 'node:fs';
import { makeFolder } from './files.js';

/** Change events can be lost, so the probe also runs this often. */
const POLL_MS = 200;

export interface WaitOptions {
  timeoutMs?: number;
  signal?: AbortSignal;
}

/** Runs `probe` whenever a folder changes, until it gives a value. Gives undefined on a timeout or an abort. */
export async function waitFor<Value>(
  folder: string,
  probe: () => Value | undefined | Promise<Value | undefined>,
  { timeoutMs = Number.POSITIVE_INFINITY, signal }: WaitOptions = {},
): Promise<Value | undefined> {
  const deadline = Date.now() + timeoutMs;
  let changed = false;
  let wake = (): void => {};
  const stop = onChange(folder, () => {
    changed = true;
    wake();
  });
  try {
    for (;;) {
      changed = false;
      const value = await probe();
      if (value !== undefined || signal?.aborted || Date.now() >= deadline) return value;
      await new Promise<void>((resolve) => {
        const timer = setTimeout(resolve, changed ? 0 : POLL_MS);
        wake = () => {
          clearTimeout(timer);
          resolve();
        };
      });
    }
  } finally {
    stop();
  }
}

function onChange(folder: string, listener: () => void): () => void {
  makeFolder(folder);
  try {
    const watcher = watch(folder, listener).on('error', () => {});
    return () => watcher.close();
  } catch {
    // The system is out of watches; polling alone is only slower.
    return () => {};
  }
}
