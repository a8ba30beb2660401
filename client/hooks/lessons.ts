import type { Settings } from '../../core/settings/schema.js';
import { allLessons, furtherLessons } from '../../services/learning/tell.js';
import { listenerOf } from './call-lessons.js';
import type { Hook } from './payload.js';

/** The 🛡 lessons for the start of a conversation or a subagent, and after compaction. */
export async function openingLessons(hook: Hook, settings: Settings): Promise<string | undefined> {
  return allLessons(listenerOf(hook), settings);
}

/** Lessons that this conversation has not had yet: new ones, and those that this prompt touches. */
export async function promptLessons(hook: Hook, settings: Settings): Promise<string | undefined> {
  return furtherLessons(listenerOf(hook), settings, () => String(hook.payload.prompt ?? ''));
}
