import * as z from 'zod';

export const snapshotsSettings = z.strictObject({}).prefault({});
