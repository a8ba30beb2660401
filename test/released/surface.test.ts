import { expect, test } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import { RELEASES } from './releases.js';
import { publicSurface } from './surface.js';

test('this version has been recorded', () => {
  expect(RELEASES.map(({ version }) => version)).toContain(manifest.version);
});

test.each(RELEASES)('no export, command, flag or setting of $version has gone', ({ read }) => {
  const [then, now] = [read('surface.json'), new Set(publicSurface())];
  expect(then).toEqual(expect.arrayContaining(['export undo', 'jarvis run --task VALUE', 'setting verify[]: string']));
  expect(then.filter((line) => !now.has(line))).toEqual([]);
});
