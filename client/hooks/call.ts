import { shortHash } from '../../core/ids.js';
import type { Turn } from '../../core/turn.js';
import { beginCall, type Call, dropCall, endCall, openCalls } from '../../services/calls.js';
import { takeMessages } from '../../store/sessions.js';
import { callLessons } from './call-lessons.js';
import type { Hook } from './payload.js';
import type { Reply } from './reply.js';
import { textOf, toolResult } from './tool-result.js';

/** Before and after each tool call. */
export async function onCall(hook: Hook, turn: Turn): Promise<Reply> {
  const { project, payload } = hook;
  if (payload.hook_event_name === 'PreToolUse') {
    await beginCall(project, turn, callOf(hook));
    return {};
  }
  if (payload.hook_event_name === 'PostToolBatch') {
    // A call that was denied gets no PostToolUse, so whatever is still open here never ran.
    for (const { tool_use_id: id, tool_response } of payload.tool_calls ?? [])
      if (id) await dropCall(project, turn, id, textOf(tool_response));
    return {};
  }
  await endCall(project, turn, callOf(hook), toolResult(hook));
  return { context: [...(payload.agent_id ? [] : takeMessages(project, hook.session)), callLessons(hook, turn)] };
}

/** Ends the calls that never got a result, as after an interrupt. What they changed may be someone else's. */
export async function settleOpenCalls({ project }: Hook, turn: Turn): Promise<void> {
  for (const call of openCalls(project, turn)) await endCall(project, turn, call, undefined);
}

function callOf({ payload, project }: Hook): Call {
  const tool = String(payload.tool_name ?? '');
  const input = Object(payload.tool_input) as Record<string, unknown>;
  const id = String(payload.tool_use_id ?? shortHash(JSON.stringify([tool, input])));
  return { id, tool, input, cwd: payload.cwd ?? project.root, subagent: payload.agent_id };
}
