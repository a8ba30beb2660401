import { expect, test } from 'vitest';
import { learner } from '../services/learning/incident.js';
import { conversation } from '../support/hooks.js';

const contextOf = (reply) => reply.hookSpecificOutput?.additionalContext;

test('the built hooks tell the lessons, and `jarvis rules` lists and removes one', async () => {
  const { box, undo, held, writeDna } = learner();
  const read = async (chat) => contextOf((await chat.call('Read', { file_path: `${box.root}/notes.md` })).after);
  writeDna('- 🛡 Keep the notes in Japanese.\n');
  const chat = conversation(box);
  expect(contextOf(await chat.send('SessionStart', { source: 'startup' }))).toContain('🛡 Keep the notes');
  await chat.prompt('hello');
  expect(await read(chat)).toBeUndefined();

  await undo("sed -i 's/80/0/' config.yaml");
  expect(await read(chat)).toMatch(/^[^\n]*\n🛡 `sed -i[^\n]*$/);
  expect(contextOf(await chat.send('SubagentStart', { agent_id: 'sub' }))).toMatch(/sed -i.*Keep the notes/s);

  held('sed -i s/a/b/ config.yaml');
  expect((await box.jarvis(['rules'])).stdout).toMatch(
    /this project · held 1 time.*\n +holds changing config.yaml with sed/,
  );
  expect((await box.jarvis(['rules', 'remove', '1', '--json'])).rows).toMatchObject([{ id: '1', removed: true }]);
  expect((await box.jarvis(['rules', 'remove', '1'])).code).toBe(2);
  expect((await box.jarvis(['rules', '--json'])).rows).toMatchObject([{ origin: 'hand-written', hits: 0 }]);
  expect(contextOf(await chat.send('SessionStart', { source: 'compact' }))).toMatch(/^[^\n]*\n🛡 Keep the notes[^\n]*$/);
});
