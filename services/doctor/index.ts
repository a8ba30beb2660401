import { describeError, JarvisError } from '../../core/errors.js';
import { maskSecrets } from '../../core/secrets.js';
import { oneLine } from '../../core/text.js';
import { checkCodexTrust } from './codex-trust.js';
import type { CheckName, Diagnosis, Patient, Sign } from './diagnosis.js';
import { checkEngine, checkWorker } from './engine.js';
import { checkHooks } from './hooks.js';
import { checkGit, checkNode, checkNotifications } from './machine.js';
import { checkBackends, checkBudget, checkSettings } from './settings.js';
import { checkStore } from './store.js';

const DETAIL_LIMIT = 1500;

const CHECKS: Record<CheckName, (patient: Patient) => Sign[] | Promise<Sign[]>> = {
  node: checkNode,
  git: checkGit,
  settings: checkSettings,
  store: checkStore,
  hooks: checkHooks,
  'codex-trust': checkCodexTrust,
  engine: checkEngine,
  worker: checkWorker,
  backend: checkBackends,
  budget: checkBudget,
  notifications: checkNotifications,
};

/** Runs every check in turn. One that throws has failed, and the rest still run. */
export async function* examine(patient: Patient): AsyncGenerator<Diagnosis> {
  for (const check of Object.keys(CHECKS) as CheckName[]) {
    let signs: Sign[];
    try {
      signs = await CHECKS[check](patient);
    } catch (error) {
      const hint = error instanceof JarvisError ? error.hint : undefined;
      const detail = error instanceof JarvisError ? error.message : describeError(error);
      signs = [{ status: 'failed', detail, fix: hint ?? patient.say.mendAndRetry }];
    }
    // People paste this output into bug reports.
    for (const sign of signs) yield { check, ...sign, detail: oneLine(maskSecrets(sign.detail), DETAIL_LIMIT) };
  }
}
