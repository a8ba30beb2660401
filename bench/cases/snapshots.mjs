// What windows add to a hook, on 200 folders of 100 files. `SNAPSHOT_FOLDERS=2000` tries ten times that.
import { appendFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { medians, workbench } from '../measure.mjs';

const FOLDERS = Number(process.env.SNAPSHOT_FOLDERS ?? 200);

export default async function snapshots() {
  const bench = workbench();
  try {
    for (let folder = 0; folder < FOLDERS; folder++) {
      mkdirSync(join(bench.root, `d${folder}`));
      for (let file = 0; file < 100; file++) {
        writeFileSync(join(bench.root, `d${folder}`, `f${file}`), `line ${folder} ${file}\n`.repeat(20));
      }
    }
    bench.run(['git', 'init', '-q']);
    bench.run(['git', '-c', 'core.bigFileThreshold=1', 'add', '-A']);
    bench.run(['git', '-c', 'user.name=Dev', '-c', 'user.email=dev@example.com', 'commit', '-qm', 'Start']);
    const bundle = (name, contents) => {
      const outfile = join(bench.base, name);
      const stdin = { contents, resolveDir: join(import.meta.dirname, '..', '..') };
      buildSync({ stdin, outfile, bundle: true, platform: 'node' });
      return outfile;
    };
    const library = bundle('windows.cjs', "export * from './services/windows.ts';");
    const settings = bundle('settings.cjs', "export * from './core/settings/snapshots.ts';");
    const caps = createRequire(import.meta.url)(settings).snapshotsSettings.parse({});
    const project = { root: bench.root, home: bench.env.JARVIS_HOME, state: join(bench.env.JARVIS_HOME, 'project') };
    const script = join(bench.base, 'call.cjs');
    writeFileSync(script, "require('./windows.cjs')[process.argv[2]](...JSON.parse(process.argv[3]));");
    const call = (name, window) => bench.run([process.execPath, script, name, JSON.stringify([project, caps, window])]);
    const direct = createRequire(import.meta.url)(library);
    const edit = (count) => appendFileSync(join(bench.root, `d${count % FOLDERS}`, 'f0'), 'one more line\n');
    const megabytes = () => Number.parseInt(bench.run(['du', '-sk', project.state]), 10) / 1024;

    let count = 0;
    const shell = () => ({ id: `shell ${count}`, turn: 't', agent: 'a' });
    const tool = () => ({ ...shell(), id: `edit ${count}`, owns: [join(bench.root, `d${count % FOLDERS}`, 'f0')] });
    const start = performance.now();
    call('openWindow', shell());
    const first = performance.now() - start;
    call('closeWindow', shell());
    const time = await medians(
      {
        node: bench.emptyNode,
        status: () => bench.run(['git', 'status', '--porcelain']),
        open: { before: () => count++, run: () => call('openWindow', shell()) },
        close: { before: () => edit(count), run: () => call('closeWindow', shell()) },
        openEdit: () => call('openWindow', tool()),
        closeEdit: { before: () => edit(count), run: () => call('closeWindow', tool()) },
      },
      { rounds: 9 },
    );
    const before = megabytes();
    for (let round = 0; round < 100; round++) {
      count++;
      direct.openWindow(project, caps, tool());
      edit(count);
      direct.closeWindow(project, caps, tool());
    }
    const budget = 2 * time.node + 2 * time.status;
    const ofBudget = { unit: 'x (2 node + 2 git status)', target: 1 };
    return [
      { name: 'snapshots: first capture', value: first / time.status, unit: 'x git status' },
      { name: 'snapshots: open a shell window', value: time.open / budget, ...ofBudget },
      { name: 'snapshots: close a shell window', value: time.close / budget, ...ofBudget },
      { name: 'snapshots: open an edit window', value: time.openEdit / time.node, unit: 'x node', target: 2 },
      { name: 'snapshots: close an edit window', value: time.closeEdit / time.node, unit: 'x node', target: 2 },
      { name: 'snapshots: 100 one-line edits', value: megabytes() - before, unit: 'MB', target: 5 },
    ];
  } finally {
    bench.remove();
  }
}
