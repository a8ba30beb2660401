import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

export const DIST = join(import.meta.dirname, '..', 'dist');
export const JARVIS = join(DIST, 'jarvis.cjs');

/**
 * The median milliseconds of each case. Cases take turns, so that a busy machine slows them all alike.
 * A case is a function, or `{ before, run }` where `before` is not timed.
 */
export async function medians(cases, { rounds = 21, warmUps = 2 } = {}) {
  const samples = Object.fromEntries(Object.keys(cases).map((name) => [name, []]));
  for (let round = -warmUps; round < rounds; round++) {
    for (const [name, each] of Object.entries(cases)) {
      await each.before?.();
      const start = performance.now();
      await (each.run ?? each)();
      if (round >= 0) samples[name].push(performance.now() - start);
    }
  }
  const middle = (times) => times.sort((a, b) => a - b)[times.length >> 1];
  return Object.fromEntries(Object.entries(samples).map(([name, times]) => [name, middle(times)]));
}

/** A throwaway project and state folder. The environment is cleared: `NODE_EXTRA_CA_CERTS` alone triples `node -e 0`. */
export function workbench() {
  const base = realpathSync(mkdtempSync(join(tmpdir(), 'jarvis-bench-')));
  const [home, root] = ['home', 'project'].map((name) => join(base, name));
  for (const folder of [home, root]) mkdirSync(folder);
  const env = { PATH: `${dirname(process.execPath)}:/usr/bin:/bin`, HOME: home, JARVIS_HOME: join(base, 'state') };
  const run = ([program, ...args], options = {}) => {
    const result = spawnSync(program, args, { cwd: root, env, encoding: 'utf8', maxBuffer: 2 ** 28, ...options });
    if (!(options.codes ?? [0]).includes(result.status))
      throw new Error(`${program} ${args.join(' ')}: ${result.stderr}`);
    return result.stdout;
  };
  return {
    base,
    root,
    env,
    run,
    emptyNode: () => run([process.execPath, '-e', '0']),
    remove: () => rmSync(base, { recursive: true, force: true }),
  };
}
