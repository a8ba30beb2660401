import type { Turn } from '../../core/turn.js';
import type { Hook } from './payload.js';

/** After a tool call: lessons that this agent or subagent has not had, being new or touched by the call. */
export function callLessons(_hook: Hook, _turn: Turn): string | undefined {
  return undefined;
}
