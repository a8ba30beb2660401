import type { Settings } from '../../core/settings/schema.js';
import type { Hook } from './payload.js';
import type { Reply } from './reply.js';

/** Acts on a prompt that asks for an undo. Undefined for any other prompt. */
export async function onUndoPrompt(_hook: Hook, _settings: Settings): Promise<Reply | undefined> {
  return undefined;
}
