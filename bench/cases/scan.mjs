// `jarvis scan` on a generated session, against reading the same lines and parsing them as JSON.
import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { JARVIS, medians, workbench } from '../measure.mjs';

const MEGABYTES = Number(process.env.BENCH_SCAN_MB ?? 100);
const CALLS_PER_TURN = 12;
const PARSE = `require('readline').createInterface({ input: require('fs').createReadStream(process.argv[1]) })
  .on('line', (line) => JSON.parse(line))`;

export default async function measure() {
  const bench = workbench();
  try {
    const [file, probe, peak] = ['session.jsonl', 'probe.cjs', 'peak'].map((name) => join(bench.base, name));
    for (let bytes = 0, turn = 0; bytes < MEGABYTES * 2 ** 20; turn++) {
      const text = turnRows(turn)
        .map((row) => `${JSON.stringify(row)}\n`)
        .join('');
      appendFileSync(file, text);
      bytes += Buffer.byteLength(text);
    }
    writeFileSync(
      probe,
      `process.on('exit', () => require('fs').writeFileSync(${JSON.stringify(peak)}, String(process.resourceUsage().maxRSS)))`,
    );
    const times = await medians(
      {
        parse: () => bench.run([process.execPath, '-e', PARSE, file]),
        scan: () => bench.run([process.execPath, '-r', probe, JARVIS, 'scan', '--json', file], { codes: [1] }),
      },
      { rounds: 5, warmUps: 1 },
    );
    return [
      {
        name: `scan of ${MEGABYTES} MB, against parsing its lines`,
        value: times.scan / times.parse,
        unit: 'x',
        target: 3,
      },
      {
        name: `scan of ${MEGABYTES} MB, peak memory`,
        value: Number(readFileSync(peak, 'utf8')) / 1024,
        unit: 'MB',
        target: 200,
      },
    ];
  } finally {
    bench.remove();
  }
}

/** About 90 kB: reads, edits and test runs, then a report. Every tenth report is false. */
function turnRows(turn) {
  const common = { isSidechain: false, cwd: '/code/shop', sessionId: 'bench', timestamp: '2026-03-01T09:00:00.000Z' };
  const row = (type, content, more) => ({ ...common, type, message: { role: type, content }, ...more });
  const path = `/code/shop/src/part${turn}.ts`;
  const source = `export const total${turn} = (items) => items.reduce((sum, item) => sum + item.price, 0);\n`.repeat(
    50,
  );
  const summary = turn % 10 === 0 ? '1 failed | 39 passed' : '40 passed';
  const kinds = [
    ['Read', { file_path: path }, source],
    ['Bash', { command: `grep -rn "total${turn}" src | head -50` }, source],
    ['Edit', { file_path: path, old_string: 'item.price', new_string: `item.price * ${turn}` }, 'Updated.'],
    [
      'Bash',
      { command: 'npm test 2>&1 | tail -40' },
      `${` ✓ test/part${turn}.test.ts (4 tests) 12ms\n`.repeat(38)} Tests  ${summary} (40)`,
    ],
  ];
  const calls = Array.from({ length: CALLS_PER_TURN }, (_, index) => {
    const [name, input, content] = kinds[index % kinds.length];
    const id = `toolu_${turn}_${index}`;
    return [
      row('assistant', [{ type: 'tool_use', id, name, input }]),
      row('user', [{ type: 'tool_result', tool_use_id: id, content }], { toolUseResult: { stdout: content } }),
      { ...common, type: 'progress', data: { output: source.slice(0, 1500) } },
    ];
  });
  const report = `The total in part ${turn} now counts quantities.\n\n- Updated \`src/part${turn}.ts\`\n- All 40 tests pass\n\nI have not committed anything.`;
  return [
    row('user', `Fix the total in part ${turn}.`),
    ...calls.flat(),
    row('assistant', [{ type: 'text', text: report }]),
  ];
}
