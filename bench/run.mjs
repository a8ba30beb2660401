// Prints each speed target beside what was measured. `npm run bench -- hooks scan` runs only those.
// A file in cases/ exports a function that returns rows of { name, value, unit, target? }; lower is better.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';

const all = readdirSync(join(import.meta.dirname, 'cases')).map((file) => file.replace(/\.mjs$/, ''));
const chosen = process.argv.length > 2 ? process.argv.slice(2) : all;
for (const name of chosen) {
  const { default: measure } = await import(`./cases/${name}.mjs`);
  for (const row of await measure()) {
    const missed = row.value > row.target;
    const target = row.target === undefined ? '' : `  (at most ${row.target}: ${missed ? 'MISSED' : 'ok'})`;
    console.log(`${row.name.padEnd(58)} ${row.value.toFixed(2).padStart(7)} ${row.unit}${target}`);
    if (missed) process.exitCode = 1;
  }
}
