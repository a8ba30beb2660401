import { readFileSync } from 'node:fs';
import { runBundle } from './bundle-loader.js';
import type { HookInput } from './hooks/payload.js';

/** These run on every tool call, from a small bundle of their own. */
const PER_CALL = new Set(['PreToolUse', 'PostToolUse', 'PostToolUseFailure', 'PostToolBatch']);

const [command = '', client, ...flags] = process.argv.slice(2);
const isHook = command === 'hook' && flags.every((flag) => flag === '--wake' || flag === '--json');
if (isHook && (client === 'claude' || client === 'codex')) void runHook(client);
else runBundle('cli', command);

async function runHook(client: HookInput['client']): Promise<void> {
  // Jarvis's own model calls run inside the same clients, and must not be supervised in turn.
  if (process.env.JARVIS_BACKEND) return;
  let payload: HookInput['payload'];
  try {
    payload = JSON.parse(readFileSync(0, 'utf8').trimStart());
    if (typeof payload.hook_event_name !== 'string') throw new Error('it has no hook_event_name');
  } catch (error) {
    // Not 2: to a client that means "block".
    process.exitCode = 1;
    process.stderr.write(`jarvis: standard input is not a hook payload (${(error as Error).message}).\n`);
    return;
  }
  const input: HookInput = { client, payload, wake: flags.includes('--wake') };
  const event = payload.hook_event_name;
  const tool = /^(Bash|Edit|Write|apply_patch)$/.test(payload.tool_name ?? '') ? payload.tool_name : '';
  const handled = PER_CALL.has(event) && (await runBundle('hook-call', event + tool, input));
  if (!handled) await runBundle('hook-turn', input.wake ? 'Wake' : event, input);
}
