import { nextCheckout } from './checkout.js';
import { currentTurn } from './current-turn.js';
import { type Hook, type HookInput, placeHook } from './payload.js';
import { breakageNotice, type Reply, sendReply } from './reply.js';

/** The hooks that open and close turns. Whatever goes wrong, the user's work goes on. */
export async function main(input: HookInput): Promise<void> {
  try {
    const hook = placeHook(input);
    const next = nextCheckout(hook);
    sendReply(input, await dispatch(next ? await (await import('./move.js')).moveConversation(hook, next) : hook));
  } catch (error) {
    if (!input.wake) sendReply(input, await afterBreakage(input, error));
  }
}

async function dispatch(hook: Hook): Promise<Reply> {
  const event = hook.payload.hook_event_name;
  if (hook.wake) return (await import('./wake.js')).waitToWake(hook);
  if (event === 'UserPromptSubmit') return (await import('./prompt.js')).onPrompt(hook);
  if (event === 'SessionStart' || event === 'SubagentStart') return (await import('./session.js')).onStart(hook);
  if (event === 'Interrupt' || event === 'SessionEnd') return (await import('./session.js')).onLeave(hook);
  if (event !== 'Stop' && !/^(Pre|Post)Tool/.test(event)) return {};
  const turn = currentTurn(hook) ?? (await import('./conversation.js')).openUnprompted(hook);
  return event === 'Stop'
    ? (await import('./stop.js')).onStop(hook, turn)
    : (await import('./call.js')).onCall(hook, turn);
}

async function afterBreakage(input: HookInput, error: unknown): Promise<Reply> {
  const held = await (await import('./call.js')).holdWithoutState(input);
  return { ...held, notices: [breakageNotice(input, error)] };
}
