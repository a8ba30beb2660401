import type { Project } from '../store/project.js';

export type MagiActivities = Record<never, never>;

export function magiActivities(_project: Project): MagiActivities {
  return {};
}
