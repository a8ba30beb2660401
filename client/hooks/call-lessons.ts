import type { Turn } from '../../core/turn.js';
import { furtherLessons, type Listener } from '../../services/learning/tell.js';
import type { Hook } from './payload.js';

/** After a tool call: lessons that this agent or subagent has not had, being new or touched by the call. */
export function callLessons(hook: Hook, turn: Turn): string | undefined {
  const { tool_name, tool_input } = hook.payload;
  // The project's own path is in nearly every call, and is no subject.
  const subject = (): string =>
    `${tool_name} ${JSON.stringify(Object.values(Object(tool_input)))}`.replaceAll(hook.project.root, '');
  return furtherLessons(listenerOf(hook), turn.settings, subject);
}

export function listenerOf({ project, session, payload }: Hook): Listener {
  return { project, session, subagent: payload.agent_id ? String(payload.agent_id) : undefined };
}
