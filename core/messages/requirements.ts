import type { Messages } from '../language.js';

const en = {
  doneWhen: {
    comparison: 'the report sets the options side by side and recommends one',
    cause: 'the report names the cause and the evidence for it, or what was ruled out',
    research: 'the report gives the answer and where it came from',
    check: 'the report says what was checked, how, and the result',
  },
  criterion: (text: string): string => ` (done when ${text})`,
  checklist: (count: number): string =>
    `Jarvis: this request has ${count} parts. Track them with your to-do tool if you have one, and finish each before you report. If one cannot be done, say which and why. The user's own words prevail over this list.`,
  all: (phrase: string): string =>
    `Jarvis: unless ${phrase} answers a list in your last reply, it means these, from the user's last prompts. Track those still to do with your to-do tool if you have one, and finish each before you report.`,
  precedent: (phrase: string, task: string): string =>
    `Jarvis: ${phrase} most likely refers to this earlier request: ${task}`,
  twoPrecedents: (phrase: string, first: string, second: string): string =>
    `Jarvis: ${phrase} fits two earlier requests. Unless the conversation settles it, offer the user these two options before you start:\n1. ${first}\n2. ${second}`,
  unresolved: (phrase: string): string =>
    `Jarvis: nothing on record says what ${phrase} refers to. Unless the conversation or your memory does, offer the user the two likeliest readings as options before you start.`,
  log: { said: 'said', missed: 'missed', request: 'request', cause: 'cause', promoted: 'new trigger word' },
};

const ja: typeof en = {
  doneWhen: {
    comparison: '選択肢の比較と推奨案が報告にある',
    cause: '原因とその根拠、または除外できた候補が報告にある',
    research: '答えとその出典が報告にある',
    check: '何をどう確認したかと、その結果が報告にある',
  },
  criterion: (text) => `（完了条件：${text}）`,
  checklist: (count) =>
    `Jarvis: この依頼には${count}件の要件があります。ToDoツールがあれば登録し、すべて終えてから報告してください。できない項目は、その理由を報告に書いてください。この一覧よりユーザーの原文が優先です。`,
  all: (phrase) =>
    `Jarvis: ${phrase} が直前のあなたの返答にある一覧を指すのでなければ、対象は直近の発話にある次の項目です。未完のものをToDoツールがあれば登録し、すべて終えてから報告してください。`,
  precedent: (phrase, task) => `Jarvis: ${phrase} は、過去の次の依頼を指すと思われます：${task}`,
  twoPrecedents: (phrase, first, second) =>
    `Jarvis: ${phrase} に当たる過去の依頼が2件あります。会話から決まらなければ、着手前に次の二択をユーザーに示してください。\n1. ${first}\n2. ${second}`,
  unresolved: (phrase) =>
    `Jarvis: ${phrase} が何を指すかは記録にありません。会話やメモリからも分からなければ、着手前に有力な解釈を二択でユーザーに示してください。`,
  log: { said: '指摘', missed: '抜けた要件', request: '元発話', cause: '原因', promoted: 'トリガー語に昇格' },
};

export const requirementMessages: Messages<typeof en> = { en, ja };
