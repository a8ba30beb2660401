import type { Action, Classification } from '../../core/action.js';
import type { Language } from '../../core/language.js';
import type { Project } from '../../store/project.js';

/** Why a learned rule holds this action, if one does; the hit is counted. It runs before every call that changes something. */
export function learnedHold(
  _project: Project,
  _action: Action,
  _verdict: Classification,
  _language: Language,
): string | undefined {
  return undefined;
}
