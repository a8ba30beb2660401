// Reading the end of the log must cost the same whatever lies before it.
import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { JARVIS, medians, workbench } from '../measure.mjs';

const BATCH = 1000;

export default async function measure() {
  const bench = workbench();
  try {
    const cases = {};
    for (const [name, rows] of Object.entries({ small: BATCH, large: 1_000_000 })) {
      const file = join(bench.base, `${name}.jsonl`);
      for (let start = 0; start < rows; start += BATCH) {
        appendFileSync(file, Array.from({ length: BATCH }, (_, at) => row(start + at)).join(''));
      }
      cases[name] = () => bench.run([process.execPath, JARVIS, 'log', file]);
    }
    const { small, large } = await medians(cases, { rounds: 9 });
    return [
      { name: 'jarvis log, a million rows against a thousand', value: large / small, unit: 'times', target: 1.2 },
    ];
  } finally {
    bench.remove();
  }
}

function row(number) {
  const action = {
    id: `a${number}`,
    ts: '2026-05-02T09:30:00+09:00',
    agent: 'main',
    action: 'edit',
    target: 'src/cart.ts',
  };
  return `${JSON.stringify({ ...action, reason: 'Fix the total', category: 'A', reversibility: 'auto' })}\n`;
}
