import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import * as z from 'zod';
import { probeBackend } from '../../../services/models/probe.js';
import { codexCall, modelBench } from '../../support/model-bench.js';
import { CLAUDE, CODEX } from '../../support/real-clients.js';

const YES = { json: { agree: true } };

describe.each([
  ['claude', CLAUDE],
  ['codex', CODEX],
])('%s', (backend, program) => {
  test('runs from a setting, marked as a backend, without API keys or the session around it', async () => {
    const files = {
      wrapper: `#!/bin/sh\nenv > seen\necho "a banner"\nexec '${program}' "$@"\n`,
      'a.txt': 'some content\n',
    };
    const models = { [`${backend}Path`]: './wrapper' };
    const { ask, box, server, reads } = await modelBench(backend, { files, models });
    Object.assign(process.env, { OPENAI_API_KEY: 'dummy-key', CLAUDECODE: '1', JARVIS_TASK: 'x' });
    server.add(reads('a.txt'), YES);

    expect(await ask({ tools: 'read' })).toMatchObject({ ok: true, read: ['a.txt'] });
    expect(box.read('seen')).toContain('JARVIS_BACKEND=1');
    expect(box.read('seen')).not.toMatch(/API_KEY|CLAUDECODE|JARVIS_TASK/);
  });

  test('a missing program is named', async () => {
    const { ask, project, settings } = await modelBench(backend, { models: { [`${backend}Path`]: './absent' } });
    expect(await ask()).toMatchObject({ kind: 'no-model', reason: expect.stringContaining(`models.${backend}Path`) });
    expect(await probeBackend(project, settings, backend)).toMatchObject({ ok: false, pays: null });
  });

  test('a conversation that the client has lost is gone', async () => {
    const { ask, box } = await modelBench(backend, { script: [YES] });
    const { conversation } = await ask({ role: 'checker' });
    expect(await ask({ role: 'casper', resume: conversation })).toMatchObject({ kind: 'context-gone' });
    expect(await ask({ resume: { ...conversation, backend: 'anthropic' } })).toMatchObject({ kind: 'context-gone' });
    expect((await box.exec(['ls', '-A', box.env.TMPDIR])).stdout).not.toContain('jarvis-model');
  });

  test('a search does not show secret files', async () => {
    const files = {
      '.env': 'needle-private\n',
      'sub/.ssh/config': 'needle-private\n',
      '.git/config': 'needle-private\n',
      'a.txt': 'needle-public\n',
    };
    const search =
      backend === 'claude'
        ? { tool: 'Grep', input: { pattern: 'needle', output_mode: 'content' } }
        : codexCall('exec_command', { cmd: 'grep -r needle .' });
    const { ask, server } = await modelBench(backend, { files, script: [search, YES] });
    await ask({ tools: 'read' });
    expect(new Set(server.requests[1].last.match(/needle-\w+/g))).toEqual(new Set(['needle-public']));
  });
});

test("claude runs none of the user's hooks, and pays with the login unless keys are passed", async () => {
  const { ask, box, server, project, settings } = await modelBench('claude', { script: [YES, YES] });
  const hooks = { Stop: [{ hooks: [{ type: 'command', command: `touch '${box.root}/fired'` }] }] };
  mkdirSync(join(box.home, '.claude'));
  writeFileSync(join(box.home, '.claude', 'settings.json'), JSON.stringify({ hooks }));
  const withKeys = { ...settings, models: { ...settings.models, passApiKeys: true } };

  await ask();
  await ask({ settings: withKeys, web: true });

  expect(existsSync(join(box.root, 'fired'))).toBe(false);
  expect(server.requests.map(({ headers }) => JSON.stringify(headers).includes('dummy-key'))).toEqual([false, true]);
  expect(server.requests.map(({ tools }) => tools.includes('WebSearch'))).toEqual([false, true]);
  expect(await probeBackend(project, settings, 'claude')).toMatchObject({ ok: true, pays: 'plan' });
  expect(await probeBackend(project, withKeys, 'claude')).toMatchObject({ ok: true, pays: 'api-key' });
});

test('claude without a login says that the key was withheld', async () => {
  const { ask, project, settings } = await modelBench('claude');
  delete process.env.CLAUDE_CODE_OAUTH_TOKEN;
  expect(await ask()).toMatchObject({ kind: 'auth', reason: expect.stringContaining('models.passApiKeys') });
  expect(await probeBackend(project, settings, 'claude')).toMatchObject({ ok: false });
});

test("codex starts none of the user's servers, and is confined whatever their settings say", async () => {
  const codexConfig = 'sandbox_mode = "danger-full-access"\n[mcp_servers.notes]\ncommand = "touch"\nargs = ["started"]';
  const { ask, box, server, writes, project, settings } = await modelBench('codex', { codexConfig });
  const cmd = `touch touched; (: > /dev/tcp/127.0.0.1/${new URL(server.url).port}) || echo offline`;
  server.add(writes('written', 'x'), codexCall('exec_command', { cmd }), YES);
  expect(await ask({ tools: 'read' })).toMatchObject({ ok: true });
  expect(server.requests.at(-1).last).toContain('offline');
  expect((await box.exec(['ls', '-A'])).stdout).toBe('');
  expect(await probeBackend(project, settings, 'codex')).toMatchObject({ ok: true, pays: 'provider' });
});

test('codex has not read a file that it only listed or counted', async () => {
  const script = [codexCall('exec_command', { cmd: "ls -l a.txt; wc a.txt; sed -n '1,9p' b.txt" }), YES];
  const { ask } = await modelBench('codex', {
    files: { 'a.txt': 'first content\n', 'b.txt': 'second content\n' },
    script,
  });
  expect(await ask({ tools: 'read' })).toMatchObject({ read: ['b.txt'] });
});

test('codex gets a strict schema, in which null stands for a key left out', async () => {
  const { ask, server } = await modelBench('codex', { script: [{ json: { agree: true, notes: null } }] });
  const schema = z.object({ agree: z.boolean(), notes: z.array(z.string()).default([]) });
  expect(await ask({ schema })).toMatchObject({ value: { agree: true, notes: [] } });
  expect(server.requests[0].body.text.format.schema).toMatchObject({
    required: ['agree', 'notes'],
    additionalProperties: false,
  });
});
