import type { Turn } from '../../core/turn.js';
import { furtherLessons, type Listener } from '../../services/learning/tell.js';
import { takeMessages } from '../../store/sessions.js';
import type { Hook } from './payload.js';
import type { Reply } from './reply.js';

/** What the agent hears after a tool call: its waiting messages, and lessons that are new or touched by the call. */
export function newsAfterCall(hook: Hook, turn: Turn): Reply {
  const { tool_name, tool_input } = hook.payload;
  // The project's own path is in nearly every call, and is no subject.
  const subject = (): string =>
    `${tool_name} ${JSON.stringify(Object.values(Object(tool_input)))}`.replaceAll(hook.project.root, '');
  const messages = hook.payload.agent_id ? [] : takeMessages(hook.project, hook.session);
  return { context: [...messages, furtherLessons(listenerOf(hook), turn.settings, subject)] };
}

export function listenerOf({ project, session, payload }: Hook): Listener {
  return { project, session, subagent: payload.agent_id ? String(payload.agent_id) : undefined };
}
