import { expect, test } from 'vitest';
import { latestTurn } from '../../../client/hooks/current-turn.js';
import { placeHook } from '../../../client/hooks/payload.js';
import { onPrompt } from '../../../client/hooks/prompt.js';
import { storeAudit } from '../../../services/turn/audit.js';
import { enterSandbox } from '../../support/real-clients.js';
import { sandbox } from '../../support/sandbox.js';

test.each([
  ['claude', 'auth', ['⚠️ Jarvis could not audit an earlier turn (Not logged in). See: jarvis doctor']],
  ['claude', 'overloaded', []],
  ['none', 'no-model', []],
])('of audits that %s cannot make for %s, the person hears %j', async (backend, kind, expected) => {
  const box = sandbox({ git: false });
  box.settings({ models: { backend } });
  enterSandbox(box);
  const payload = { hook_event_name: 'UserPromptSubmit', session_id: 's', cwd: box.root, prompt: 'Go on' };
  const hook = placeHook({ client: 'claude', wake: false, payload });
  const heard = [];
  for (let turn = 0; turn < 3; turn++) {
    heard.push(...(await onPrompt(hook)).notices.filter(Boolean));
    storeAudit(box.project, latestTurn(hook), 1, { verdict: 'not-audited', kind, reason: 'Not logged in' });
  }
  expect(heard).toEqual(expected);
});
