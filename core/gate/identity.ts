import type { Action, Classification } from '../action.js';
import { commandLine, isShellTool, patchText } from '../classify/tool-names.js';

/** Fields of a shell call that a model words afresh at each try, and that do not change what runs. */
const INCIDENTAL = new Set([
  'description',
  'justification',
  'timeout',
  'timeout_ms',
  'run_in_background',
  'yield_time_ms',
  'max_output_tokens',
]);

/**
 * What makes two actions the same one, as text. The heavy effects are part of it, so that an approval does not carry over
 * to a script that has since been made to do something else.
 */
export function identityOf({ tool, input, cwd }: Action, { effects }: Classification): string {
  const fields = Object.entries(input).filter(([name]) => !(isShellTool(tool) && INCIDENTAL.has(name)));
  const heavy = effects.filter((effect) => effect.heavy).map(({ pattern, target }) => [pattern, target]);
  return JSON.stringify([tool, cwd, Object.fromEntries(fields), heavy], withSortedKeys);
}

/** An action as a person would name it: the command, or the tool with its input. */
export function actionText({ tool, input }: Action): string {
  if (tool === 'apply_patch' && patchText(input)) return `${tool} ${patchText(input)}`;
  return (isShellTool(tool) && commandLine(input)) || `${tool} ${JSON.stringify(input)}`;
}

function withSortedKeys(_name: string, value: unknown): unknown {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}
