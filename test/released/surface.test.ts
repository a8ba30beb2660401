import { spawnSync } from 'node:child_process';
import { createRequire } from 'node:module';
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

test('programs written against each release still compile', { timeout: 180_000 }, () => {
  const tsc = createRequire(import.meta.url).resolve('typescript/bin/tsc');
  const args = [tsc, '--project', `${import.meta.dirname}/programs`];
  expect(spawnSync(process.execPath, args, { encoding: 'utf8' })).toMatchObject({ stdout: '', status: 0 });
});
