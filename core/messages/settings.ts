import type { Messages } from '../language.js';

const en = {
  types: {
    string: 'text',
    number: 'a number',
    integer: 'a whole number',
    boolean: 'true or false',
    object: 'an object',
    null: 'null',
    any: 'any value',
  },
  listOf: (item: string, filled: boolean) => `a ${filled ? 'non-empty ' : ''}list, each item ${item}`,
  upTo: (count: number) => `up to ${count} characters`,
  matching: (pattern: string) => `matching /${pattern}/`,
  either: (forms: string[]) =>
    forms.length > 1 ? `${forms.slice(0, -1).join(', ')} or ${forms.at(-1)}` : forms.join(''),
  wrong: (key: string, expected: string, found: string) => `${key}: expected ${expected}, but found ${found}.`,
  didYouMean: (word: string) => ` Did you mean ${word}?`,
  missing: (key: string, expected: string) => `${key} is missing: expected ${expected}.`,
  misspelt: (key: string, meant: string) => `${key} is not a setting. Did you mean ${meant}?`,
  misplaced: (key: string, nested: string) => `${key} is not a setting. Did you mean ${nested}?`,
  unknown: (key: string, known: string) => `${key} is not a setting: expected one of ${known}.`,
  andMore: (count: number) => `And ${count} more.`,
  seeDocs: 'The keys are listed in docs/settings.md.',
};

const ja: typeof en = {
  types: {
    string: '文字列',
    number: '数値',
    integer: '整数',
    boolean: 'true か false',
    object: 'オブジェクト',
    null: 'null',
    any: '任意の値',
  },
  listOf: (item, filled) => `${filled ? '空でない' : ''}配列（各要素は ${item}）`,
  upTo: (count) => `${count}文字以内`,
  matching: (pattern) => `/${pattern}/ に一致`,
  either: (forms) => (forms.length > 1 ? `${forms.join('、')} のいずれか` : forms.join('')),
  wrong: (key, expected, found) => `${key}：${expected} が必要ですが、${found} になっています。`,
  didYouMean: (word) => `${word} の誤りではありませんか？`,
  missing: (key, expected) => `${key} がありません。${expected} が必要です。`,
  misspelt: (key, meant) => `${key} という設定はありません。${meant} の誤りではありませんか？`,
  misplaced: (key, nested) => `${key} という設定はありません。${nested} の形で書いてください。`,
  unknown: (key, known) => `${key} という設定はありません。使えるキー：${known}。`,
  andMore: (count) => `ほか${count}件。`,
  seeDocs: 'キーの一覧は docs/settings.md にあります。',
};

export const settingsMessages: Messages<typeof en> = { en, ja };
