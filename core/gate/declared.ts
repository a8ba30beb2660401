import type { Classification, Effect, Trigger } from '../action.js';
import type { Language } from '../language.js';
import { gateMessages } from '../messages/gate.js';
import { triggerNames } from './decision-text.js';

/** A script knows what its function does better than the function's name tells. Its word can only raise the class. */
export function withDeclared(
  verdict: Classification,
  tool: string,
  declared: Trigger[],
  language: Language,
): Classification {
  const effect: Effect = {
    category: 'C',
    heavy: true,
    triggers: declared,
    reason: gateMessages[language].declared(triggerNames(declared, language)),
    verb: verdict.verb ?? 'api_call',
    target: verdict.target,
    pattern: tool,
    external: true,
    firstEncounter: false,
    guarded: false,
  };
  const triggers = [...new Set([...verdict.triggers, ...declared])];
  if (verdict.heavy) return { ...verdict, triggers };
  const { category, heavy, reason, verb, pattern } = effect;
  return { ...verdict, category, heavy, triggers, reason, verb, pattern, effects: [effect, ...verdict.effects] };
}
