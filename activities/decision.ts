import type { Project } from '../store/project.js';

export type DecisionActivities = Record<never, never>;

export function decisionActivities(_project: Project): DecisionActivities {
  return {};
}
