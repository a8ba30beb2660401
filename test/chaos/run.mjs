// npm run chaos -- [--seed N] [--jobs N]
import { parseArgs } from 'node:util';
import { temporalProgram } from '../support/temporal.mjs';
import { runChaos } from './chaos.mjs';

const { values } = parseArgs({
  options: { seed: { type: 'string', default: '1' }, jobs: { type: 'string', default: '200' } },
});
const [seed, jobs] = [Number(values.seed), Number(values.jobs)];
let done = 0;
let shown = 0;
function progress(id, faults) {
  while (shown < faults.length) console.error(`FAULT ${faults[shown++]}`);
  if (++done % 10 === 0) console.error(`${done} of ${jobs} jobs (last: ${id})`);
}
const { faults, counts, folder } = await runChaos({ temporal: temporalProgram(), seed, jobs, progress });

for (const [name, count] of Object.entries(counts).sort()) console.log(`${name.padEnd(18)} ${count}`);
for (const fault of faults) console.log(`FAULT ${fault}`);
console.log(
  `Seed ${seed}: ${jobs} jobs, ${faults.length} faults.${faults.length > 0 ? ` The state is kept in ${folder}.` : ''}`,
);
process.exitCode = faults.length > 0 ? 1 : 0;
