import type { Classification } from '../../core/action.js';
import type { LoggedAction } from '../../core/action-row.js';
import type { Turn } from '../../core/turn.js';
import type { Project } from '../../store/project.js';
import type { Call } from '../calls.js';

// What recovery needs to see of each call. These run in the per-call hook, and get the exact, unmasked input and output.

type Reverse = Pick<LoggedAction, 'reverse' | 'reversibility' | 'event_id'>;

/** True, once, for a reverse call that a recovery handed to the agent. The gate lets it through. */
export function takeHandedCall(_project: Project, _turn: Turn, _call: Call): boolean {
  return false;
}

/** Before a class B or C action: how it will be reversed, as far as that is known yet. */
export function plannedReverse(
  _project: Project,
  _turn: Turn,
  _call: Call,
  _actionId: string,
  _verdict: Classification,
): Reverse {
  return { reverse: 'none', reversibility: 'none' };
}

/**
 * After every call that has a result, reads too, as they show prior values. It confirms a handed call, and gives the
 * final reverse of the action if it has one.
 */
export function watchResult(
  _project: Project,
  _turn: Turn,
  _call: Call,
  _actionId: string,
  _result: { ok: boolean | null; output?: string },
): Reverse | undefined {
  return undefined;
}

/** A script's own reverse call for an action, such as `calendar.delete_event(eventId='evt_1')`. It is stored exact and private. */
export function storeReverse(_project: Project, _actionId: string, reverse: string): Reverse {
  return { reverse, reversibility: 'manual' };
}
