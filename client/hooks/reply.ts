import { writeSync } from 'node:fs';
import { describeError, errorCode } from '../../core/errors.js';
import { localeLanguage } from '../../core/language.js';
import { setupMessages } from '../../core/messages/setup.js';
import { clip, oneLine } from '../../core/text.js';
import type { HookInput } from './payload.js';

/** Claude Code turns longer context into a file reference. */
const CONTEXT_LIMIT = 9900;

/** What a hook has to say. Empty means silence, which is the usual case. */
export interface Reply {
  /** For the agent. */
  context?: (string | undefined)[];
  /** For the person. */
  notices?: (string | undefined)[];
  /** At a Stop: sends the agent back to work, with this text. */
  sendBack?: string;
  /** Before a tool call. There is no `allow`: it would switch off the user's own permission prompts. */
  hold?: { decision: 'ask' | 'deny'; reason: string };
}

/** Prints a reply as one JSON object. Nothing else may reach standard output: a stray line cancels a denial. */
export function sendReply({ payload }: HookInput, { context = [], notices = [], sendBack, hold }: Reply): void {
  const additionalContext = clip(context.filter(Boolean).join('\n\n'), CONTEXT_LIMIT);
  const systemMessage = notices.filter(Boolean).join('\n');
  const specific = {
    ...(additionalContext && { additionalContext }),
    ...(hold && { permissionDecision: hold.decision, permissionDecisionReason: hold.reason }),
  };
  const output = {
    ...(sendBack && { decision: 'block', reason: sendBack }),
    ...(systemMessage && { systemMessage }),
    ...(Object.keys(specific).length > 0 && {
      hookSpecificOutput: { hookEventName: payload.hook_event_name, ...specific },
    }),
  };
  if (Object.keys(output).length > 0) writeAll(Buffer.from(`${JSON.stringify(output)}\n`));
}

/**
 * Tells the person, once in a conversation, that Jarvis broke. The mark goes to the temporary folder, as the state folder
 * may be the very thing that cannot be written.
 */
export function breakageNotice({ payload }: HookInput, error: unknown): string | undefined {
  const { openSync } = process.getBuiltinModule('node:fs');
  const mark = `${process.getBuiltinModule('node:os').tmpdir()}/jarvis-told-${String(payload.session_id).replace(/\W/g, '')}`;
  try {
    openSync(mark, 'wx');
  } catch (failure) {
    // With nowhere to keep a mark, it is said only at the end of a turn.
    if (errorCode(failure) === 'EEXIST' || payload.hook_event_name !== 'Stop') return undefined;
  }
  return setupMessages[localeLanguage(process.env)].broke(oneLine(describeError(error)));
}

/** Straight to the descriptor: creating `process.stdout` costs a hook several milliseconds. */
function writeAll(bytes: Buffer): void {
  for (let sent = 0; sent < bytes.length; ) {
    try {
      sent += writeSync(1, bytes, sent);
    } catch (error) {
      if (errorCode(error) !== 'EAGAIN') throw error;
    }
  }
}
