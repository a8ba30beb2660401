import { type BudgetState, countedTokens, judgeBudget } from '../../core/budget.js';
import { modelMessages } from '../../core/messages/models.js';
import { backendFor, type ModelFailure, type Role } from '../../core/model.js';
import type { Settings } from '../../core/settings/schema.js';
import { localTimestamp } from '../../core/time.js';
import type { Project } from '../../store/project.js';
import { claimNotice, planLimitEnd, readUsage } from '../../store/usage.js';
import { failure } from './failure.js';

/** How much a role may still ask today. A plan's limit counts as spent while it lasts. */
export function budgetState(project: Project, settings: Settings, role: Role = 'auditor'): BudgetState {
  if (limitEnd(project, settings, role)) return 'spent';
  return judgeBudget(countedTokens(readUsage(project)), settings.models, role);
}

/** Why a role may not ask now, if it may not. */
export function spentFailure(project: Project, settings: Settings, role: Role): ModelFailure | undefined {
  const end = limitEnd(project, settings, role);
  if (end) return failure(settings, 'plan-limit', modelMessages[settings.language].until(localTimestamp(end)));
  return budgetState(project, settings, role) === 'spent' ? failure(settings, 'budget') : undefined;
}

/** The line that tells a person that audits have stopped. Only the day's first caller gets it. */
export function spentNotice(project: Project, settings: Settings): string | undefined {
  if (backendFor(settings, 'auditor') === 'none') return undefined;
  const spent = spentFailure(project, settings, 'auditor');
  if (!spent || !claimNotice(project, spent.kind === 'budget' ? 'budget' : 'plan-limit')) return undefined;
  return modelMessages[settings.language].goingOn(spent.reason);
}

function limitEnd(project: Project, settings: Settings, role: Role): Date | undefined {
  const backend = backendFor(settings, role);
  return backend === 'none' ? undefined : planLimitEnd(project, backend);
}
