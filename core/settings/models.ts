import * as z from 'zod';
import { BACKENDS, ROLES } from '../model.js';

const backend = z.enum(BACKENDS);
const model = z.string().regex(/^\w\S*$/);
const effort = z.enum(['low', 'medium', 'high']);

export const modelsSettings = z
  .strictObject({
    backend: backend.default('none').describe('Who answers. With "none" no model is called and nothing is spent.'),
    model: model.optional().describe("The model's id or alias. Default: a pinned model for each backend."),
    effort: effort.default('medium').describe('How hard a model thinks.'),
    roles: z
      .partialRecord(
        z.enum(ROLES),
        z.strictObject({
          backend: backend.optional().describe('Who answers in this role.'),
          model: model.optional().describe("This role's model."),
          effort: effort.optional().describe('How hard a model thinks in this role.'),
        }),
      )
      .default({})
      .describe('A backend, model or effort for one role.'),
    dailyTokens: z
      .int()
      .nonnegative()
      .default(160_000)
      .describe('Uncached tokens a day, over all projects. MAGI is not counted.'),
    checkerReserve: z
      .number()
      .min(0)
      .max(1)
      .default(0.2)
      .describe('The share of dailyTokens that only cross-checks may spend.'),
    timeoutSeconds: z
      .number()
      .positive()
      .max(86_400)
      .default(300)
      .describe('How long one question may take, tool calls included.'),
    passApiKeys: z
      .boolean()
      .default(false)
      .describe('Let the claude and codex programs see API keys, which they then bill.'),
    claudePath: z.string().min(1).default('claude').describe('The Claude Code program.'),
    codexPath: z.string().min(1).default('codex').describe('The Codex program.'),
  })
  .prefault({});
