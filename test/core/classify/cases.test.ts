import { expect, it } from 'vitest';
import { CASES, call } from './judge.js';

it.each(CASES)('$id: $why', ({ tool, input, heavy, category, triggers }) => {
  expect(call(tool, input)).toMatchObject({ heavy, category, triggers: expect.arrayContaining(triggers) });
});
