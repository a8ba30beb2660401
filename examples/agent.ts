// An agent on the Anthropic SDK's tool loop. Jarvis gates each tool call, checks the report, and calls back for repairs.
// docs/library.md says how to run it.
import { spawnSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import Anthropic from '@anthropic-ai/sdk';
import { betaTool } from '@anthropic-ai/sdk/helpers/beta/json-schema';
import { openTurn } from 'jarvis-self-check';

const MODEL = process.env.ANTHROPIC_MODEL || 'claude-sonnet-5-6';
const COMMAND_MS = 120_000;
const OUTPUT_LIMIT = 8000;

const [task, ...verify] = process.argv.slice(2);
if (!task) {
  console.error('usage: agent TASK [VERIFY_COMMAND]...');
  process.exit(2);
}

const client = new Anthropic();
let messages: Anthropic.Beta.BetaMessageParam[] = [];
const turn = await openTurn({ task, verify, agent: 'example', repair: ({ brief }, signal) => ask(brief, signal) });

// Jarvis knows the names and arguments of Claude Code's tools, so it can tell what these two would do.
const tools = [
  betaTool({
    name: 'Bash',
    description: 'Runs a shell command in the project.',
    inputSchema: { type: 'object', properties: { command: { type: 'string' } }, required: ['command'] },
    run: ({ command }) =>
      gated('Bash', { command }, () => {
        const { status, stdout, stderr } = spawnSync('sh', ['-c', command], { timeout: COMMAND_MS });
        const output = `${stdout}${stderr}`.slice(-OUTPUT_LIMIT);
        // Throwing records the call as failed, and the report is later held against that record.
        if (status !== 0) throw new Error(`Exit code ${status}\n${output}`);
        return output || 'No output.';
      }),
  }),
  betaTool({
    name: 'Write',
    description: 'Writes a whole file.',
    inputSchema: {
      type: 'object',
      properties: { file_path: { type: 'string' }, content: { type: 'string' } },
      required: ['file_path', 'content'],
    },
    run: ({ file_path, content }) =>
      gated('Write', { file_path: resolve(file_path), content }, () => {
        mkdirSync(dirname(file_path), { recursive: true });
        writeFileSync(file_path, content);
        return 'Written.';
      }),
  }),
];

await turn.finish(await ask(task));
const result = await turn.audited();
console.log(JSON.stringify(result));
process.exitCode = result.outcome === 'escalated' ? 1 : 0;

/** Carries the conversation on until the model stops calling tools, and gives its last words. */
async function ask(prompt: string, signal?: AbortSignal): Promise<string> {
  messages.push({ role: 'user', content: prompt });
  const request = { model: MODEL, max_tokens: 8000, max_iterations: 50, tools, messages };
  const runner = client.beta.messages.toolRunner(request, { signal });
  const { content } = await runner.runUntilDone();
  messages = [...runner.params.messages];
  return content.flatMap((block) => (block.type === 'text' ? block.text : [])).join('\n');
}

/** A held call does not run. The model is told why, and the question waits in `jarvis inbox`. */
async function gated(tool: string, input: Record<string, unknown>, run: () => string): Promise<string> {
  const result = await turn.gate({ tool, input }, run);
  if (!result.ran) throw new Error(result.message);
  return result.value;
}
