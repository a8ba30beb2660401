import type { Messages } from '../language.js';

const en = {
  question: (task: string, day: string): string => `Was this really achieved? The audit passed it on ${day}: “${task}”`,
  options: ['Yes, it was achieved', 'No, it was not (the auditor learns from this)'] as [string, string],
  task: 'Task:',
  report: 'Report:',
  changes: 'Changes:',
  calls: 'External calls:',
  notShown: 'content not shown',
  notKept: 'no longer kept',
  more: (count: number, unit: 'lines' | 'files'): string => `… and ${count} more ${unit}`,
  summary: (count: number): string => `Sample: ask about ${count} passed ${count === 1 ? 'turn' : 'turns'}`,
  confirmed: 'Recorded: the audit was right.',
  learned: (number: number, lesson: string): string =>
    `Recorded. The auditor has a new lesson, #${number}: 🛡 ${lesson}`,
  failure: (turn: string, task: string, grounds: string): string =>
    `The audit passed turn ${turn}, “${task}”, which the user says was not achieved. Its grounds: ${grounds}`,
  restored: 'Nothing was changed; the auditor is told.',
  drawn: (count: number, population: number): string => `Drew ${count} of ${population} turns that the audit passed.`,
  nothing: 'Nothing to sample: no turn that the audit passed is left to ask about.',
  noModel: 'Audits need a model: see `jarvis init --model`.',
  missRate: (missed: number, answered: number, rate: string, low: string, high: string): string =>
    `Auditor’s miss rate: ${rate} (${missed} of ${answered} answered; 95% interval ${low} to ${high})`,
  unmeasured: 'Auditor’s miss rate: not measured yet, as no sample has been answered.',
  open: (count: number): string => `Still unanswered: ${count}. See \`jarvis inbox\`.`,
};

const ja: typeof en = {
  question: (task, day) => `これ、本当に達成できていましたか？ ${day} に監査が達成とした依頼：「${task}」`,
  options: ['はい、達成していた', 'いいえ、未達だった（監査の盲点として学習）'],
  task: '依頼：',
  report: '報告：',
  changes: '変更：',
  calls: '外部呼び出し：',
  notShown: '内容は非表示',
  notKept: '保存期間切れ',
  more: (count, unit) => `… ほか ${count} ${unit === 'lines' ? '行' : 'ファイル'}`,
  summary: (count) => `サンプリング：監査を通った ${count} 件を確認`,
  confirmed: '記録しました。監査の判定どおりです。',
  learned: (number, lesson) => `記録しました。監査の学習 #${number} を追加：🛡 ${lesson}`,
  failure: (turn, task, grounds) =>
    `監査はターン ${turn}「${task}」を達成としたが、ユーザーの判定は未達。監査の根拠：${grounds}`,
  restored: '変更なし。監査に盲点として伝える。',
  drawn: (count, population) => `監査を通った ${population} 件から ${count} 件を選びました。`,
  nothing: '対象がありません。監査を通ったターンで、未確認のものはありません。',
  noModel: '監査にはモデルが必要です：`jarvis init --model`',
  missRate: (missed, answered, rate, low, high) =>
    `監査の見逃し率：${rate}（回答 ${answered} 件中 ${missed} 件、95%区間 ${low}〜${high}）`,
  unmeasured: '監査の見逃し率：回答がまだないため未計測です。',
  open: (count) => `未回答 ${count} 件。\`jarvis inbox\` で確認できます。`,
};

export const samplingMessages: Messages<typeof en> = { en, ja };
