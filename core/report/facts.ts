import type { Audit } from '../audit.js';
import type { Check } from '../finding.js';
import type { Language } from '../language.js';
import type { Role } from '../model.js';
import type { ToolEvent } from '../record.js';
import type { MissRate } from '../sampling/miss-rate.js';
import type { TurnHistory, TurnResult } from '../turn.js';

export const OUTCOMES = ['passed', 'repaired', 'escalated', 'unfinished'] as const;
export const REPAIR_ENDS = ['first', 'second', 'third', 'after-audit', 'not-mended'] as const;

/** `unfinished` is a turn that still runs, or that the person broke off: nothing went wrong, and nothing was proved. */
export type Outcome = (typeof OUTCOMES)[number];
export type RepairEnd = (typeof REPAIR_ENDS)[number];

/** What the charts need of one turn. A year of these is held in memory, so it has no text. */
export interface TurnTally {
  id: string;
  day: string;
  outcome: Outcome;
  audit: Audit['verdict'];
  repair: RepairEnd | undefined;
  caught: { check: Check; fixed: boolean }[];
}

/** Everything that one turn's timeline is made from. */
export interface TurnStory {
  history: TurnHistory;
  result: TurnResult | undefined;
  events: ToolEvent[];
  /** When each audit was written, and the result. */
  auditedAt: (string | undefined)[];
  endedAt: string | undefined;
  answer: { option: string; at: string } | undefined;
}

/** Something heavy that the gate stopped, and what became of it. */
export interface HeldAction {
  at: string;
  turn: string | undefined;
  summary: string;
  stake: string;
  objection: string | undefined;
  /** Whether a checker gave an opinion. Something may be let through without one. */
  checked: boolean;
  fate: 'waiting' | 'refused' | 'redirected' | 'approved' | 'proceeded' | 'unanswered';
}

export interface Recovery {
  at: string;
  turns: string[];
  outcome: 'undone' | 'partial' | 'redone' | 'unfinished';
  restored: string[];
  left: string[];
  /** What the person said of the mistake. */
  said: string | undefined;
}

interface LessonUse {
  lesson: string;
  learnedAt?: string;
  rules: string[];
  hits: number;
}

export interface TokenUse {
  budget: number;
  /** Tokens that count against the budget, for each day of the period. */
  days: { here: number; elsewhere: number }[];
  /** This project's uncached tokens. */
  roles: Partial<Record<Role, number>>;
}

/** All that the page shows. Lists are newest first, and their text is as stored: `plain` makes it fit to show. */
export interface ReportFacts {
  language: Language;
  root: string;
  madeAt: string;
  /** The period's local days, oldest first. */
  days: string[];
  turns: TurnTally[];
  /** Read one at a time, as a turn's record can be large. */
  stories: Iterable<TurnStory>;
  questions: { id: string; question: string }[];
  held: HeldAction[];
  recoveries: Recovery[];
  lessons: LessonUse[];
  missRate: MissRate | undefined;
  tokens: TokenUse;
  /** Records that were damaged, and are left out. */
  unreadable: () => number;
}
