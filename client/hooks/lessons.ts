import type { Settings } from '../../core/settings/schema.js';
import type { Hook } from './payload.js';

/** The 🛡 lessons for the start of a conversation or a subagent, and after compaction. */
export async function openingLessons(_hook: Hook, _settings: Settings): Promise<string | undefined> {
  return undefined;
}

/** Lessons that this conversation has not had yet: new ones, and those that this prompt touches. */
export async function promptLessons(_hook: Hook, _settings: Settings): Promise<string | undefined> {
  return undefined;
}
