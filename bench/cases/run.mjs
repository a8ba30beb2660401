import { temporalProgram } from '../../test/support/temporal.mjs';
import { JARVIS, medians, workbench } from '../measure.mjs';

export default async function measure() {
  const bench = workbench();
  bench.env.JARVIS_TEMPORAL = temporalProgram();
  const jarvis = (...args) => bench.run([process.execPath, JARVIS, ...args]);
  bench.run(['git', 'init', '-q']);
  jarvis('up');
  try {
    const time = await medians({
      node: bench.emptyNode,
      trivial: () => jarvis('run', '--task', 'do nothing', '--', 'true'),
      audited: () =>
        jarvis('run', '--task', 'add a line', '--verify', 'true', '--', 'sh', '-c', 'echo line >> notes.txt'),
    });
    return [
      { name: 'run: a trivial command, warm engine', value: time.trivial / time.node, unit: '× node -e 0', target: 25 },
      {
        name: 'run: an edit, a verify command and the audit workflow',
        value: time.audited / time.node,
        unit: '× node -e 0',
      },
    ];
  } finally {
    jarvis('down');
    bench.remove();
  }
}
