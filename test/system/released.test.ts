import { expect, test } from 'vitest';
import { fieldsOf } from '../released/fields.mjs';
import { RELEASES } from '../released/releases.js';
import { modelScript } from '../released/scenario.mjs';
import { withModel } from '../support/auditor.js';
import { engineSandbox } from '../support/engine.js';

const MENDS = `if [ "$JARVIS_ATTEMPT" = 1 ]; then echo "[$$]"; else echo '{'; fi > app.json`;
const COMMANDS = [
  // Before `init`, so that it has something to advise.
  ['doctor'],
  ['init', '--yes', '--client', 'claude'],
  ['up'],
  ['status'],
  ['run', '--id', 'audited-twice', '--task', 'Update the port', '--', 'sh', '-c', MENDS],
  ['run', '--task', 'Add the limits', '--repair', 'none', '--', 'sh', '-c', "echo '{' > limits.json"],
  ['magi', 'Should we move billing to usage-based pricing?'],
  ['decide', 'Open a second shop'],
  ['sample'],
  ['down'],
];

// The commands that need no engine are pinned in test/released/.
test('the commands that need an engine print every field that a release printed', async () => {
  const box = engineSandbox({ embedded: true });
  await withModel(box, modelScript());
  const printed = {};
  for (const [name, ...args] of COMMANDS)
    printed[name] = [...(printed[name] ?? []), ...(await box.jarvis([name, '--json', ...args])).rows];
  for (const { version, read } of RELEASES) {
    for (const [name, rows] of Object.entries(printed)) {
      const now = fieldsOf(rows);
      const lost = (read('fields.json')[name] ?? []).filter((field) => !now.includes(field));
      expect.soft(lost, `jarvis ${name} of ${version}`).toEqual([]);
    }
  }
});
