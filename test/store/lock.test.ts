import { spawn } from 'node:child_process';
import { readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { withAsyncLock, withLock } from '../../store/lock.js';
import { sandbox } from '../support/sandbox.js';

/** A lock that a live child process owns. */
function heldLock(since = Date.now()) {
  const { root } = sandbox({ git: false });
  const owner = spawn('sleep', ['600']);
  onTestFinished(() => void owner.kill());
  const file = join(root, 'a.lock');
  symlinkSync(`${owner.pid}@${since}`, file);
  return { root, file, owner };
}

test('a live owner keeps its lock', () => {
  const { file, owner } = heldLock();
  expect(() => withLock(file, () => 'taken', 1500)).toThrow(`Process ${owner.pid} still holds`);
});

test.each([
  ['lacks the options, as in BusyBox', 'echo "ps: unrecognized option: p" >&2; exit 1'],
  ['is killed', 'kill -9 $$'],
])('a live owner keeps its lock where `ps` %s', (_, script) => {
  const { root, write } = sandbox({ git: false });
  write({ ps: `#!/bin/sh\n${script}\n` });
  const { file } = heldLock(Date.now() - 2000);
  vi.stubEnv('PATH', root);
  onTestFinished(() => vi.unstubAllEnvs());
  expect(() => withLock(file, () => 'taken', 100)).toThrow('still holds');
});

test("a dead owner's lock is taken at once, and nothing is left", async () => {
  const { root, file, owner } = heldLock();
  await new Promise((resolve) => owner.on('exit', resolve).kill('SIGKILL'));
  expect(withLock(file, () => 'taken', 400)).toBe('taken');
  expect(readdirSync(root)).toEqual([]);
});

test('a killed child stays a zombie while its parent waits for its lock, and the lock is taken', () => {
  const { file, owner } = heldLock();
  owner.kill('SIGKILL');
  expect(withLock(file, () => 'taken', 10_000)).toBe('taken');
});

test("a stranger that was given the owner's id does not keep the lock", () => {
  const { file } = heldLock(Date.now() - 60_000);
  expect(withLock(file, () => 'taken', 10_000)).toBe('taken');
});

test('asynchronous holders take turns', async () => {
  const file = join(sandbox({ git: false }).root, 'new-folder', 'a.lock');
  const steps = [];
  const work = async () => {
    steps.push('in');
    await new Promise((resolve) => setTimeout(resolve, 10));
    steps.push('out');
  };
  await Promise.all([withAsyncLock(file, work), withAsyncLock(file, work)]);
  expect(steps).toEqual(['in', 'out', 'in', 'out']);
});
