import type { Action } from '../../core/action.js';
import type { LoggedAction } from '../../core/action-row.js';
import type { Settings } from '../../core/settings/schema.js';
import type { Project } from '../../store/project.js';

/** Something that went wrong, as facts. */
export interface Incident {
  /** Names it. One key is learned from once, however often and by however many agents it is reported. */
  key: string;
  kind: 'recovery' | 'withdrawn' | 'correction' | 'promotion' | 'blind-spot';
  /** What was done that turned out wrong. */
  failure: string;
  cause: 'misjudgement' | 'environment' | 'irreversible' | 'disagreement';
  /** What was done about it. */
  restored: string;
  /** The person's request at the time, and what they said of the mistake, where known. */
  task?: string;
  said?: string;
  /** The logged actions behind it. Each gets its `learned_to_dna` row. */
  actions?: LoggedAction[];
  /** The calls behind it, from which a rule for the gate may be made. */
  calls?: Action[];
}

export interface Learned {
  /** The entry's number in the DNA. */
  number: number;
  /** The 🛡 line, without its mark. */
  lesson: string;
}

/** Appends an incident's entry to the DNA, and makes a rule of it where one fits. `useModel: false` never waits for a model. */
export function learn(
  _project: Project,
  _settings: Settings,
  _incident: Incident,
  _options?: { useModel?: boolean; signal?: AbortSignal },
): Promise<Learned> {
  return Promise.resolve({ number: 0, lesson: '' });
}
