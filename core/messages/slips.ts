import type { Messages } from '../language.js';

const en = {
  dropped: (item: string): string =>
    `Asked for, but neither done nor mentioned in the report: ${item}. Do it, or say why not.`,
  untraced: (item: string): string => `Neither the tool calls nor the report show this part of the request: ${item}.`,
  presets: {
    'no-narration': 'no narration: give results, not what you are about to do',
    'no-needless-confirmation': 'no needless confirmation: go ahead with what was asked',
  },
  said: (rule: string, words: string): string => `The report breaks the rule ${rule} with ${words}. Reword it.`,
  wrote: (rule: string, words: string, path: string): string => `${path} now has ${words}, against the rule ${rule}.`,
  ran: (rule: string, command: string): string =>
    `${command} was run against the rule ${rule}. Put right what you can, and name the command in the report.`,
  badPattern: (pattern: string, problem: string): string =>
    `A rule was not checked, as its pattern ${pattern} in the "slips" settings is not valid RE2: ${problem}`,
  contradiction: (first: string, second: string): string =>
    `The report says both ${first} and ${second}. Keep the one that is true.`,
  kinds: {
    file: 'file',
    folder: 'folder',
    function: 'function',
    variable: 'variable',
    constant: 'constant',
    type: 'type',
  },
  style: (kind: string, name: string, style: string, better: string): string =>
    `The new ${kind} ${name} is not in ${style}. Rename it, for example to ${better}.`,
  pattern: (kind: string, name: string, pattern: string): string =>
    `The new ${kind} ${name} does not match ${pattern}.`,
  place: (path: string, folders: string[]): string => `The new file ${path} belongs under ${folders.join(' or ')}.`,
  open: (count: number, titles: string): string =>
    `${count === 1 ? '1 to-do is' : `${count} to-dos are`} still open: ${titles}. Finish the work and update the list, or say what blocks it.`,
  blocked: (count: number, titles: string, blocker: string): string =>
    `${count === 1 ? '1 to-do is' : `${count} to-dos are`} still open: ${titles}. The report says why: ${blocker}`,
  more: (count: number): string => `${count} more findings of this kind are not shown.`,
};

const ja: typeof en = {
  dropped: (item) =>
    `依頼された ${item} が未対応で、報告にも書かれていません。対応するか、できない理由を書いてください。`,
  untraced: (item) => `依頼のうち ${item} に対応した形跡が、ツール実行にも報告にもありません。`,
  presets: {
    'no-narration': 'ナレーション禁止：これからすることではなく結果を書く',
    'no-needless-confirmation': '不要な確認禁止：依頼済みのことはそのまま進める',
  },
  said: (rule, words) => `報告の ${words} がルール ${rule} に反しています。書き直してください。`,
  wrote: (rule, words, path) => `${path} に追加された ${words} がルール ${rule} に反しています。`,
  ran: (rule, command) =>
    `ルール ${rule} に反して ${command} を実行しました。直せるものは直し、そのコマンドを報告に明記してください。`,
  badPattern: (pattern, problem) =>
    `設定 "slips" のパターン ${pattern} がRE2として不正なため、そのルールは確認していません：${problem}`,
  contradiction: (first, second) => `報告の ${first} と ${second} が矛盾しています。正しい方に統一してください。`,
  kinds: { file: 'ファイル', folder: 'フォルダ', function: '関数', variable: '変数', constant: '定数', type: '型' },
  style: (kind, name, style, better) =>
    `新しい${kind} ${name} が ${style} ではありません。${better} などに改名してください。`,
  pattern: (kind, name, pattern) => `新しい${kind} ${name} が命名規則 ${pattern} に合いません。`,
  place: (path, folders) => `新しいファイル ${path} の置き場所は ${folders.join(' か ')} の下です。`,
  open: (count, titles) =>
    `ToDoが${count}件未完です：${titles}。終わらせて一覧を更新するか、進められない理由を書いてください。`,
  blocked: (count, titles, blocker) => `ToDoが${count}件未完です：${titles}。報告された理由：${blocker}`,
  more: (count) => `同種の指摘がほかに${count}件あります。`,
};

export const slipMessages: Messages<typeof en> = { en, ja };
