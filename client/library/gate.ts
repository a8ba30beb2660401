import type { Turn } from '../../core/turn.js';
import type { Project } from '../../store/project.js';

export type GateMethods = Record<never, never>;

export function gateMethods(_project: Project, _turn: Turn): GateMethods {
  return {};
}
