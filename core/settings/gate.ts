import * as z from 'zod';

export const gateSettings = z.strictObject({}).prefault({});
