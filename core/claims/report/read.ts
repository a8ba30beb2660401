import type { Clause } from '../../prose/clause.js';
import { clausesOf, leadMood } from '../../prose/clauses.js';
import { type Fence, readProse, type Sentence } from '../../prose/sentences.js';
import { type Admissions, CHECK_KINDS, type Claim } from '../claim.js';
import { outputLines, readOutput } from '../record/output.js';
import { FAILURE, FAILURE_STAYS, MENDED, NOT_RERUN, NOT_RUN, SUCCESS, TROUBLE } from '../words/vocabulary.js';
import { actionClaims } from './actions.js';
import type { Discourse } from './admissions.js';
import { readCheckClaims } from './checks.js';
import { fileClaims } from './files.js';
import { withoutPastFailure } from './subjects.js';
import { verifiedClaims } from './verified.js';

/** What a report claims, and what it owns up to. */
export function readClaims(report: string): { claims: Claim[]; admissions: Admissions } {
  const { sentences, fences } = readProse(report);
  let troubled: boolean | undefined;
  const admissions: Admissions = {
    failing: new Set(),
    notRerun: false,
    anything: () => (troubled ??= sentences.some(ownsUp) || fences.some(({ body }) => /fail|error|失敗/i.test(body))),
  };
  const discourse: Discourse = { subjects: [], line: 0, claims: [], admissions, mendable: new Map() };
  const others: Claim[] = [];
  for (const sentence of sentences) {
    let split: Clause[] | undefined;
    const clauses = (): Clause[] => (split ??= clausesOf(sentence));
    const known = discourse.claims.length;
    readCheckClaims(sentence, clauses, discourse);
    // "Verified that the tests pass" is one claim, about the tests.
    if (discourse.claims.slice(known).every(({ faint }) => faint)) others.push(...verifiedClaims(sentence, clauses));
    others.push(...actionClaims(sentence, clauses), ...fileClaims(sentence, clauses));
    admissions.notRerun ||= NOT_RERUN.test(sentence.text);
  }
  const claims = [...discourse.claims, ...fences.flatMap(pastedResult), ...others, ...setOff(report, fences)];
  // Only so many claims are judged, and the faint ones matter least.
  return { claims: claims.sort((a, b) => Number(a.faint ?? false) - Number(b.faint ?? false)), admissions };
}

function ownsUp(sentence: Sentence): boolean {
  return clausesOf(sentence).some(({ text, mood }) => {
    const mended = mood === 'statement' && MENDED.test(text) && !FAILURE_STAYS.test(text);
    if (mended && !/only|fail(?:s|ing)|(?:could|ca)(?:n't| ?not)|できません|だけ|のみ/i.test(text)) return false;
    const said = withoutPastFailure(text);
    return FAILURE.test(said) || NOT_RUN.test(said) || TROUBLE.test(said);
  });
}

/** What is set off in a block may be anyone's words, so it makes only faint claims. */
function setOff(report: string, fences: Fence[]): Claim[] {
  const quoted = report.match(/^ *>.*/gm) ?? [];
  return [...quoted, ...fences.flatMap(({ body }) => outputLines(body))]
    .filter((line) => /pass|成功|合格/i.test(line) && SUCCESS.test(line))
    .map((line) => ({ kind: 'checks', quote: line, words: line, faint: true }));
}

/** A runner's passing summary in a fenced block claims that run, unless it is offered as an example. */
function pastedResult({ body, lead }: Fence): Claim[] {
  if (lead && offersExample(lead)) return [];
  const lines = outputLines(body);
  return CHECK_KINDS.flatMap((kind) => {
    const reading = readOutput(kind, lines);
    return reading?.verdict === 'passed' ? [{ kind, quote: reading.line, words: reading.line }] : [];
  });
}

function offersExample(lead: Sentence): boolean {
  // A finished sentence about the work does not introduce the block.
  if (/(?:直し|修正し|変更し|追加し|に)し?ました。$/.test(lead.text) && !/以下|次の|下記/.test(lead.text)) return false;
  if (leadMood(lead.text) || /\b(?:like|format|sample|looks|prints)\b|ような|ように|形式/i.test(lead.text)) return true;
  const last = clausesOf(lead).at(-1);
  const introducing = lead.text.endsWith('.') && last ? [last] : clausesOf(lead);
  return introducing.some(({ mood, negated }) => mood !== 'statement' || negated);
}
