import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/**
 * A scripted agent command. `steps[n]` is the shell text for attempt n, and the last serves for any later one.
 * Each launch is noted outside the project, so a test can count them.
 */
export function scriptedAgent(box, steps) {
  const launches = join(box.base, 'launches');
  const cases = steps.map((text, attempt) => `${attempt === steps.length - 1 ? '*' : attempt}) ${text} ;;`).join('\n');
  return {
    command: ['--', 'sh', '-c', `echo "$JARVIS_ATTEMPT" >> '${launches}'\ncase "$JARVIS_ATTEMPT" in\n${cases}\nesac`],
    launches: () => (existsSync(launches) ? readFileSync(launches, 'utf8').trim().split('\n').map(Number) : []),
  };
}

/** Runs `jarvis run --json` and gives its result beside the exit code. */
export async function run(box, agent, flags = [], task = 'update the settings file') {
  const { code, rows, stderr } = await box.jarvis(['run', '--json', '--task', task, ...flags, ...agent.command]);
  return { code, stderr, ...rows[0] };
}

export const BREAK = `echo '{"port": 81,' > app.json`;
export const MEND = `echo '{"port": 81}' > app.json`;
export const APP = { 'app.json': '{"port": 80}\n' };
