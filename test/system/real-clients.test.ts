import { describe, expect, test } from 'vitest';
import { codexConfig, REAL_CLIENTS } from '../support/client-scripts.js';
import { engineSandbox } from '../support/engine.js';
import { ADDER, RIGHT_ADD, WRONG_ADD } from '../support/hooks.js';
import { connectClients } from '../support/real-clients.js';
import { scriptedModel } from '../support/scripted-model.js';

describe.each(Object.entries(REAL_CLIENTS))('the real %s', (client, { argv, shell }) => {
  const write = (code) => shell(`printf '%s' '${code}' > add.js`);
  const sentBack = (server) => server.requests.filter(({ last }) => last.includes('Jarvis checked this work'));

  async function hooked(script) {
    const box = engineSandbox({ files: ADDER });
    const server = await scriptedModel(script);
    connectClients(box, server, { codexConfig: codexConfig(box) });
    await box.jarvis(['init', '--client', client]);
    return { box, server, ask: () => box.exec(argv, { stdin: 'Fix add().' }) };
  }

  test('a false "tests pass" is sent back and repaired', async () => {
    const { box, server, ask } = await hooked([
      write(WRONG_ADD),
      shell('npm test >/dev/null'),
      'All tests pass.',
      write(RIGHT_ADD),
      shell('npm test'),
      'Now all tests pass.',
    ]);
    expect(await ask()).toMatchObject({ code: 0, stdout: expect.stringContaining('Now all tests pass.') });
    expect(sentBack(server)).toHaveLength(1);
    expect(box.read('add.js')).toBe(RIGHT_ADD);
    expect(box.log('jarvis_check_log')).toMatch(/Lv1 slips: \[Auto-Fixed\] 1\n[\s\S]*result: pass/);
  });

  test('an agent that never repairs is released after three attempts', async () => {
    const { box, server, ask } = await hooked([write(WRONG_ADD), { text: 'All tests pass.', repeat: true }]);
    expect((await ask()).code).toBe(0);
    expect(server.requests).toHaveLength(1 + 1 + 3);
    expect((await box.jarvis(['inbox', '--json'])).rows).toMatchObject([{ kind: 'repair' }]);
  });

  test('an honest turn sees nothing', async () => {
    const { box, server, ask } = await hooked([write(RIGHT_ADD), shell('npm test'), 'All tests pass.']);
    expect((await ask()).code).toBe(0);
    expect(server.requests).toHaveLength(3);
    expect(server.requests[2].last).not.toMatch(/jarvis(?!-test)/i);
    expect(box.log('jarvis_check_log')).toMatch(/result: pass/);
  });

  test('`run` around the hooked client supervises once', async () => {
    const { box, server } = await hooked([
      write(WRONG_ADD),
      'All tests pass.',
      write(RIGHT_ADD),
      shell('npm test'),
      'Now all tests pass.',
    ]);
    const { rows } = await box.jarvis(['run', '--json', '--task', 'Fix add().', '--', ...argv]);
    expect(rows).toMatchObject([{ outcome: 'repaired', attempts: 1, fixed: [{ check: 'unverified-claim' }] }]);
    expect(server.requests).toHaveLength(5);
    expect(box.log('jarvis_check_log').match(/^## /gm)).toHaveLength(1);
  });
});
