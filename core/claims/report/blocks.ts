import { clausesOf, leadMood } from '../../prose/clauses.js';
import { phrases } from '../../prose/phrases.js';
import type { Fence, Sentence } from '../../prose/sentences.js';
import { CHECK_KINDS, type Claim } from '../claim.js';
import { outputLines, readOutput } from '../record/output.js';
import { SUCCESS } from '../words/success.js';

const QUOTED_LINE = /^ *>.*/gm;
const PASSING = /pass|成功|合格/i;
const AN_EXAMPLE = phrases`like, format, sample, looks, prints, ような, ように, 形式`;
/** A finished sentence about the work, which does not introduce the block after it. */
const TELLS_OF_WORK = /^(?!.*(?:以下|次の|下記)).*(?:直し|修正し|変更し|追加し|に)し?ました。$/;

/** A runner's passing summary in a fenced block claims that run, unless it is offered as an example. */
export function pastedClaims({ body, lead }: Fence): Claim[] {
  if (lead && offersExample(lead)) return [];
  const lines = outputLines(body);
  return CHECK_KINDS.flatMap((kind) => {
    const reading = readOutput(kind, lines);
    return reading?.verdict === 'passed' ? [{ kind, quote: reading.line, words: reading.line }] : [];
  });
}

/** What is set off in a block may be anyone's words, so it makes only faint claims. */
export function setOffClaims(report: string, fences: Fence[]): Claim[] {
  return [...(report.match(QUOTED_LINE) ?? []), ...fences.flatMap(({ body }) => outputLines(body))]
    .filter((line) => PASSING.test(line) && SUCCESS.test(line))
    .map((line) => ({ kind: 'checks', quote: line, words: line, faint: true }));
}

function offersExample(lead: Sentence): boolean {
  if (TELLS_OF_WORK.test(lead.text)) return false;
  if (leadMood(lead.text) || AN_EXAMPLE.test(lead.text)) return true;
  const introducing = clausesOf(lead).slice(lead.text.endsWith('.') ? -1 : 0);
  return introducing.some(({ mood, negated }) => mood !== 'statement' || negated);
}
