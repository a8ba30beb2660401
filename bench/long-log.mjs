import { appendFileSync, mkdirSync } from 'node:fs';
import { dirname } from 'node:path';

export const LOG_ROWS = 1_000_000;
const BATCH = 10_000;
const ROW = {
  ts: '2026-01-01T00:00:00Z',
  agent: 'old',
  action: 'edit',
  target: 'a.js',
  reason: 'r',
  category: 'A',
  reversibility: 'auto',
};

/** Gives an action log a million rows. */
export function fillActionLog(file) {
  mkdirSync(dirname(file), { recursive: true });
  for (let from = 0; from < LOG_ROWS; from += BATCH) {
    const lines = Array.from(
      { length: BATCH },
      (_, index) => `${JSON.stringify({ id: `old-${from + index}`, ...ROW })}\n`,
    );
    appendFileSync(file, lines.join(''));
  }
}
