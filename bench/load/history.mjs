import { appendFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fillActionLog, LOG_ROWS } from '../long-log.mjs';
import { JARVIS, medians, workbench } from '../measure.mjs';

const DAYS = 365;
const TURNS_A_DAY = 50;
const TRANSCRIPT_MEGABYTES = 500;

/** Each hook in a project with a year of history, against the same hook in a new project. */
export async function history() {
  const benches = { young: workbench(), old: workbench() };
  try {
    const cases = Object.entries(benches).flatMap(([age, bench]) => {
      const transcript = join(bench.base, 'rollout.jsonl');
      writeFileSync(transcript, '');
      bench.run(['git', 'init', '-q']);
      if (age === 'old') fillHistory(bench, transcript);
      return Object.entries(turnCases(bench, transcript)).map(([name, each]) => [`${age} ${name}`, each]);
    });
    const time = await medians(Object.fromEntries(cases), { rounds: 15 });
    const names = Object.keys(time).flatMap((name) => (name.startsWith('old ') ? name.slice(4) : []));
    return [
      `With ${LOG_ROWS} log rows, ${DAYS * TURNS_A_DAY} turns over ${DAYS} days and a ${TRANSCRIPT_MEGABYTES} MB transcript, against a new project:`,
      ...names.map((name) => `  ${name.padEnd(14)} ${(time[`old ${name}`] / time[`young ${name}`]).toFixed(2)} ×`),
    ];
  } finally {
    for (const bench of Object.values(benches)) bench.remove();
  }
}

/** A Codex turn, as only Codex's Stop reads the transcript. */
function turnCases(bench, transcript_path) {
  let serial = 0;
  const hook = (event, fields) => {
    const input = JSON.stringify({
      session_id: 'load',
      cwd: bench.root,
      transcript_path,
      hook_event_name: event,
      ...fields,
    });
    bench.run([process.execPath, JARVIS, 'hook', 'codex'], { input, env: { ...bench.env, JARVIS_NOTIFY: '0' } });
  };
  const call = (command) => ({
    tool_name: 'Bash',
    tool_input: { command },
    tool_use_id: `call_${serial}_${command.length}`,
  });
  const finish = () => {
    writeFileSync(join(bench.root, 'notes.md'), `${serial}\n`);
    const item = { type: 'CommandExecution', id: call('node build.js').tool_use_id, exit_code: 0 };
    appendFileSync(
      transcript_path,
      `${JSON.stringify({ type: 'event_msg', payload: { type: 'item_completed', item } })}\n`,
    );
  };
  return {
    start: () => hook('SessionStart', { source: 'resume' }),
    prompt: () => hook('UserPromptSubmit', { prompt: `Write note ${++serial}.` }),
    'before a call': () => hook('PreToolUse', call('node build.js')),
    'after a call': { before: finish, run: () => hook('PostToolUse', { ...call('node build.js'), tool_response: '' }) },
    'a held call': () => hook('PreToolUse', call('somecloud volumes destroy data')),
    stop: () => hook('Stop', { last_assistant_message: 'That is all for now.' }),
  };
}

function fillHistory(bench, transcript) {
  const { paths } = JSON.parse(bench.run([process.execPath, JARVIS, 'status', '--json']));
  const state = dirname(paths.actionLog);
  const lines = (count, line) => `${Array.from({ length: count }, (_, index) => line(index)).join('\n')}\n`;
  for (const folder of [paths.checkLog, join(state, 'turn-index')]) mkdirSync(folder, { recursive: true });
  for (let ago = DAYS; ago > 0; ago--) {
    const startedAt = new Date(Date.now() - ago * 86_400_000).toISOString();
    const day = startedAt.slice(0, 10);
    writeFileSync(
      join(paths.checkLog, `${day}.md`),
      lines(TURNS_A_DAY, (index) => `## 0900-${index}\n\n- ts: ${startedAt}\n- result: pass\n`),
    );
    const entry = (index) => ({ id: `${day}-${index}`, startedAt, agent: 'old', task: 'An earlier task.' });
    writeFileSync(
      join(state, 'turn-index', `${day}.jsonl`),
      lines(TURNS_A_DAY, (index) => JSON.stringify(entry(index))),
    );
    for (let index = 0; index < TURNS_A_DAY; index++)
      mkdirSync(join(state, 'turns', entry(index).id), { recursive: true });
  }
  fillActionLog(paths.actionLog);
  const megabyte = lines(1024, () =>
    JSON.stringify({ type: 'response_item', payload: { type: 'reasoning', text: 'x'.repeat(960) } }),
  );
  for (let count = 0; count < TRANSCRIPT_MEGABYTES; count++) appendFileSync(transcript, megabyte);
}
