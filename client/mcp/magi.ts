import * as z from 'zod';
import { TOPIC_TYPES } from '../../core/magi/council.js';
import { requestCouncil } from '../../services/magi/convene.js';
import { followSitting } from '../../services/magi/follow.js';
import { lastSitting } from '../../store/councils.js';
import { tool, waitSeconds } from './tool.js';

export const magi = tool({
  description:
    "Convene MAGI, a council of three models, on a hard question. It takes minutes and spends the user's tokens, so " +
    'use it when they ask for it. If the outcome is "pending", call again with the same topic and the id. Pass on the dissent.',
  input: z.strictObject({
    topic: z.string().describe('The proposal or question, in a few sentences'),
    type: z.enum(TOPIC_TYPES).optional(),
    context: z.array(z.string()).optional().describe('What the council should know. It can also read the project.'),
    constraints: z.array(z.string()).optional().describe('What any answer must respect'),
    deep: z.boolean().optional().describe('More research and longer answers'),
    light: z.boolean().optional().describe('Leave out the rebuttal round'),
    allowDirect: z
      .boolean()
      .optional()
      .describe("Set it if asking was your idea, not the user's: a plain question of fact then costs one call"),
    id: z.string().optional().describe('The id of a pending council, to go on waiting for it'),
    waitSeconds,
  }),
  annotations: { readOnlyHint: false, destructiveHint: false, openWorldHint: true },
  async run({ id: asked, waitSeconds, ...request }, { project, settings, signal }) {
    const id = requestCouncil(project, settings, request, asked);
    const timeout = AbortSignal.timeout(waitSeconds * 1000);
    const following = { signal: AbortSignal.any([signal, timeout]) };
    return followSitting(project, settings, lastSitting(project, id), following).catch((error) => {
      if (error !== timeout.reason) throw error;
      return { id, outcome: 'pending' };
    });
  },
});
