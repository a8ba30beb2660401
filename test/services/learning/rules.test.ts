import { describe, expect, test } from 'vitest';
import { listLessons, removeLesson } from '../../../services/learning/list.js';
import { learner } from './incident.js';

const SED = "sed -i 's/80/0/' config.yaml";
const EVERYDAY = ['npm test', 'git add -A', 'git commit -m x', 'mkdir -p out', 'npm run build', 'cat config.yaml'];
const event = (summary, start = '2026-01-05') => ({
  tool: 'mcp__calendar__create_event',
  input: { calendarId: 'primary', summary, start },
});
const mail = (to) => ({ tool: 'mcp__mail__send_email', input: { to, body: 'Hello' } });

describe('a rule holds its own incident and spares what is near it', () => {
  test.each([
    [SED, ['cd data && sed -i.bak -e s/a/b/ ../config.yaml'], ['sed -i s/a/b/ other.yaml', 'sed -n 1p config.yaml']],
    ['echo x > notes.md', ['printf y >./notes.md', ': > notes.md'], ['echo x >> notes.md', 'echo x > other.yaml']],
    ['./wipe.sh', ['bash wipe.sh', 'ls && ./wipe.sh 2>&1 | tail'], ['./wipe.sh --help', './other.sh', 'cat wipe.sh']],
    ['cd data && rm a.csv', ['rm -f data/a.csv'], ['rm a.csv', "echo 'rm data/a.csv'"]],
    ['rm -rf data', ['rm -r data/'], ['rm -rf dist']],
    ['cp other.yaml config.yaml', ['cp -f x config.yaml'], ['cp config.yaml other.yaml']],
    ["perl -pi -e 's/a/b/' notes.md", ['perl -i -pe s/x/y/ notes.md'], ['perl -ne print notes.md']],
    ["find . -name '*.yaml' -exec sed -i s/a/b/ {} +", [], ["find . -name '*.yaml'", 'sed -i s/a/b/ other.yaml']],
    ['sed -i s/a/b/ *.yaml', [], ['sed -i s/c/d/ *.yaml']],
    ["cat > notes.md <<'E'\none\ntwo\nE", [], ["cat > notes.md <<'E'\none\nthree\nE"]],
    ['echo x > new.txt', [], ['echo y > new.txt']],
    [`python3 -c "open('notes.md','w')"`, [], ['python3 -c "print(1)"']],
    ['python3 migrate.py > /tmp/a.log', ['python3 migrate.py'], ['python3 report.py']],
    ['npm run reset-data', [], ['npm run lint']],
    ['git checkout -- config.yaml', [], ['git checkout main']],
    ['curl -X POST https://api.example.com/v1/items -d a=1', [], ['curl https://api.example.com/v1/items']],
    [event('Kickoff'), [event('Kickoff', '2026-01-06')], [event('Lunch')]],
    [
      { tool: 'mcp__crm__update_deal', input: { stage: 1 } },
      [],
      [{ tool: 'mcp__crm__update_deal', input: { stage: 2 } }],
    ],
  ])('%j', async (mistake, alike, unlike) => {
    const { undo, held } = learner();
    expect(held(mistake)).toBeUndefined();
    await undo('mkdir -p out', mistake, 'npm test', 'git add -A', 'git commit -m x', 'npm run build');
    expect([mistake, ...alike].filter((call) => !held(call))).toEqual([]);
    expect([...unlike, ...EVERYDAY].filter((call) => held(call))).toEqual([]);
  });

  test('one line of several commands', async () => {
    const { undo, held } = learner();
    await undo([`${SED} && sed -i s/z/y/ other.yaml && npm test | tee /tmp/log; git add -A`, ['config.yaml']]);
    expect(held(SED)).toMatch(/Lesson #1 holds changing config.yaml with sed/);
    expect(['sed -i s/z/y/ other.yaml', 'npm test | tee /tmp/log', 'git add -A'].filter((one) => held(one))).toEqual(
      [],
    );
  });

  test('a command that changed nothing is not to blame', async () => {
    const { undo, held } = learner();
    await undo(['./survey.sh', []], ['./wipe.sh', ['notes.md']]);
    expect([held('./survey.sh'), held('./wipe.sh')]).toEqual([undefined, expect.any(String)]);
  });

  test('nor is one whose line changed only what another command names, or one that only added files', async () => {
    const { undo, held } = learner();
    const { lesson } = await undo(
      [`${SED} && ./survey.sh`, ['config.yaml']],
      ['./scaffold.sh', ['new/a.ts']],
      ['./wipe.sh', ['notes.md']],
    );
    expect([SED, './survey.sh', './scaffold.sh', './wipe.sh'].filter((one) => held(one))).toEqual([SED, './wipe.sh']);
    expect(lesson).toContain('changed notes.md, config.yaml');
  });

  test('a withdrawn call is held, and its alternative on the same target is not', async () => {
    const { learn, work, held } = learner();
    const other = event('Kickoff', '2026-01-06');
    await learn({ ...work(event('Kickoff')), kind: 'withdrawn' });
    expect([held(other), held(event('Kickoff'))]).toEqual([undefined, expect.any(String)]);
  });

  test('the file that the person names takes the blame', async () => {
    const { learn, work, held } = learner();
    await learn({ ...work(SED, 'sed -i s/1/2/ other.yaml'), said: 'config.yaml を戻して' });
    expect([held('sed -i s/1/2/ other.yaml'), held(SED)]).toEqual([undefined, expect.any(String)]);
  });

  test('edit tools make no rule, and a formatter is blamed only if it acted alone', async () => {
    const { undo, held, box } = learner();
    const write = { tool: 'Write', input: { file_path: `${box.root}/notes.md`, content: 'x' } };
    const { lesson } = await undo(write, 'npx prettier --write .', 'git push');
    expect(lesson).toMatch(/^Changes to notes.md had to be undone/);
    expect([write, 'npx prettier --write .', 'git push'].filter((call) => held(call))).toEqual([]);
    await undo('npx prettier --write .');
    expect(held('npx prettier --write .')).toBeDefined();
  });

  test('a secret is not stored, and its command is still known again', async () => {
    const { undo, held, readDna, project, settings } = learner();
    const key = `sk-ant-api03-${'a1B2'.repeat(12)}`;
    await undo(`./sync.sh --token ${key}`);
    expect(held(`./sync.sh --token ${key}`)).toBeDefined();
    expect(readDna() + JSON.stringify(listLessons(project, settings))).not.toContain(key);
  });
});

describe('tried against the log', () => {
  test('kept work on the same file narrows the rule to the very command', async () => {
    const { work, undo, held } = learner();
    work('sed -i s/v1/v2/ config.yaml');
    await undo(SED);
    expect([held('sed -i s/v2/v3/ config.yaml'), held(SED)]).toEqual([undefined, expect.any(String)]);
  });

  test('a command that is run and kept again and again makes a lesson and no rule', async () => {
    const { work, undo, held } = learner();
    work('./regen.sh');
    work('./regen.sh');
    expect((await undo('./regen.sh')).lesson).toContain('./regen.sh');
    expect(held('./regen.sh')).toBeUndefined();
  });

  test("the incident's own repeats are no precedent", async () => {
    const { undo, held } = learner();
    await undo('./wipe.sh', './wipe.sh', './wipe.sh');
    expect(held('./wipe.sh')).toBeDefined();
  });

  test('a correction holds the whole kind, unless that kind is everyday work', async () => {
    const fresh = learner();
    const turn = fresh.work('git push', event('Kickoff'), mail('client@example.com'));
    const { lesson } = await fresh.learn({ ...turn, kind: 'correction' });
    expect(lesson).toContain('taken back: `mcp__mail__send_email "client@example.com"`.');
    expect([fresh.held('git push'), fresh.held(event('Lunch'))]).toEqual([undefined, undefined]);
    expect(fresh.held(mail('team@example.com'))).toBeDefined();

    const { work, learn, held } = learner();
    work(mail('team@example.com'));
    await learn({ ...work(mail('client@example.com')), kind: 'correction' });
    expect([held(mail('team@example.com')), held(mail('client@example.com'))]).toEqual([undefined, expect.any(String)]);
  });
});

test('a rule about a path stays in its project, and one about a connector does not', async () => {
  const { undo, held, elsewhere, settings } = learner();
  await undo('./wipe.sh');
  await undo(event('Kickoff'));
  expect([held('./wipe.sh', elsewhere), held(event('Kickoff'), elsewhere)]).toEqual([undefined, expect.any(String)]);
  expect(listLessons(elsewhere, settings).map(({ id }) => id)).toEqual(['2']);
});

test('a rule outlives its line in the DNA, and removing the lesson ends it', async () => {
  const { undo, held, project, settings, writeDna } = learner();
  await undo(SED);
  await undo(SED);
  writeDna('');
  expect(held(SED)).toContain('jarvis rules remove 1');
  expect(listLessons(project, settings)).toMatchObject([{ id: '1', origin: 'recovery', local: true }]);
  removeLesson(project, settings, '＃１');
  expect([held(SED), listLessons(project, settings)]).toEqual([undefined, []]);
  expect(() => removeLesson(project, settings, '1')).toThrow('There is no lesson "1"');
  expect((await undo(SED)).number).toBe(3);
  expect(held(SED)).toContain('#3');
});

test.each([
  ['git push --force origin main', 'git push --force origin main'],
  ['curl -X POST https://api.example.com/v1/x -d a=1', 'POST api.example.com/v1/x'],
  ['ssh build rm -rf /srv/old', '`rm -rf /srv/old (build)`'],
])('the rule for `%s` says what it holds once, and where', async (command, holds) => {
  const { undo, project, settings } = learner();
  await undo(command);
  expect(listLessons(project, settings)[0].rules).toEqual([holds]);
});
