import { describeError } from '../../core/errors.js';
import { modelMessages } from '../../core/messages/models.js';
import type { ModelBackend } from '../../core/model.js';
import type { Settings } from '../../core/settings/schema.js';
import { oneLine } from '../../core/text.js';
import type { Project } from '../../store/project.js';
import { objectIn } from './answer.js';
import { hasAnthropicKey } from './anthropic.js';
import { type Client, runClient } from './client-process.js';
import { codexConfig } from './codex.js';

interface Probe {
  ok: boolean;
  /** Who pays for a call. */
  pays: 'plan' | 'api-key' | 'provider' | null;
  /** One line, in the user's language. */
  detail: string;
}

const PROBE_TIMEOUT_MS = 20_000;

/** Whether a backend is there and logged in, and who would pay. No model is called, so the login is not proved to work. */
export async function probeBackend(project: Project, settings: Settings, backend: ModelBackend): Promise<Probe> {
  const messages = modelMessages[settings.language];
  const broken = (detail: string): Probe => ({ ok: false, pays: null, detail });
  const paying = (byKey: boolean): Probe =>
    byKey
      ? { ok: true, pays: 'api-key', detail: messages.paysByKey }
      : { ok: true, pays: 'plan', detail: messages.paysByPlan };
  const through = (provider: string): Probe => ({
    ok: true,
    pays: 'provider',
    detail: messages.paysByProvider(oneLine(provider)),
  });
  const run = (client: Client, args: string[]): ReturnType<typeof runClient> =>
    runClient(client, { project, settings, timeoutMs: PROBE_TIMEOUT_MS, signal: undefined }, { args });

  try {
    if (backend === 'anthropic') return hasAnthropicKey() ? paying(true) : broken(messages.noKey);
    if (backend === 'claude') {
      const { stdout } = await run('claude', ['--safe-mode', '--restricted', 'auth', 'status', '--json']);
      const status = objectIn(stdout) as { loggedIn: boolean; apiProvider?: string; apiKeySource?: string };
      if (!status.loggedIn) return broken(messages.notLoggedIn('claude auth login'));
      if (status.apiProvider && status.apiProvider !== 'firstParty') return through(status.apiProvider);
      return paying(Boolean(status.apiKeySource));
    }
    const status = await run('codex', ['login', 'status']);
    const provider = codexConfig().model_provider ?? 'openai';
    if (provider !== 'openai') return through(provider);
    if (settings.models.passApiKeys && process.env.CODEX_API_KEY) return paying(true);
    if (status.kind !== 'exited' || status.code !== 0) return broken(messages.notLoggedIn('codex login'));
    return paying(/API key/i.test(status.stdout + status.stderr));
  } catch (error) {
    return broken(oneLine(describeError(error)));
  }
}
