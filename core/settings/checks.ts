import * as z from 'zod';

export const checksSettings = z.strictObject({}).prefault({});
