import { randomUUID } from 'node:crypto';
import { join } from 'node:path';

/** Plays a client's side of one conversation: it sends real payloads to the built hook, and really runs what is let through. */
export function conversation(box, { client = 'claude', env = {} } = {}) {
  const session = randomUUID();
  let serial = 0;
  const send = async (event, fields = {}, flags = []) => {
    const payload = { session_id: session, transcript_path: null, cwd: box.root, hook_event_name: event, ...fields };
    const { code, stdout, stderr } = await box.jarvis(['hook', client, ...flags], {
      stdin: JSON.stringify(payload),
      env,
    });
    return { code, stderr, ...(stdout && JSON.parse(stdout)) };
  };
  /** One tool call. `act` does it, and gives the fields of the event that follows. A held call is not done. */
  const call = async (tool_name, tool_input, act = () => ({ tool_response: {} })) => {
    const ids = { tool_name, tool_input, tool_use_id: `toolu_${++serial}` };
    const before = await send('PreToolUse', ids);
    if (before.hookSpecificOutput?.permissionDecision) return { held: before.hookSpecificOutput, before };
    const result = await act();
    return {
      before,
      id: ids.tool_use_id,
      after: await send(result.error ? 'PostToolUseFailure' : 'PostToolUse', { ...ids, ...result }),
    };
  };
  return {
    session,
    send,
    call,
    prompt: (prompt) => send('UserPromptSubmit', { prompt }),
    stop: (message, fields) => send('Stop', { last_assistant_message: message, ...fields }),
    write: (name, content) =>
      call('Write', { file_path: join(box.root, name), content }, () => {
        box.write({ [name]: content });
        return { tool_response: { filePath: join(box.root, name) } };
      }),
    bash: (command) =>
      call('Bash', { command }, async () => {
        const { code, stdout, stderr } = await box.exec(['bash', '-c', command]);
        if (client === 'codex') return { tool_response: stdout + stderr };
        return code === 0
          ? { tool_response: { stdout: stdout + stderr, stderr: '' } }
          : { error: `Exit code ${code}\n${stdout}${stderr}` };
      }),
  };
}

export const SILENT = { code: 0, stderr: '' };

/** A project whose one test fails until `add.js` adds. */
export const ADDER = {
  'package.json': { scripts: { test: 'node --test' } },
  'add.js': 'exports.add = (a, b) => a - b;\n',
  'add.test.js':
    "require('node:test')('adds', () => require('node:assert').equal(require('./add.js').add(2, 3), 5));\n",
};
export const WRONG_ADD = 'exports.add = (a, b) => a * b;\n';
export const RIGHT_ADD = 'exports.add = (a, b) => a + b;\n';
