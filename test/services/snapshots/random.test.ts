import { chmodSync, lstatSync, mkdirSync, renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { lines, scene } from './scene.js';

const name = fc.constantFrom('a', 'b', 'd', 'd/a', 'd/e', 'd/e/f', '議事録');
const operation = fc.record({
  kind: fc.constantFrom('write', 'write', 'remove', 'move', 'chmod', 'link', 'folder'),
  path: name,
  to: name,
  text: fc.string({ maxLength: 3 }),
});

function perform(base, { kind, path, to, text }) {
  const file = `${base}/${path}`;
  try {
    if (kind === 'remove') return rmSync(file, { recursive: true });
    mkdirSync(dirname(file), { recursive: true });
    if (kind === 'write' && !lstatSync(file, { throwIfNoEntry: false })?.isSymbolicLink()) writeFileSync(file, text);
    if (kind === 'move') renameSync(file, `${base}/${to}`);
    if (kind === 'chmod') chmodSync(file, text ? 0o700 : 0o750);
    if (kind === 'link') symlinkSync('nowhere/at/all', file);
    if (kind === 'folder') mkdirSync(file);
  } catch {
    // An operation that makes no sense on this tree is passed over.
  }
}

test("undo restores the agent's paths and keeps the user's, and redo returns", async () => {
  const call = fc.record({ agent: fc.array(operation, { maxLength: 4 }), user: fc.array(operation, { maxLength: 2 }) });
  const part = (all, top) => Object.entries(all).filter(([path]) => path.startsWith(top));
  await fc.assert(
    fc.asyncProperty(fc.array(operation), fc.array(call, { minLength: 1, maxLength: 4 }), async (start, calls) => {
      const s = scene({ git: false, files: { 'agent/a': 'a', 'user/a': 'a', shared: lines('top', 'gap', 'gap') } });
      for (const each of start) perform(s.path('agent'), each);
      const before = s.picture();
      for (const [index, { agent, user }] of calls.entries()) {
        s.agent(() => {
          for (const each of agent) perform(s.path('agent'), each);
          writeFileSync(s.path('shared'), s.read('shared').replace(/.*/, `agent ${index}`));
        });
        for (const each of user) perform(s.path('user'), each);
        writeFileSync(s.path('shared'), `user ${index}\n`, { flag: 'a' });
      }
      const after = s.picture();
      const result = await s.undo();
      expect(result.reasons).toEqual({});
      expect(part(s.picture(), 'agent')).toEqual(part(before, 'agent'));
      expect(part(s.picture(), 'user')).toEqual(part(after, 'user'));
      expect(s.read('shared')).toBe(lines('top', 'gap', 'gap', ...calls.map((_, index) => `user ${index}`)));
      await s.redo(result);
      expect(s.picture()).toEqual(after);
    }),
    { seed: 5, numRuns: 100 },
  );
});
