import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { JARVIS, medians, workbench } from '../measure.mjs';

/** What lessons add to the hook after a tool call when none of them is due, against a user who has none. */
export default async function measure() {
  const benches = [0, 40, 1000].map((count) => ({ count, bench: workbench() }));
  try {
    const cases = benches.map(({ count, bench }) => [count, afterRead(bench, count)]);
    const time = await medians(Object.fromEntries(cases), { rounds: 41 });
    const unit = '× the same hook with none';
    return [
      { name: 'hook: after a call, with 40 lessons, all told', value: time[40] / time[0], unit },
      { name: 'hook: after a call, with 1,000 lessons, most waiting', value: time[1000] / time[0], unit },
    ];
  } finally {
    for (const { bench } of benches) bench.remove();
  }
}

function afterRead(bench, count) {
  const lesson = (index) => `- 🛡 Read runbook${index}x before restarting service${index}x on host${index}x.\n`;
  mkdirSync(bench.env.JARVIS_HOME);
  const dna = Array.from({ length: count }, (_, index) => lesson(index)).join('');
  if (dna) writeFileSync(join(bench.env.JARVIS_HOME, 'clone_dna.md'), dna);
  const hook = (hook_event_name, fields) =>
    bench.run([process.execPath, JARVIS, 'hook', 'claude'], {
      input: JSON.stringify({ session_id: 'bench', cwd: bench.root, hook_event_name, ...fields }),
    });
  hook('SessionStart', { source: 'startup' });
  hook('UserPromptSubmit', { prompt: 'Hello.' });
  const call = { tool_name: 'Read', tool_input: { file_path: join(bench.root, 'a.js') }, tool_response: {} };
  return () => {
    const said = hook('PostToolUse', call);
    if (said) throw new Error(`A hook that should be silent said: ${said}`);
  };
}
