import { clip } from '../text.js';

const FAILURE = /^\s{0,8}(?:not ok|FAIL|--- FAIL|E {2}|[✖✗×●])|Error\b|\berror[:[ ]|Traceback|panicked|panic:/;
const DEPENDENCY_FRAME = /^\s{0,20}at .{0,300}(?:node:internal|node_modules)/;

/** What a repairer needs of a long output: the first failure, and the end, where runners print their verdict. */
export function tellingPart(output: string, limit: number): string {
  const lines = output.split('\n').filter((line) => !DEPENDENCY_FRAME.test(line));
  const whole = lines.join('\n');
  if (whole.length <= limit) return whole;
  const first = lines.findIndex((line) => FAILURE.test(line));
  const fromFailure = lines.slice(Math.max(first - 2, 0)).join('\n');
  if (first < 0 || fromFailure.length <= limit) return `…${whole.slice(1 - limit)}`;
  const tail = Math.floor(limit / 3);
  return `${clip(fromFailure, limit - tail - 1)}\n${whole.slice(-tail)}`;
}
