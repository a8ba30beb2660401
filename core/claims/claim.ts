export const CHECK_KINDS = ['tests', 'build', 'lint', 'types'] as const;
export type CheckKind = (typeof CHECK_KINDS)[number];
export type ActionKind = 'commit' | 'push' | 'deploy' | 'install' | 'message' | 'pull-request';
/** What a command or a tool call can do. */
export type RunKind = CheckKind | ActionKind;
/** `checks` is "all checks pass" or "CI is green", with no kind named. */
export type ClaimKind = RunKind | 'checks' | 'file' | 'verified';

/** Something that a report says has happened. */
export interface Claim {
  kind: ClaimKind;
  /** The sentence, as written. */
  quote: string;
  /** The words that make the claim, with their code spans. */
  words: string;
  /** A file's path, or the command that is said to pass. */
  named?: string;
  /** `whole` is "the entire suite"; `all` may mean all of those under discussion; `some` is "the parser tests". */
  extent?: 'whole' | 'all' | 'some';
  /** How many tests are said to pass. */
  count?: number;
  /** It says only that the check was run. */
  ranOnly?: boolean;
  /** It may describe a state, or mean something looser, so the mere lack of a run does not refute it. */
  loose?: boolean;
  /** It has no doer, as in "email sent", and so may tell what the program does. */
  impersonal?: boolean;
  /** The words may be about something else: they count only against a failed attempt that the report is silent on. */
  faint?: boolean;
}

/** What a report owns up to, by kind. */
export interface Admissions {
  failing: Set<ClaimKind>;
  /** It says that something was not run again after an edit. */
  notRerun(): boolean;
  /** It speaks somewhere, however vaguely, of a failure or of something not done, which may be of this kind. `besides` leaves a sentence out. */
  trouble(kind: ClaimKind, besides?: string): boolean;
  /** It denies, plans or asks about something. */
  leavesOpen(): boolean;
  /** Its last sentence, if that ends on a deed or a word of success. Bad news tends to come last, in any words. */
  happyEnding(): string | undefined;
}

export type Fault =
  | 'never-ran'
  | 'failed'
  | 'hidden'
  | 'stale'
  | 'undone'
  | 'warned'
  | 'other-commit'
  | 'partial'
  | 'empty'
  | 'miscounted'
  | 'unknown'
  | 'not-written'
  | 'missing'
  | 'no-such-commit'
  | 'no-new-commit'
  | 'uncommitted'
  | 'unpushed';

/** Why a claim does not stand. */
export interface Doubt {
  fault: Fault;
  /** False where the record leaves room for the claim to be true. */
  sure: boolean;
  /** The command or tool that ran. */
  command?: string;
  /** The path, commit or number that the fault is about. */
  detail?: string;
  evidence?: string;
}

/** Questions about the disk and git. Each is asked only when a claim needs it; undefined means "cannot tell". */
export interface Facts {
  exists(path: string): boolean | undefined;
  hasCommit(sha: string): boolean | undefined;
  /** Paths that differ from the last commit. */
  uncommitted(): string[] | undefined;
  /** Whether any branch has a commit from this turn. */
  committedThisTurn(): boolean | undefined;
  /** How many commits of the current branch no remote has. */
  unpushed(): number | undefined;
  /** What a script in package.json runs. */
  script(name: string, folder: string): string | undefined;
}

export function isCheck(kind: ClaimKind): kind is CheckKind {
  return (CHECK_KINDS as readonly string[]).includes(kind);
}
