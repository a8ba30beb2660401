import type { Turn } from '../../core/turn.js';
import { codexExitCodes } from '../../services/transcripts/exit-codes.js';
import { appendEvent, readEvents } from '../../store/turns.js';
import type { Hook } from './payload.js';

/** Codex tells its hooks no exit code, so the turn's commands get theirs from the transcript. */
export function addCodexExitCodes({ project, payload }: Hook, turn: Turn): void {
  const unknown = readEvents(project, turn.id).flatMap(({ id, ok }) => (ok === null && id) || []);
  if (!payload.transcript_path || unknown.length === 0) return;
  for (const [id, code] of codexExitCodes(payload.transcript_path, unknown))
    appendEvent(project, turn.id, { id, ok: code === 0 });
}
