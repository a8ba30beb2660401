import { setTimeout as sleep } from 'node:timers/promises';
import { JOBS } from './jobs.mjs';
import { seeded } from './random.mjs';
import { makeWorld } from './world.mjs';

const SETTLE_MS = 120_000;
/** Work is kept, and a reverse call of unknown outcome is said to have worked: the other answer asks for it again. */
const ANSWERS = { repair: '1', recovery: '1' };

/**
 * Runs mixed jobs while the server, workers, hooks and commands are killed, and returns what went wrong.
 * The seed fixes the jobs and the moments of the kills; what a process was doing at that moment depends on the machine.
 */
export async function runChaos({
  temporal,
  seed,
  jobs,
  lanes = 3,
  killEveryMs = 6000,
  engineKills = Infinity,
  progress = () => {},
}) {
  const random = seeded(seed);
  const world = await makeWorld({ temporal, random: seeded(seed + 1), lanes });
  const faults = [];
  const afterwards = [];
  const attempt = async (id, work) => {
    try {
      return await work();
    } catch (error) {
      faults.push(`${id}: ${error.message}`);
    }
  };

  const kinds = Object.keys(JOBS);
  const working = Promise.all(
    world.projects.map(async (project, lane) => {
      for (let number = lane; number < jobs; number += lanes) {
        const kind = kinds[number % kinds.length];
        const id = `${kind}-${number}x`;
        const check = await attempt(id, () =>
          JOBS[kind]({ project, world, id, random: seeded(seed * 100_003 + number) }),
        );
        if (check) afterwards.push([id, check]);
        progress(id, faults);
      }
    }),
  );
  const pause = () => sleep(random.between(0.3, 1.7) * killEveryMs, true, { ref: false });
  for (let left = engineKills; left > 0 && (await Promise.race([working.then(() => false), pause()])); left--)
    world.killOne();
  await working;

  await attempt('settling', () => settle(world, temporal));
  for (const [id, check] of afterwards) await attempt(id, check);
  await world.projects[0].jarvis(['down']);
  const left = () =>
    world
      .run(['ps', '-Aww', '-o', 'args='])
      .split('\n')
      .filter((line) => line.includes(world.base));
  faults.push(...left().map((line) => `a process is left: ${line}`));
  await world.close({ keep: faults.length > 0 });
  return { faults, counts: world.counts, folder: world.base };
}

/** Answers every question, after which every workflow must end by itself. */
async function settle(world, temporal) {
  const [first] = world.projects;
  const deadline = Date.now() + SETTLE_MS;
  for (const project of world.projects) await project.jarvis(['up']);
  const { address } = (await first.jarvis(['status', '--json'])).rows[0].engine;
  for (;;) {
    for (const { id, kind } of (await first.jarvis(['inbox', '--json'])).rows)
      await first.jarvis(['answer', id, ANSWERS[kind] ?? '2']);
    const list = world.run([
      temporal,
      'workflow',
      'list',
      '--address',
      address,
      '-o',
      'json',
      '-q',
      'ExecutionStatus="Running"',
    ]);
    const running = JSON.parse(list).map(({ execution }) => execution.workflowId);
    if (running.length === 0) return;
    if (Date.now() > deadline) throw new Error(`workflows are stuck: ${running.join(', ')}`);
    await sleep(1000);
  }
}
