import type { Action, Classification } from '../../core/action.js';
import type { Language } from '../../core/language.js';
import { attemptOf, matches } from '../../core/learning/rule.js';
import { learningMessages } from '../../core/messages/learning.js';
import { activeRules } from '../../store/lessons.js';
import { type Project, userHomeFolder } from '../../store/project.js';

/** The lesson whose rule holds this action, if any, and why. It runs before every call that changes something. */
export function learnedHold(
  project: Project,
  action: Action,
  verdict: Classification,
  language: Language,
): { number: number; reason: string } | undefined {
  if (verdict.category === null && !verdict.mayWrite) return undefined;
  const rules = activeRules(project);
  if (rules.length === 0) return undefined;
  const attempt = attemptOf(action, verdict.effects, { root: project.root, home: userHomeFolder() });
  const rule = rules.find(({ match }) => matches(match, attempt));
  if (!rule) return undefined;
  return { number: rule.number, reason: learningMessages[language].held(rule.number, rule.holds, rule.lesson) };
}
