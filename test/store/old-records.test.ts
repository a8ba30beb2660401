import { expect, test } from 'vitest';
import { removeOldRecords } from '../../store/old-records.js';
import { sessionFile } from '../../store/sessions.js';
import { appendEvent, readEvents, turnFiles } from '../../store/turns.js';
import { sandbox } from '../support/sandbox.js';

test('old calls and conversations go, and results and pinned turns stay', () => {
  const { project } = sandbox({ git: false });
  for (const turn of ['old', 'pinned']) appendEvent(project, turn, { tool: 'Read' });
  turnFiles(project, 'old').result.create({ outcome: 'passed' });
  sessionFile(project, 'idle').replace({ version: 1, turns: ['old'], prompts: [] });

  removeOldRecords(project, Date.now() - 60_000, new Set());
  expect(readEvents(project, 'old')).toHaveLength(1);
  removeOldRecords(project, Date.now() + 60_000, new Set(['pinned']));
  expect([readEvents(project, 'old').length, readEvents(project, 'pinned').length]).toEqual([0, 1]);
  expect(sessionFile(project, 'idle').read()).toBeUndefined();
  expect(turnFiles(project, 'old').result.read()).toEqual({ outcome: 'passed' });
});
