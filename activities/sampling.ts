import type { Project } from '../store/project.js';

export type SamplingActivities = Record<never, never>;

export function samplingActivities(_project: Project): SamplingActivities {
  return {};
}
