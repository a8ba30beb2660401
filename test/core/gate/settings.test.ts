import { expect, test } from 'vitest';
import * as z from 'zod';
import { gateSettings } from '../../../core/settings/gate.js';
import { modelsSettings } from '../../../core/settings/models.js';

test('every key of gate and models is described, the inner ones too', () => {
  const keys = [];
  for (const settings of [gateSettings, modelsSettings])
    z.toJSONSchema(settings, {
      override: ({ jsonSchema }) => keys.push(...Object.entries(jsonSchema.properties ?? {})),
    });
  expect(keys.map(([name]) => name)).toContain('under');
  expect(keys.filter(([, schema]) => !schema.description)).toEqual([]);
});
