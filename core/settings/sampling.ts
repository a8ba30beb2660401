import * as z from 'zod';

export const samplingSettings = z.strictObject({}).prefault({});
