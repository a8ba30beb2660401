import * as z from 'zod';

export const modelsSettings = z.strictObject({}).prefault({});
