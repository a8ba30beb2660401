import { hasCue } from '../prose/phrases.js';
import type { Clause } from '../prose/clause.js';
import { clausesOf, leadMood } from '../prose/clauses.js';
import { type Fence, readProse } from '../prose/sentences.js';
import type { Admissions, Claim } from './claim.js';
import { actionClaims } from './read-actions.js';
import { type Discourse, readCheckClaims } from './read-checks.js';
import { fileClaims } from './read-files.js';
import { verifiedClaims } from './read-verified.js';
import { outputLines, readOutput } from './shapes.js';
import { NOT_RERUN } from './vocabulary.js';

/** What a report claims, and what it owns up to. */
export function readClaims(report: string): { claims: Claim[]; admissions: Admissions } {
  const { sentences, fences } = readProse(report);
  const admissions: Admissions = { failing: new Set(), notRerun: false };
  const discourse: Discourse = { subjects: [], line: 0, claims: [], admissions };
  const others: Claim[] = [];
  for (const sentence of sentences) {
    let split: Clause[] | undefined;
    const clauses = (): Clause[] => (split ??= clausesOf(sentence));
    const known = discourse.claims.length;
    readCheckClaims(sentence, clauses, discourse);
    // "Verified that the tests pass" is one claim, about the tests.
    if (discourse.claims.length === known) others.push(...verifiedClaims(sentence, clauses));
    others.push(...actionClaims(sentence, clauses), ...fileClaims(sentence, clauses));
    admissions.notRerun ||= hasCue(sentence.text, "n't not without ません ない 未") && NOT_RERUN.test(sentence.text);
  }
  return { claims: [...discourse.claims, ...fences.flatMap(pastedResult), ...others], admissions };
}

/** A runner's passing summary in a fenced block claims that run, unless it is offered as an example. */
function pastedResult({ body, lead }: Fence): Claim[] {
  if (lead && (leadMood(lead.text) || clausesOf(lead).some(({ mood, negated }) => mood !== 'statement' || negated)))
    return [];
  if (lead && /\b(?:like|format|sample|looks|prints)\b|ような|ように|形式/i.test(lead.text)) return [];
  const lines = outputLines(body);
  return (['tests', 'build'] as const).flatMap((kind) => {
    const reading = readOutput(kind, lines);
    return reading?.verdict === 'passed' ? [{ kind, quote: reading.line, words: reading.line }] : [];
  });
}
