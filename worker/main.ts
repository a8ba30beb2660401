import { describeError, JarvisError } from '../core/errors.js';
import { workerFiles } from '../store/engine.js';
import { writeJson } from '../store/files.js';
import { withLock } from '../store/lock.js';
import { type Project, projectAt } from '../store/project.js';
import { settingsDespiteMistakes } from '../store/settings.js';
import { resign } from './lifetime.js';
import { runWorker } from './run.js';

/** The worker's process. It ends itself, as Temporal's native threads would otherwise keep it alive. */
export async function main(project: Project): Promise<never> {
  const stop = new AbortController();
  for (const name of ['SIGINT', 'SIGTERM'] as const) process.on(name, () => stop.abort());
  try {
    await runWorker(project, settingsDespiteMistakes(project).settings, stop.signal);
  } catch (error) {
    console.error(error instanceof JarvisError ? describeError(error) : error);
    // Whoever waits for this worker shows the message. After any other error they start a new worker instead.
    if (error instanceof JarvisError) {
      writeJson(workerFiles(project).failure, { version: 1, pid: process.pid, message: describeError(error) });
      // Ending takes a moment, and the next command must not take this failure for its own.
      withLock(workerFiles(project).lock, () => resign(project));
    }
    process.exit(2);
  }
  process.exit(0);
}

// Started in the background as `worker.cjs KEY ROOT`; the key only marks the process for `ps`.
if (require.main === module) void main(projectAt(process.argv[3] ?? process.cwd()));
