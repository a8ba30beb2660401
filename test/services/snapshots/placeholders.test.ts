import { truncateSync, utimesSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test, vi } from 'vitest';
import { snapshotPath } from '../../../store/snapshots/layout.js';
import { paths, scene } from './scene.js';

const SAVED_AT = new Date('2026-05-02T00:00:00Z');

/** A cloud drive leaves an evicted file its size and date, and no blocks. A sparse file looks the same. */
function evict(s, name, size) {
  for (const length of [0, size]) truncateSync(s.path(name), length);
  utimesSync(s.path(name), SAVED_AT, SAVED_AT);
}

// Reading one would give zeros here, and so show as a change.
test('on a Mac, neither Jarvis nor its git index reads an evicted file', async () => {
  const platform = vi.spyOn(process, 'platform', 'get').mockReturnValue('darwin');
  onTestFinished(() => platform.mockRestore());
  const s = scene({ git: false, files: { known: 'x'.repeat(5000), unseen: '' } });
  utimesSync(s.path('known'), SAVED_AT, SAVED_AT);
  evict(s, 'unseen', 5000);
  // Signatures are kept only for files that have been still for a moment, and git is given those still for longer.
  await sleep(100);
  s.agent('true', { turn: 'first' });
  evict(s, 'known', 5000);
  s.write(Object.fromEntries(Array.from({ length: 500 }, (_, index) => [`many/${index}`, 'x'])));
  await sleep(1200);
  expect(paths(s.agent('rm unseen'))).toEqual(['unseen']);
  expect((await s.undo()).reasons).toEqual({ unseen: 'placeholder' });
  const indexed = s.git('--git-dir', snapshotPath(s.project, 'tree', 'git'), 'ls-files').split('\n');
  expect([indexed.includes('many/0'), indexed.includes('known')]).toEqual([true, false]);
});
