import * as z from 'zod';

export const slipsSettings = z.strictObject({}).prefault({});
