import { blocking, type Finding } from './finding.js';

/** At most `limit` findings, the blocks before the notes, and then a note that counts the rest. */
export function capFindings(findings: readonly Finding[], limit: number, more: (count: number) => string): Finding[] {
  const sorted = [...blocking(findings), ...findings.filter(({ severity }) => severity === 'note')];
  const next = sorted[limit];
  if (!next) return sorted;
  const message = more(sorted.length - limit);
  return [...sorted.slice(0, limit), { level: next.level, check: next.check, severity: 'note', message }];
}
