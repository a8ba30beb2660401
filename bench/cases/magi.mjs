import { execFile } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { startModelServer } from '../../test/support/model-server.mjs';
import { temporalProgram } from '../../test/support/temporal.mjs';
import { JARVIS, medians, workbench } from '../measure.mjs';

const CALL_MS = 2000;
/** Round one, the rebuttal and the synthesis. */
const CHAIN = 3;

export default async function measure() {
  const bench = workbench();
  const server = await startModelServer(({ system }) => {
    const stance = system.includes('You are BALTHASAR-2') ? 'reject' : 'approve';
    return { delayMs: CALL_MS, json: { stance, confidence: 80, conclusion: 'Pilot it first.' } };
  });
  Object.assign(bench.env, {
    JARVIS_TEMPORAL: temporalProgram(),
    ANTHROPIC_BASE_URL: server.url,
    ANTHROPIC_API_KEY: 'dummy-key',
  });
  mkdirSync(bench.env.JARVIS_HOME);
  writeFileSync(join(bench.env.JARVIS_HOME, 'config.json'), '{"models":{"backend":"anthropic"}}');
  // Not `bench.run`, which would block the model server in this process.
  const jarvis = (...args) =>
    promisify(execFile)(process.execPath, [JARVIS, ...args], { cwd: bench.root, env: bench.env });
  const council = async () => {
    const { stdout } = await jarvis('magi', '--json', 'Should we move billing to usage-based pricing?');
    if (JSON.parse(stdout).usage.calls !== 7) throw new Error(`Not a full council: ${stdout}`);
  };
  await jarvis('up');
  try {
    const time = await medians({ council }, { rounds: 3, warmUps: 1 });
    const value = time.council / (CHAIN * CALL_MS);
    return [
      { name: 'magi: a full council, 2 s a call, warm engine', value, unit: '× its chain of calls', target: 1.15 },
    ];
  } finally {
    await jarvis('down');
    await server.close();
    bench.remove();
  }
}
