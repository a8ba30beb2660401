import type { Clause } from '../../prose/clause.js';
import type { Sentence } from '../../prose/sentences.js';
import type { Claim, ClaimKind } from '../claim.js';

/** A check that a clause names. */
export interface Subject {
  kind: ClaimKind;
  /** The clause that names it. */
  text: string;
  /** The command, if it is named by one. */
  named?: string;
}

/** A clause, with the checks that it is about. */
export interface Statement extends Clause {
  sentence: Sentence;
  /** Those that it names itself. */
  named: Subject[];
  /** Those, and any that it shares its verb with or refers back to. */
  subjects: Subject[];
}

/** How an admitted failure was told. What is not `standing` may turn out to be the story of what was mended. */
export type Told = 'past' | 'present' | 'standing';

/** What has been said of checks so far, which is carried from one sentence to the next. */
export interface Discourse {
  /** The checks last named, for "they" and "all green" to refer to. */
  subjects: Subject[];
  /** The line that named them. */
  line: number;
  claims: Claim[];
  failures: Map<ClaimKind, Told>;
}
