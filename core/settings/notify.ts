import * as z from 'zod';

export const notifySettings = z
  .strictObject({
    desktop: z.boolean().default(true).describe('Raise a desktop notification for each new question.'),
    command: z
      .string()
      .min(1)
      .optional()
      .describe('A shell command to run for each new question instead. It finds the text in $JARVIS_QUESTION.'),
  })
  .prefault({});
