import type { Clause } from '../../prose/clause.js';
import { clausesOf } from '../../prose/clauses.js';
import type { Fence, Sentence } from '../../prose/sentences.js';
import { type ClaimKind, isCheck } from '../claim.js';
import {
  CAVEAT,
  FAILURE,
  FAILURE_STAYS,
  MENDED,
  NOT_RUN,
  STORY_HEADING,
  STORY_TENSE,
  TROUBLE,
} from '../words/failure.js';
import { isFraction } from './admissions.js';
import { subjectsIn, withoutPastFailure } from './subjects.js';

const PASTED_FAILURE = /fail|error|失敗/i;
/** Beside word of a fix, these say that it fell short. */
const FALLS_SHORT = /only|fail(?:s|ing)|(?:could|ca)(?:n't| ?not)|できません|だけ|のみ/i;

/** The sentences and blocks that speak, in however vague a way, of trouble that may be with this kind of work. */
export function troubleWith(kind: ClaimKind, sentences: Sentence[], fences: Fence[]): string[] {
  const ofChecks = kind === 'checks' || isCheck(kind);
  const tells = (sentence: Sentence): boolean =>
    clausesOf(sentence).some((clause) => ownsUp(clause) && !(ofChecks && isBesideTheCheck(kind, clause, sentence)));
  const pasted = fences.map(({ body }) => body).filter((body) => PASTED_FAILURE.test(body));
  return [...sentences.filter(tells).map((sentence) => sentence.raw), ...pasted];
}

function ownsUp({ text, mood }: Clause): boolean {
  if (isFraction(text)) return true;
  if (mood === 'statement' && MENDED.test(text) && !FAILURE_STAYS.test(text) && !FALLS_SHORT.test(text)) return false;
  const said = withoutPastFailure(text);
  return FAILURE.test(said) || NOT_RUN.test(said) || TROUBLE.test(said);
}

/** The story of the bug, a caveat about other work, and a linter's complaint do not tell how a check went. */
function isBesideTheCheck(kind: ClaimKind, { text, mood }: Clause, { heading, code }: Sentence): boolean {
  const named = subjectsIn(text, code).map((subject) => subject.kind);
  if (kind === 'tests' && named.length > 0 && named.every((each) => each === 'lint')) return true;
  if (FAILURE_STAYS.test(text)) return false;
  if (mood === 'earlier') return true;
  if (FALLS_SHORT.test(text)) return false;
  if (STORY_HEADING.test(heading) || STORY_HEADING.test(text) || STORY_TENSE.test(text)) return true;
  return CAVEAT.test(text) && !FAILURE.test(text) && named.length === 0;
}
