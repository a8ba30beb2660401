import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { isRunning } from '../../store/process.js';
import { APP, BREAK, run, scriptedAgent } from '../support/agents.js';
import { engineSandbox, eventually, kill } from '../support/engine.js';

const VICTIMS = [
  ['server'],
  ['worker'],
  ['command'],
  ['server', 'worker', 'command'],
  ['server', 'worker', 'command', 'database'],
];

test.each(VICTIMS.map((each) => [each.join(', '), each]))(
  'after losing the %s mid-repair, the agent still runs 1 + 3 times',
  async (_name, victims) => {
    const box = engineSandbox({ files: APP, embedded: true });
    const pause = 'echo $$ > ../paused.tmp; mv ../paused.tmp ../paused; while [ ! -e ../go ]; do sleep 0.1; done';
    const agent = scriptedAgent(box, [BREAK, 'true', `echo >> app.json; ${pause}`, 'true']);
    const first = box.jarvis(['run', '--json', '--id', 'job', '--task', 'update the settings file', ...agent.command]);
    await eventually(() => existsSync(join(box.base, 'paused')));

    const { engine, worker } = await box.status();
    const pids = { server: engine.pid, worker: worker.pid, command: first.child.pid };
    for (const victim of victims) if (victim in pids) kill(pids[victim]);
    if (victims.includes('database'))
      for (const end of ['', '-wal', '-shm'])
        rmSync(join(box.env.JARVIS_HOME, 'engine', `temporal.db${end}`), { force: true });
    if (!victims.includes('command')) box.write({ '../go': '' });

    const result = await run(box, agent, ['--id', 'job']);
    await first;
    expect(result).toMatchObject({ code: 1, outcome: 'escalated', attempts: 3, ending: 'exhausted' });
    expect(agent.launches()).toEqual([0, 1, 2, 3]);
    expect(isRunning({ pid: Number(readFileSync(join(box.base, 'paused'), 'utf8')), marker: 'paused' })).toBe(false);
    expect(box.log('jarvis_check_log').match(/^## /gm)).toHaveLength(1);
    expect(box.log('self_repair_log').match(/attempt: \d/g)).toEqual(['attempt: 1', 'attempt: 2', 'attempt: 3']);
  },
);
