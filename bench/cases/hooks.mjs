import { appendFileSync, mkdirSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fillActionLog } from '../long-log.mjs';
import { JARVIS, medians, workbench } from '../measure.mjs';

const SAFETY_NET = join(import.meta.dirname, '..', '..', 'node_modules', '.bin', 'cc-safety-net');
/** `BENCH_FOLDERS=2000` tries ten times the usual size. */
const FOLDERS = Number(process.env.BENCH_FOLDERS ?? 200);
const REPORT =
  'I changed the value in `folder-0/file-0.js` and regenerated the rest.\n\n- All 12 tests pass.\n- Nothing is committed yet.';
const NODE = '× node -e 0';

/** Every hook, in a repository of 200 folders of 100 files whose action log already holds a million rows. */
export default async function measure() {
  const bench = workbench();
  try {
    const { hook, tool, state } = hookedProject(bench);
    let serial = 0;
    const file = join(bench.root, 'folder-0', 'file-0.js');
    const change = () => writeFileSync(file, `export const value = ${++serial};\n`);
    const pair = (name, input, act = () => {}) => {
      let call;
      return {
        [`${name} before`]: () => {
          call = tool(...input);
          hook('PreToolUse', call);
        },
        [`${name} after`]: {
          before: act,
          run: () => hook('PostToolUse', { ...call, tool_response: { stdout: 'Tests: 12 passed, 12 total' } }),
        },
      };
    };
    const look = ['Bash', { command: 'git log --oneline -5 | grep -i fix' }];
    const reads = { ...pair('read', ['Read', { file_path: file }]), ...pair('look', look) };
    const time = await medians(
      {
        node: bench.emptyNode,
        status: () => bench.run(['git', 'status', '--porcelain']),
        prompt: () => hook('UserPromptSubmit', { prompt: 'Change the value.' }),
        ...reads,
        ...pair('edit', ['Edit', { file_path: file, old_string: '1', new_string: '2' }], change),
        ...pair('shell', ['Bash', { command: 'node scripts/generate.js' }], change),
        ...pair('tests', ['Bash', { command: 'npm test' }]),
        stop: () => hook('Stop', { last_assistant_message: REPORT }),
      },
      { rounds: FOLDERS > 200 ? 5 : 31 },
    );

    // A read adds a few milliseconds to Node's own start, which takes many more rounds to tell from noise.
    hook('UserPromptSubmit', { prompt: 'Look around.' });
    const guard = () => hook('PreToolUse', tool(...look), [SAFETY_NET, 'hook', '--claude-code']);
    const quick = await medians({ node: bench.emptyNode, ...reads, guard }, { rounds: 121 });

    const sizeBefore = sizeOf(state);
    hook('UserPromptSubmit', { prompt: 'Edit a hundred files.' });
    for (let index = 0; index < 100; index++) {
      const call = tool('Bash', { command: `echo edited >> folder-${index}/file-1.js` });
      hook('PreToolUse', call);
      appendFileSync(join(bench.root, `folder-${index}`, 'file-1.js'), '// edited\n');
      hook('PostToolUse', { ...call, tool_response: { stdout: '' } });
    }

    const slower = (name, times = time) => Math.max(times[`${name} before`], times[`${name} after`]);
    return [
      { name: 'hook: Read', value: slower('read', quick) / quick.node, unit: NODE, target: 1.25 },
      { name: 'hook: a read-only shell command', value: slower('look', quick) / quick.node, unit: NODE, target: 1.25 },
      { name: 'cc-safety-net on the same command', value: quick.guard / quick.node, unit: NODE },
      { name: 'hook: Edit', value: slower('edit') / time.node, unit: NODE, target: 2 },
      {
        name: 'hook: a shell command that changes files',
        value: slower('shell') / (time.node + time.status),
        unit: '× (node -e 0 + git status)',
        target: 2,
      },
      { name: 'hook: a prompt', value: time.prompt / time.node, unit: NODE },
      {
        name: 'hook: a clean Stop, less one git status',
        value: (time.stop - time.status) / time.node,
        unit: NODE,
        target: 4,
      },
      { name: 'hook: a clean Stop, whole', value: time.stop / time.node, unit: NODE },
      {
        name: 'store: growth over 100 one-line edits',
        value: (sizeOf(state) - sizeBefore) / 2 ** 20,
        unit: 'MB',
        target: 5,
      },
    ];
  } finally {
    bench.remove();
  }
}

function hookedProject(bench) {
  for (let folder = 0; folder < FOLDERS; folder++) {
    mkdirSync(join(bench.root, `folder-${folder}`));
    for (let file = 0; file < 100; file++) {
      writeFileSync(
        join(bench.root, `folder-${folder}`, `file-${file}.js`),
        `export const value = '${folder}-${file}';\n`,
      );
    }
  }
  bench.run([
    'sh',
    '-c',
    'git init -q && git add -A && git -c user.name=Dev -c user.email=dev@example.com -c gc.auto=0 commit -qm Start',
  ]);

  const { actionLog } = JSON.parse(bench.run([process.execPath, JARVIS, 'status', '--json'])).paths;
  fillActionLog(actionLog);

  let calls = 0;
  const hook = (event, fields, program = [JARVIS, 'hook', 'claude']) => {
    const input = JSON.stringify({ session_id: 'bench', cwd: bench.root, hook_event_name: event, ...fields });
    const said = bench.run([process.execPath, ...program], { input });
    if (said) throw new Error(`A hook that should be silent said: ${said}`);
  };
  return {
    hook,
    state: dirname(actionLog),
    tool: (tool_name, tool_input) => ({ tool_name, tool_input, tool_use_id: `toolu_${++calls}` }),
  };
}

function sizeOf(folder) {
  return readdirSync(folder, { recursive: true }).reduce(
    (sum, name) => sum + (statSync(join(folder, name), { throwIfNoEntry: false })?.blocks ?? 0) * 512,
    0,
  );
}
