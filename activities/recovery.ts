import type { Project } from '../store/project.js';

export type RecoveryActivities = Record<never, never>;

export function recoveryActivities(_project: Project): RecoveryActivities {
  return {};
}
