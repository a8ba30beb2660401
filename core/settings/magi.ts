import * as z from 'zod';

export const magiSettings = z
  .strictObject({
    web: z.boolean().default(false).describe('Whether a council may search the web when its request does not say.'),
  })
  .prefault({});
