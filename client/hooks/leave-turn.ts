import type { Turn } from '../../core/turn.js';
import { abandonTurn } from '../../services/turn/conclude.js';
import { standingOf } from '../../services/turn/handoff.js';
import { turnFiles } from '../../store/turns.js';
import { settleOpenCalls } from './call.js';
import type { Hook } from './payload.js';

/** Ends a turn that the conversation leaves unfinished. One that only waits for its audit is left to finish. */
export async function leaveTurn(hook: Hook, turn: Turn, why: 'interrupted' | 'new-prompt'): Promise<void> {
  await settleOpenCalls(hook, turn);
  const standing = standingOf(turnFiles(hook.project, turn.id));
  if (standing.is === 'finished' || (standing.is === 'checked' && standing.check.verdict === 'passed')) return;
  // A failed audit that the person has not seen yet goes to the inbox when the conversation closes.
  const unseenAudit = standing.is === 'requested' && standing.step.round === 2 && why === 'interrupted';
  await abandonTurn(hook.project, turn, unseenAudit ? 'no-repairer' : why);
}
