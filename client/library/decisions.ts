import type { DecisionRequest, DecisionResult } from '../../core/gate/request.js';
import { maskSecrets } from '../../core/secrets.js';
import { summarise } from '../../core/turn-result.js';
import { decideOn } from '../../services/gate/decide.js';
import { openTurn } from '../../services/turn/open.js';
import { turnFiles } from '../../store/turns.js';
import { askerAt } from '../asker.js';
import { type GatedAction, type GateResult, gateMethods } from './gate.js';

export type { Trigger } from '../../core/action.js';
export type { DecisionRequest, DecisionResult, GatedAction, GateResult };

export interface GateOptions {
  /** Where the agent works. Default: the current folder. */
  cwd?: string;
  /** Names the agent in the logs. Default: `script`. */
  agent?: string;
}

/** Cross-checks a decision in words, or asks once for a batch of actions. It waits for the checkers, not for a person. */
export async function decide(
  request: DecisionRequest,
  { cwd = '.' }: Pick<GateOptions, 'cwd'> = {},
): Promise<DecisionResult> {
  const { project, asker } = askerAt(cwd);
  return decideOn(project, asker, request);
}

/** The gate around one function. Under `jarvis run` it joins that turn; otherwise the action is a turn of its own, unchecked. */
export async function gate<Value>(
  action: GatedAction<Value>,
  run: () => Value | Promise<Value>,
  { cwd: folder = '.', agent = 'script' }: GateOptions = {},
): Promise<GateResult<Value>> {
  const { project, asker } = askerAt(folder);
  const { cwd, settings } = asker;
  if (asker.turn) return gateMethods(project, { ...asker.turn, cwd }).gate(action, run);
  const task = maskSecrets(action.reason ?? '');
  const turn = openTurn(project, settings, { agent, driver: 'library', task, checklist: [], cwd, repairer: 'none' });
  try {
    return await gateMethods(project, turn).gate(action, run);
  } finally {
    // Nothing was checked, so there is nothing for the check log. Left open, the turn would pin its snapshots.
    turnFiles(project, turn.id).result.create(summarise({ turn, steps: [], audits: [] }, 'settled'));
  }
}
