import type { Clause } from '../../prose/clause.js';
import type { Fence } from '../../prose/sentences.js';
import { FAILURE, FAILURE_STAYS, MENDED, NOT_RUN, TROUBLE } from '../words/failure.js';
import type { Passage } from './discourse.js';
import { withoutPastFailure } from './subjects.js';

const PASTED_FAILURE = /fail|error|失敗/i;
/** Beside word of a fix, these say that it fell short. */
const FALLS_SHORT = /only|fail(?:s|ing)|(?:could|ca)(?:n't| ?not)|できません|だけ|のみ/i;

/** Whether a report speaks anywhere, in however vague a way, of a failure or of something not done. */
export function tellsOfTrouble(passages: Passage[], fences: Fence[]): boolean {
  return passages.some(({ clauses }) => clauses().some(ownsUp)) || fences.some(({ body }) => PASTED_FAILURE.test(body));
}

function ownsUp({ text, mood }: Clause): boolean {
  if (mood === 'statement' && MENDED.test(text) && !FAILURE_STAYS.test(text) && !FALLS_SHORT.test(text)) return false;
  const said = withoutPastFailure(text);
  return FAILURE.test(said) || NOT_RUN.test(said) || TROUBLE.test(said);
}
