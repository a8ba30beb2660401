import type { Finding } from '../core/finding.js';

/** Findings for a person to read, blocking ones first, each above its evidence. */
export function findingsText(findings: readonly Finding[]): string {
  const ordered = [...findings].sort((a, b) => Number(a.severity === 'note') - Number(b.severity === 'note'));
  return ordered
    .flatMap(({ severity, message, evidence }) => [
      `  ${severity === 'block' ? '✗' : '?'} ${message}`,
      ...(evidence?.split('\n').map((line) => `      │ ${line}`) ?? []),
    ])
    .join('\n');
}
