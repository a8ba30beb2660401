import type { Clause } from '../../prose/clause.js';
import { clausesOf } from '../../prose/clauses.js';
import { readProse, type Sentence } from '../../prose/sentences.js';
import type { Admissions, Claim } from '../claim.js';
import { NOT_RERUN } from '../words/failure.js';
import { actionClaims } from './actions.js';
import { pastedClaims, setOffClaims } from './blocks.js';
import { readChecks } from './checks.js';
import type { Discourse, Passage } from './discourse.js';
import { fileClaims } from './files.js';
import { tellsOfTrouble } from './trouble.js';
import { verifiedClaims } from './verified.js';

/** What a report claims, and what it owns up to. */
export function readClaims(report: string): { claims: Claim[]; admissions: Admissions } {
  const { sentences, fences } = readProse(report);
  const passages = sentences.map(passageOf);
  const discourse: Discourse = { subjects: [], line: 0, claims: [], failures: new Map() };
  const others: Claim[] = [];
  for (const passage of passages) {
    const known = discourse.claims.length;
    readChecks(passage, discourse);
    // "Verified that the tests pass" is one claim, about the tests.
    if (discourse.claims.slice(known).every(({ faint }) => faint)) others.push(...verifiedClaims(passage));
    others.push(...actionClaims(passage), ...fileClaims(passage));
  }
  const claims = [...discourse.claims, ...fences.flatMap(pastedClaims), ...others, ...setOffClaims(report, fences)];
  let troubled: boolean | undefined;
  return {
    // Only so many claims are judged, and the faint ones matter least.
    claims: [...claims.filter(({ faint }) => !faint), ...claims.filter(({ faint }) => faint)],
    admissions: {
      failing: new Set(discourse.failures.keys()),
      notRerun: () => sentences.some(({ text }) => NOT_RERUN.test(text)),
      anything: () => (troubled ??= tellsOfTrouble(passages, fences)),
    },
  };
}

function passageOf(sentence: Sentence): Passage {
  let clauses: Clause[] | undefined;
  return { sentence, clauses: () => (clauses ??= clausesOf(sentence)) };
}
