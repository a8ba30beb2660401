import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';

const REPO = join(import.meta.dirname, '..', '..');
const HOME = join(REPO, '.cache', 'tools');

/** The `temporal` program for tests and benchmarks. The built product finds or installs it, as it does for a user. */
export function temporalProgram() {
  const installed = join(HOME, 'engine', 'temporal', 'bin', 'temporal');
  const onPath = (process.env.PATH ?? '').split(':').map((folder) => join(folder, 'temporal'));
  const found = [process.env.JARVIS_TEMPORAL, ...onPath, installed].find((path) => path && existsSync(path));
  if (found) return found;
  mkdirSync(HOME, { recursive: true });
  const env = { ...process.env, JARVIS_HOME: HOME, TEMPORAL_ADDRESS: '', TEMPORAL_PROFILE: '' };
  for (const command of ['up', 'down']) {
    execFileSync(process.execPath, [join(REPO, 'dist', 'jarvis.cjs'), command], {
      cwd: HOME,
      env,
      stdio: ['ignore', 'ignore', 'inherit'],
    });
  }
  return installed;
}
