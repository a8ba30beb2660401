import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { findProject } from '../../store/project.js';
import { sandbox } from '../support/sandbox.js';

test('the root is the nearest repository, worktree or initialised folder, and an empty .git is none', () => {
  const box = sandbox({ files: { 'app/src/a.js': '', 'own/.jarvis/config.json': {} } });
  box.git('worktree', 'add', '-q', 'tree');
  mkdirSync(join(box.root, 'app', '.git'));
  const rootOf = (folder) => findProject(join(box.root, folder), box.env.JARVIS_HOME).root;
  expect(['app/src', 'own', 'tree/app'].map(rootOf)).toEqual([box.root, join(box.root, 'own'), join(box.root, 'tree')]);
});
