import { existsSync, mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { installSkill, removeSkill } from '../../../services/install/skill.js';
import { enterSandbox } from '../../support/real-clients.js';
import { sandbox } from '../../support/sandbox.js';

const TARGET = { client: 'claude', user: false };
const SKILL = '.claude/skills/magi/SKILL.md';

function project() {
  const box = sandbox({ git: false });
  enterSandbox(box);
  return box;
}

test('it is removed without a trace, even after git gave it CRLF', () => {
  const box = project();
  installSkill(box.project, TARGET);
  box.write({ [SKILL]: box.read(SKILL).replaceAll('\n', '\r\n') });
  removeSkill(box.project, TARGET);
  expect(readdirSync(join(box.root, '.claude'))).toEqual([]);
});

test.each([
  ['their own', () => '---\nname: magi\n---\nMine.'],
  ['edited', (ours) => ours.replace('allow ten', 'allow twenty')],
  ['added to', (ours) => `${ours}\nAlways answer in French.\n`],
])('a skill that is %s is neither replaced nor removed', (_name, change) => {
  const box = project();
  installSkill(box.project, TARGET);
  const theirs = change(box.read(SKILL));
  box.write({ [SKILL]: theirs });
  installSkill(box.project, TARGET);
  removeSkill(box.project, TARGET);
  expect(box.read(SKILL)).toBe(theirs);
});

test('a linked skill folder is left alone, and a linked folder of skills stays', () => {
  const box = project();
  const shared = join(box.base, 'shared');
  for (const folder of [shared, join(box.root, '.codex', 'skills'), join(box.root, '.claude')])
    mkdirSync(folder, { recursive: true });
  symlinkSync(shared, join(box.root, '.codex', 'skills', 'magi'));
  installSkill(box.project, { ...TARGET, client: 'codex' });
  expect(readdirSync(shared)).toEqual([]);

  symlinkSync(shared, join(box.root, '.claude', 'skills'));
  installSkill(box.project, TARGET);
  removeSkill(box.project, TARGET);
  expect([existsSync(join(box.root, '.claude', 'skills')), readdirSync(shared)]).toEqual([true, []]);
});
