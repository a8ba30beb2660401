import * as z from 'zod';

export const magiSettings = z.strictObject({}).prefault({});
