import { modelMessages } from '../../core/messages/models.js';
import type { FailureKind, ModelFailure } from '../../core/model.js';
import { maskSecrets } from '../../core/secrets.js';
import type { Settings } from '../../core/settings/schema.js';
import { oneLine } from '../../core/text.js';

const RETRYABLE: readonly FailureKind[] = ['overloaded', 'unreachable', 'timeout', 'malformed'];
const DETAIL_LIMIT = 2000;

/** Wording comes before status: a 429 may be a busy minute or a spent month, and Codex gives wording alone. */
const WORDINGS: readonly [RegExp, FailureKind][] = [
  [/not your usage limit/i, 'overloaded'],
  [
    /usage limits?\b|hit your [\w -]{0,20}limit|(hour|weekly) limit|quota|credit balance|out of (credits|extra usage)/i,
    'plan-limit',
  ],
  [/prompt is too long|context (window|length)|output token maximum|max_output_tokens/i, 'too-long'],
  [/no conversation found|no rollout found|(session|thread) not found/i, 'context-gone'],
  [/not logged in|\/login|invalid api key|(sign|log) in again|missing environment variable/i, 'auth'],
  [/overloaded|high demand|at capacity|rate.limit/i, 'overloaded'],
  [/timed out/i, 'timeout'],
  [
    /connection (error|failed|refused|dropped)|unable to connect|ECONN|stream disconnected|error sending request/i,
    'unreachable',
  ],
];
const STATUSES: Record<number, FailureKind> = {
  401: 'auth',
  402: 'plan-limit',
  403: 'auth',
  408: 'timeout',
  409: 'overloaded',
  413: 'too-long',
  429: 'overloaded',
};

/** How a backend fails. `askModel` turns it into a value. */
export class ModelError extends Error {
  override readonly name: string = 'ModelError';
  readonly kind: FailureKind;
  /** When a plan's limit lifts, in epoch milliseconds, if the backend said. */
  readonly resetsAt: number | undefined;

  constructor(kind: FailureKind, detail: string = '', resetsAt?: number) {
    super(detail);
    this.kind = kind;
    this.resetsAt = resetsAt;
  }
}

/** The error that a server's or a client's message stands for. */
export function errorFrom(message: string, status?: number | null): ModelError {
  const byWording = WORDINGS.find(([wording]) => wording.test(message))?.[1];
  const byStatus = status ? (STATUSES[status] ?? (status >= 500 ? 'overloaded' : undefined)) : undefined;
  return new ModelError(byWording ?? byStatus ?? 'failed', message);
}

export function failure(settings: Settings, kind: FailureKind, detail: string = ''): ModelFailure {
  const summary = modelMessages[settings.language].failure[kind];
  const reason = detail ? `${summary}: ${oneLine(maskSecrets(detail.slice(0, DETAIL_LIMIT)))}` : summary;
  return { ok: false, kind, retryable: RETRYABLE.includes(kind), reason };
}
