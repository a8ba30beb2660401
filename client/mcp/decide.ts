import * as z from 'zod';
import { decideOn } from '../../services/gate/decide.js';
import { callingTurn } from './caller.js';
import { tool } from './tool.js';

export const decide = tool({
  description:
    'Have a weighty decision cross-checked before you act on it, or put a batch of risky tool calls to the user as one ' +
    'question. Act only if the outcome is "proceed". If it is "waiting", ask again, in the same words, once the user has answered.',
  input: z.strictObject({
    decision: z.string().optional().describe('What you have decided, in a sentence or two'),
    reason: z.string().optional(),
    context: z.string().optional().describe('The situation'),
    triggers: z
      .array(z.enum(['money', 'affects_others', 'destructive', 'enter_exit', 'first_encounter']))
      .optional()
      .describe('Why it is weighty'),
    actions: z
      .array(z.strictObject({ tool: z.string(), input: z.record(z.string(), z.unknown()) }))
      .optional()
      .describe('Tool calls exactly as you will make them. After a yes, each passes the gate once.'),
  }),
  annotations: { readOnlyHint: false, destructiveHint: false, openWorldHint: false },
  run(request, { project, settings, cwd }) {
    const turn = callingTurn(project, cwd, 'decide');
    return decideOn(project, { cwd, turn, settings: turn?.settings ?? settings }, request);
  },
});
