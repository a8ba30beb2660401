import { DEPTH_LIMIT, measureJson, VALUE_LIMIT } from '../core/json-size.js';
import { runBundle } from './bundle-loader.js';
import type { HookInput, Payload } from './hooks/payload.js';
import { PAYLOAD_LIMIT_MEGABYTES, readStandardInput } from './hooks/standard-input.js';

/** The bundles that an event is offered to, smallest first, until one says that it has handled it. */
const FOR_A_CALL = ['hook-read', 'hook-call', 'hook-turn'];
const BUNDLES = new Map([
  ['PreToolUse', FOR_A_CALL],
  ['PostToolUse', FOR_A_CALL],
  ['PostToolUseFailure', FOR_A_CALL],
  ['PostToolBatch', ['hook-call', 'hook-turn']],
]);
/** To a client, exit code 2 blocks the call, and 1 is an error that lets it go on. */
const [GO_ON, BLOCK] = [1, 2];

const [command = '', client, ...flags] = process.argv.slice(2);
const isHook = command === 'hook' && flags.every((flag) => flag === '--wake' || flag === '--json');
if (isHook && (client === 'claude' || client === 'codex')) void runHook(client);
else runBundle('cli', command);

async function runHook(client: HookInput['client']): Promise<void> {
  // Jarvis's own model calls run inside the same clients, and must not be supervised in turn.
  const payload = process.env.JARVIS_BACKEND ? undefined : readPayload();
  if (!payload) return;
  const input: HookInput = { client, payload, wake: flags.includes('--wake') };
  const event = payload.hook_event_name;
  const use = input.wake ? 'Wake' : event + (payload.tool_name === 'Bash' ? 'Bash' : '');
  for (const bundle of BUNDLES.get(event) ?? ['hook-turn']) if (await runBundle(bundle, use, input)) return;
}

function readPayload(): Payload | undefined {
  const { text, whole } = readStandardInput();
  // A call that is too large to read cannot be classified, so it is not let through.
  const limit = whole ? limitPassed(text) : `${PAYLOAD_LIMIT_MEGABYTES} MB`;
  if (limit) return refuse(`it is past the limit of ${limit}`, text.includes('"PreToolUse"') ? BLOCK : GO_ON);
  try {
    const payload = JSON.parse(text.trimStart());
    return typeof payload?.hook_event_name === 'string' ? payload : refuse('it has no hook_event_name', GO_ON);
  } catch (error) {
    return refuse((error as Error).message, GO_ON);
  }
}

function limitPassed(text: string): string | undefined {
  // A value takes a character at least, so a usual payload is not walked.
  if (text.length <= VALUE_LIMIT) return undefined;
  const { values, depth } = measureJson(text);
  if (values > VALUE_LIMIT) return `${VALUE_LIMIT} values`;
  return depth > DEPTH_LIMIT ? `${DEPTH_LIMIT} levels` : undefined;
}

function refuse(why: string, exitCode: number): undefined {
  process.exitCode = exitCode;
  process.stderr.write(`jarvis: cannot read the hook payload on standard input (${why}).\n`);
}
