/** The workflows that are started from outside. Repair and audit are children of a turn. */
export type WorkflowName = 'turn' | 'decision' | 'recovery' | 'magi' | 'sampling';

/** One turn, decision, recovery, council or sample of a project. */
export interface WorkflowRef {
  workflow: WorkflowName;
  id: string;
}

/** Keyword search attributes, by which the Temporal UI filters. */
export const SEARCH_ATTRIBUTES = { project: 'JarvisProject', agent: 'JarvisAgent', outcome: 'JarvisOutcome' } as const;

/** A signal only says "look at the disk again": the port has no authentication, so it can carry no authority. */
export const ANSWERED_SIGNAL = 'answered';
export const ABANDON_SIGNAL = 'abandon';
export const REPAIRED_UPDATE = 'repaired';
