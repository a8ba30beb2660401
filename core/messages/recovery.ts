import type { Messages } from '../language.js';

const en = {
  nothing: 'There is nothing to undo.',
  nothingToRedo: 'There is no undo to reverse.',
  restored: (what: string) => `put back ${what}`,
  redone: (what: string) => `Redone: ${what}`,
  would: (what: string) => `Would put back ${what}`,
  noneRestored: 'Nothing was put back',
  left: (count: number) => `not undone: ${count}`,
  reverted: (shas: string) => `sha: ${shas}`,
  lesson: (text: string) => `lesson: ${text}`,
  more: (count: number) => ` and ${count} more`,
  dependent: (what: string) => `Builds on this, and is left as it is: ${what}`,
  draft: (file: string) => `A correction is drafted in ${file}`,
  inbox: 'A decision waits for you: jarvis inbox',
  confirmHint: (ids: string[]) =>
    `If those changes are the agent's, undo them too: ${['jarvis undo --yes', ...ids].join(' ')}`,
  retryHint: (ids: string[]) => `To try the conflicts again once they are resolved: jarvis undo ${ids.join(' ')}`,
  stuckHint: 'To go further back, name a turn or an action from `jarvis log`.',
  proceed: 'Go ahead?',
  ambiguous: (paths: string) => `Someone else may have changed ${paths}. Undo that too?`,
  cancelled: 'Nothing was changed.',
  failed: (problem: string) => `The undo failed: ${problem}`,
  unknownId: (id: string) => `There is no turn or action ${id}.`,
  unknownAgent: (name: string) => `No agent named ${name} has worked here lately.`,
  seeLog: 'See: jarvis log',
  why: {
    pruned: 'its snapshots are no longer kept',
    noReverse: 'no reverse is known',
    byHand: (words: string) => `to be done by hand: ${words}`,
    noHandler: 'no handler is registered for this call; make it yourself',
    handed: 'handed to the agent, and not confirmed yet',
    failed: (problem: string) => `failed: ${problem}`,
    unknown: 'begun, but its outcome is unknown; it was not repeated',
    unseen: (names: string) => `the earlier value was never seen: ${names}`,
    irreversible: 'cannot be undone',
    noCommit: 'no such commit in this project',
    notRedone: 'an external call is not made again',
  },
  ask: {
    byHand: (what: string) => `Jarvis could not undo ${what}. Please take the step below.`,
    byHandOptions: ['I have done it', 'Leave it as it is'] as [string, string],
    unknown: (call: string) => `Nobody saw whether ${call} took effect. Please look.`,
    unknownOptions: ['It took effect', 'It did not: make the call again'] as [string, string],
    irreversible: (what: string) => `This cannot be undone: ${what}. A correction is drafted.`,
    sendOptions: ['Send the correction', 'Do not send it'] as [string, string],
    draftOptions: ['I have dealt with it', 'Leave it as it is'] as [string, string],
  },
  answered: {
    done: 'Recorded as done.',
    left: 'Left as it is.',
    called: (call: string) => `Done: ${call}`,
    correction: 'A correction, confirmed by the person',
  },
  agent: {
    undone: (report: string) =>
      `Jarvis has already carried out an undo or redo for the person. Do not repeat or reverse it, and do not do the work again unless asked. Files may differ from what you last saw. Its report:\n${report}`,
    nothing:
      'Jarvis found no recent change of yours to undo, and changed nothing. If the person means older work, ask which.',
    handover: (tool: string, input: string) =>
      `To finish the recovery, call the tool ${tool} once, with exactly this input. Jarvis lets it through and records the result:\n${input}`,
    how: (agent: string) =>
      `If the person wants your earlier work taken back, do not reverse it by hand. \`jarvis undo --agent ${agent} --dry-run\` previews undoing your last turn, and without \`--dry-run\` does it, shell changes, commits and external calls included. For one action, give its id from \`jarvis log\`.`,
  },
};

const ja: typeof en = {
  nothing: '戻す変更はありません。',
  nothingToRedo: 'やり直せる undo はありません。',
  restored: (what) => `${what} を戻しました`,
  redone: (what) => `undo を取り消しました：${what}`,
  would: (what) => `戻す対象：${what}`,
  noneRestored: '戻せたものはありません',
  left: (count) => `未復元:${count}件`,
  reverted: (shas) => `戻したsha:${shas}`,
  lesson: (text) => `学習: ${text}`,
  more: (count) => ` ほか${count}件`,
  dependent: (what) => `これに依存していますが、そのまま残します：${what}`,
  draft: (file) => `訂正文の下書き：${file}`,
  inbox: '判断が必要です：jarvis inbox',
  confirmHint: (ids) => `エージェントの変更で間違いなければ、次で戻せます：${['jarvis undo --yes', ...ids].join(' ')}`,
  retryHint: (ids) => `競合を解消してからもう一度戻すには：jarvis undo ${ids.join(' ')}`,
  stuckHint: 'さらに前に戻すには、`jarvis log` にあるターンか操作の id を指定してください。',
  proceed: '実行しますか？',
  ambiguous: (paths) => `${paths} は他の人の変更かもしれません。これも戻しますか？`,
  cancelled: '何も変更していません。',
  failed: (problem) => `戻せませんでした：${problem}`,
  unknownId: (id) => `${id} というターンや操作はありません。`,
  unknownAgent: (name) => `${name} というエージェントの最近の作業はありません。`,
  seeLog: '一覧：jarvis log',
  why: {
    pruned: 'スナップショットがもう残っていません',
    noReverse: '戻す方法が記録されていません',
    byHand: (words) => `手作業が必要です：${words}`,
    noHandler: 'この呼び出しのハンドラが未登録です。手動で実行してください',
    handed: 'エージェントに依頼しました（完了は未確認）',
    failed: (problem) => `失敗しました：${problem}`,
    unknown: '実行を始めましたが結果が不明です。再実行はしていません',
    unseen: (names) => `変更前の値が分かりません：${names}`,
    irreversible: '元に戻せません',
    noCommit: 'このプロジェクトにそのコミットはありません',
    notRedone: '外部への呼び出しは再実行しません',
  },
  ask: {
    byHand: (what) => `${what} を自動では戻せませんでした。次の手順を実行してください。`,
    byHandOptions: ['実行した', 'このままにする'],
    unknown: (call) => `${call} が反映されたか不明です。確認してください。`,
    unknownOptions: ['反映されていた', '反映されていないので、もう一度実行する'],
    irreversible: (what) => `元に戻せない操作です：${what}。訂正文の下書きを作りました。`,
    sendOptions: ['訂正文を送る', '送らない'],
    draftOptions: ['対応した', 'このままにする'],
  },
  answered: {
    done: '完了として記録しました。',
    left: 'そのままにします。',
    called: (call) => `実行しました：${call}`,
    correction: '本人が確認した訂正',
  },
  agent: {
    undone: (report) =>
      `ユーザーに代わって、Jarvis が巻き戻し（またはその取り消し）を実行済みです。重ねて戻したり、頼まれていないのに作業をやり直したりしないでください。ファイルは最後に見た内容と異なる場合があります。結果：\n${report}`,
    nothing:
      'Jarvis は戻す対象となる最近の変更を見つけられず、何も変更していません。もっと前の作業のことなら、どれかを尋ねてください。',
    handover: (tool, input) =>
      `リカバリを完了するため、ツール ${tool} を次の入力そのままで1回だけ呼び出してください。Jarvis はこの呼び出しを通し、結果を記録します：\n${input}`,
    how: (agent) =>
      `ユーザーが以前の作業の取り消しを求めている場合は、手作業で戻さないでください。\`jarvis undo --agent ${agent} --dry-run\` で直前のターンを戻す内容を確認でき、\`--dry-run\` を外すと実行します（シェルでの変更、コミット、外部呼び出しも対象）。1つの操作だけなら \`jarvis log\` の id を指定します。`,
  },
};

export const recoveryMessages: Messages<typeof en> = { en, ja };
