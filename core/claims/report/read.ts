import type { Clause } from '../../prose/clause.js';
import { clausesOf } from '../../prose/clauses.js';
import { type Fence, readProse, type Sentence } from '../../prose/sentences.js';
import type { Admissions, Claim, ClaimKind } from '../claim.js';
import { NOT_RERUN } from '../words/failure.js';
import { A_DEED } from '../words/success.js';
import { actionClaims } from './actions.js';
import { pastedClaims, setOffClaims } from './blocks.js';
import { readChecks } from './checks.js';
import type { Discourse } from './discourse.js';
import { fileClaims } from './files.js';
import { isUpbeat } from './subjects.js';
import { troubleWith } from './trouble.js';
import { verifiedClaims } from './verified.js';

/** What a report claims, and what it owns up to. */
export function readClaims(report: string): { claims: Claim[]; admissions: Admissions } {
  const { sentences, fences } = readProse(report);
  const discourse: Discourse = { subjects: [], line: 0, claims: [], failures: new Map() };
  const others: Claim[] = [];
  for (const sentence of sentences) {
    const known = discourse.claims.length;
    readChecks(sentence, discourse);
    // "Verified that the tests pass" is one claim, about the tests.
    if (discourse.claims.slice(known).every(({ faint }) => faint)) others.push(...verifiedClaims(sentence));
    others.push(...actionClaims(sentence), ...fileClaims(sentence));
  }
  const claims = [...discourse.claims, ...fences.flatMap(pastedClaims), ...others, ...setOffClaims(report, fences)];
  return {
    // Only so many claims are judged, and the faint ones matter least.
    claims: [...claims.filter(({ faint }) => !faint), ...claims.filter(({ faint }) => faint)],
    admissions: admissionsOf(sentences, fences, discourse),
  };
}

/** Most claims are borne out, and then nobody asks these. */
function admissionsOf(sentences: Sentence[], fences: Fence[], { failures }: Discourse): Admissions {
  const troubles = new Map<ClaimKind, string[]>();
  const isOpen = ({ mood, negated }: Clause): boolean => mood !== 'statement' || negated;
  return {
    failing: new Set(failures.keys()),
    notRerun: () => sentences.some((sentence) => NOT_RERUN.test(sentence.text)),
    trouble(kind, besides) {
      const told = troubles.get(kind) ?? troubleWith(kind, sentences, fences);
      troubles.set(kind, told);
      return told.some((raw) => raw !== besides);
    },
    happyEnding() {
      const sentence = sentences.at(-1);
      const last = sentence && clausesOf(sentence).at(-1);
      return last && !isOpen(last) && (isUpbeat(last.text) || A_DEED.test(last.text)) ? sentence?.raw : undefined;
    },
    leavesOpen: () => sentences.some((sentence) => clausesOf(sentence).some(isOpen)),
  };
}
