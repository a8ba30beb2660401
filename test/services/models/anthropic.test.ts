import { expect, test } from 'vitest';
import { modelBench } from '../../support/model-bench.js';

const YES = { json: { agree: true } };

test('marks the prefix for caching, continues a paused turn, and sends nothing that a model may reject', async () => {
  const script = [
    { text: 'Searching.', stopReason: 'pause_turn' },
    { thinking: 'Hm.', text: '```json\n{"agree":true}\n```' },
  ];
  const { ask, server } = await modelBench('anthropic', { files: { 'AGENTS.md': 'Use tabs.' }, script });
  expect(await ask({ context: true, web: true })).toMatchObject({ value: { agree: true } });
  const { body, tools } = server.requests[1];
  expect(body.system[0]).toMatchObject({
    text: expect.stringContaining('Use tabs.'),
    cache_control: { type: 'ephemeral' },
  });
  expect(tools).toEqual(['web_search']);
  expect(['temperature', 'thinking', 'tool_choice'].filter((key) => key in body)).toEqual([]);
});

test.each([
  [{ ...YES, streamError: { type: 'overloaded_error', message: 'Overloaded' } }, 'overloaded'],
  [{ ...YES, stopReason: 'schema_enforcement_failed' }, 'malformed'],
  [{ ...YES, stopReason: 'model_context_window_exceeded' }, 'too-long'],
  [{ error: { status: 400, type: 'invalid_request_error', message: 'Your credit balance is too low.' } }, 'plan-limit'],
  [{ tool: 'list_folder' }, 'too-long'],
])('%j ends as %s', async (turn, kind) => {
  const { ask } = await modelBench('anthropic', { script: () => turn });
  expect(await ask({ tools: 'read' })).toMatchObject({ ok: false, kind });
});

test('without a key nothing is sent', async () => {
  const { ask, server } = await modelBench('anthropic');
  delete process.env.ANTHROPIC_API_KEY;
  expect(await ask()).toMatchObject({ kind: 'auth', reason: expect.stringContaining('ANTHROPIC_API_KEY') });
  expect(server.requests).toEqual([]);
});
