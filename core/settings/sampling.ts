import * as z from 'zod';

export const samplingSettings = z
  .strictObject({
    monthly: z
      .boolean()
      .default(true)
      .describe('Ask each month whether some turns that the audit passed were really achieved.'),
    size: z.number().int().min(1).max(20).default(3).describe('How many turns one sample asks about.'),
  })
  .prefault({});
