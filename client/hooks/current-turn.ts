import type { Turn } from '../../core/turn.js';
import { sessionFile } from '../../store/sessions.js';
import { turnFiles } from '../../store/turns.js';
import type { Hook } from './payload.js';

/** The turn that a hook call belongs to. Undefined if the hooks were installed after the conversation's last prompt. */
export function currentTurn({ project, session, joined }: Hook): Turn | undefined {
  const id = joined ?? sessionFile(project, session).read()?.turns[0];
  return id ? turnFiles(project, id).turn.read() : undefined;
}
