import type { Role, Usage } from './model.js';
import type { Settings } from './settings/schema.js';

export type BudgetState = 'ok' | 'low' | 'spent';

/** From this share of a role's allowance on, callers should economise. */
const LOW_SHARE = 0.7;
const COUNCIL: readonly Role[] = ['melchior', 'balthasar', 'casper', 'chair'];

/** How a role stands after the day's calls. Only the checker may spend the reserve. */
export function judgeBudget(spent: number, models: Settings['models'], role: Role): BudgetState {
  if (sitsOnCouncil(role)) return 'ok';
  const allowance = models.dailyTokens * (role === 'checker' ? 1 : 1 - models.checkerReserve);
  if (spent >= allowance) return 'spent';
  return spent >= allowance * LOW_SHARE ? 'low' : 'ok';
}

/** The tokens that count against the budget: uncached ones, and none of MAGI's, as a person asked for those. */
export function countedTokens(calls: readonly (Usage & { role: Role })[]): number {
  return calls.reduce((sum, call) => (sitsOnCouncil(call.role) ? sum : sum + call.input + call.output), 0);
}

export function sitsOnCouncil(role: Role): boolean {
  return COUNCIL.includes(role);
}
