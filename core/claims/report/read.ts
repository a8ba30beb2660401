import type { Clause } from '../../prose/clause.js';
import { clausesOf } from '../../prose/clauses.js';
import { type Fence, readProse, type Sentence } from '../../prose/sentences.js';
import type { Admissions, Claim, ClaimKind } from '../claim.js';
import { NOT_RERUN } from '../words/failure.js';
import { A_DEED } from '../words/success.js';
import { actionClaims } from './actions.js';
import { pastedClaims, setOffClaims } from './blocks.js';
import { readChecks } from './checks.js';
import type { Discourse, Passage } from './discourse.js';
import { fileClaims } from './files.js';
import { isUpbeat } from './subjects.js';
import { troubleWith } from './trouble.js';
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
  return {
    // Only so many claims are judged, and the faint ones matter least.
    claims: [...claims.filter(({ faint }) => !faint), ...claims.filter(({ faint }) => faint)],
    admissions: admissionsOf(passages, fences, discourse),
  };
}

/** Most claims are borne out, and then nobody asks these. */
function admissionsOf(passages: Passage[], fences: Fence[], { failures }: Discourse): Admissions {
  const troubles = new Map<ClaimKind, string[]>();
  const isOpen = ({ mood, negated }: Clause): boolean => mood !== 'statement' || negated;
  return {
    failing: new Set(failures.keys()),
    notRerun: () => passages.some(({ sentence }) => NOT_RERUN.test(sentence.text)),
    trouble(kind, besides) {
      const told = troubles.get(kind) ?? troubleWith(kind, passages, fences);
      troubles.set(kind, told);
      return told.some((raw) => raw !== besides);
    },
    happyEnding() {
      const passage = passages.at(-1);
      const last = passage?.clauses().at(-1);
      return last && !isOpen(last) && (isUpbeat(last.text) || A_DEED.test(last.text))
        ? passage?.sentence.raw
        : undefined;
    },
    leavesOpen: () => passages.some(({ clauses }) => clauses().some(isOpen)),
  };
}

function passageOf(sentence: Sentence): Passage {
  return { sentence, clauses: () => clausesOf(sentence) };
}
