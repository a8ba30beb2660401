import * as z from 'zod';

export const notifySettings = z.strictObject({}).prefault({});
