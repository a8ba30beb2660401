import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { splitRequest } from '../../../core/requirements/split.js';

const texts = (request, triggers = []) => splitRequest(request, triggers).map(({ text }) => text);

describe('splitRequest', () => {
  it.each([
    [
      'Fix the login bug, add a test for it, and update the README.',
      ['Fix the login bug', 'add a test for it', 'update the README'],
    ],
    [
      'Could you rename the flag and then push? Also, bump the version.',
      ['rename the flag', 'push', 'bump the version'],
    ],
    ['Update the README, the changelog and the docs', ['Update the README', 'Update the changelog', 'Update the docs']],
    ["The export crashes on empty files. Please fix it. Don't forget to add a test.", ['fix it', 'add a test']],
    [
      'Do the following:\r\n1. dark mode\r\n2) CSV export\r\n   - with a header\r\n- [x] login',
      ['dark mode', 'CSV export'],
    ],
    ['- Fix the modal\n- Remove `a and run b`\n- Do not touch the API', ['Fix the modal', 'Remove `a and run b`']],
    [
      'Add a function that parses the date, and run the tests',
      ['Add a function that parses the date', 'run the tests'],
    ],
    ['Use zod for validation and add tests', ['Use zod for validation', 'add tests']],
    [
      'Add login, logout and search to the app',
      ['Add login to the app', 'Add logout to the app', 'Add search to the app'],
    ],
    ['Fix lint errors and type errors', ['Fix lint errors', 'Fix type errors']],
    ['I need two things: dark mode and a CSV export', ['dark mode', 'a CSV export']],
    ['Add paging. Oh and the docs need updating too', ['Add paging', 'the docs need updating']],
    ['1. fix header 2. fix footer', ['fix header', 'fix footer']],
    ['検証を追加かつ文言を日本語化して', ['検証を追加', '文言を日本語化して']],
    ['AとBとCをやって', ['Aをやって', 'Bをやって', 'Cをやって']],
    ['ログイン画面を直して、ついでにREADMEも更新して', ['ログイン画面を直して', 'READMEも更新して']],
    ['バグを直して、ついでにテストも', ['バグを直して', 'テストも']],
    ['APIを実装し、テストを書いてコミットしてください。', ['APIを実装し', 'テストを書いて', 'コミットしてください']],
    ['型を直して。あと、ログを消しておいて。', ['型を直して', 'ログを消しておいて']],
    [
      '以下をお願いします\n・請求書の作成\n・議事録の整理\n３．日程の調整',
      ['請求書の作成', '議事録の整理', '日程の調整'],
    ],
    ['ヘッダーの色とフッターの余白を直して', ['ヘッダーの色を直して', 'フッターの余白を直して']],
    ['テストを実行してからデプロイして', ['テストを実行して', 'デプロイして']],
  ])('splits %j', (request, items) => expect(texts(request)).toEqual(items));

  it.each([
    'Fix the typo.',
    'What does this do, and why is it slow?',
    'Compare Postgres and MySQL',
    'Find and fix the leak',
    'Add drag and drop',
    'Fix the login and signup pages',
    'Write a script to fetch the orders and save them as CSV',
    'I open the page and run the import, and it hangs. Fix it.',
    'Build fails on CI. Test output is empty. Fix it.',
    "Fix the parser, but don't push. Let me know if you need anything.",
    'Fix the parser. Keep it simple. Use the existing helper.',
    'Fix this:\n```\nRun npm install and try again.\nRemove the lock.\n```',
    'Fix this\nnpm ERR! Run npm audit fix and try again\n    at load (a.js:1:2)\n> Delete it and start over',
    'Reply to this email:\nPlease send the invoice and call me.\nUpdate your address.',
    'Fix the crash.\nSteps to reproduce:\n1. Open the app\n2. Add an item\n3. Delete it',
    'Which is best?\n- Redis\n- Memcached',
    '<task-notification>\nRun this and fix that.\n</task-notification>',
    'やって',
    'CSVを読み込んでDBに保存するスクリプトを書いて',
    'デプロイして大丈夫か確認して',
    'READMEを更新しておいてください。よろしくお願いします。',
    'この関数について説明して',
    'Reactを使って画面を作って',
    'AとBを比較して',
    'ボタンを押すとエラーが出るので直して',
    'ログインして、保存を押すと落ちるので直して',
    'テストが落ちていて困っています。直してください。',
    '「保存して閉じる」ボタンを追加して',
    '既存のAPIは変えないで、バグを直して',
    '「完了」とログを出して',
  ])('leaves %j alone', (request) => expect(texts(request)).toEqual([]));

  it('gives research items, and only those, a criterion in their own language', () => {
    expect(splitRequest('Investigate why it is slow and add a cache. 競合を調べて。確認画面を作って。')).toEqual([
      { text: 'Investigate why it is slow', doneWhen: expect.stringContaining('the cause') },
      { text: 'add a cache' },
      { text: '競合を調べて', doneWhen: '答えとその出典が報告にある' },
      { text: '確認画面を作って' },
    ]);
  });

  it('makes an item of a clause with a learned word', () => {
    const request = 'Add the endpoint with a changelog entry';
    expect(texts(request)).toEqual([]);
    expect(texts(request, ['changelog'])).toEqual(['Add the endpoint', 'a changelog entry']);
  });

  it('bounds the list and shows that it goes on', () => {
    const items = texts(Array.from({ length: 80 }, (_, n) => `- Fix page ${n}`).join('\n'));
    expect(items).toHaveLength(50);
    expect(items[49]).toMatch(/^\(\+31\) Fix page 49; /);
  });

  it('finds nothing in a fenced block, whatever it holds', () => {
    const words = fc.array(fc.constantFrom('Fix it', ' and ', '\n', '- add a test', '直して、', '。', '"'), {
      maxLength: 30,
    });
    fc.assert(
      fc.property(words, (parts) => texts(`Explain this:\n\`\`\`\n${parts.join('')}\n\`\`\``).length === 0),
      { seed: 1 },
    );
  });
});
