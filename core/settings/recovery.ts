import * as z from 'zod';

export const recoverySettings = z.strictObject({}).prefault({});
