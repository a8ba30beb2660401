import type { Messages } from '../language.js';

const en = {
  /** Why a path, a commit or a whole window was left alone, by the code in `reasons`. */
  reasons: {
    'edited-since': 'changed again later, in a way that cannot be merged',
    'changed-since-preview': 'changed after the preview',
    ambiguous: "may be someone else's change; confirm to undo it",
    blocked: 'a link or a file stands where its folder was',
    'write-failed': 'could not be written',
    'hard-link': 'restored, but its other hard-linked names keep the change',
    checkout: 'brought by a git pull, merge, rebase or switch',
    'too-large': 'too large to save',
    'over-cap': 'beyond the limit on what is saved at once',
    ignored: 'a folder that is not watched',
    placeholder: 'in the cloud, and not downloaded',
    unreadable: 'could not be read',
    'home-folder': 'shell changes are not watched in a home folder or above it',
    'too-many-files': 'the project has too many files to watch',
    'capture-failed': 'the snapshot failed',
    'revert-conflict': 'later commits or staged changes touch the same lines',
    'other-branch': 'the commit is not on the current branch',
    'git-busy': 'a merge, rebase or cherry-pick is in progress',
    'git-failed': 'git could not write the revert: the repository may be locked, or its disk full',
  },
  insideWindow: "An edit that you made while one of the agent's calls was running looks like the agent's.",
};

const ja: typeof en = {
  reasons: {
    'edited-since': 'その後に変更されており、マージできません',
    'changed-since-preview': 'プレビューの後に変更されました',
    ambiguous: '他の人の変更かもしれません。戻すには確認が必要です',
    blocked: 'フォルダがあった場所にリンクかファイルがあります',
    'write-failed': '書き込めませんでした',
    'hard-link': '戻しましたが、ハードリンクされた別名には変更が残っています',
    checkout: 'git の pull・merge・rebase・ブランチ切り替えによる変更です',
    'too-large': '大きすぎるため保存していません',
    'over-cap': '一度に保存できる上限を超えています',
    ignored: '監視対象外のフォルダです',
    placeholder: 'クラウド上にあり、ダウンロードされていません',
    unreadable: '読み取れませんでした',
    'home-folder': 'ホームフォルダとその上位では、シェルによる変更を監視しません',
    'too-many-files': 'ファイルが多すぎるため監視できません',
    'capture-failed': 'スナップショットに失敗しました',
    'revert-conflict': '後のコミットかステージ済みの変更と競合します',
    'other-branch': 'このコミットは現在のブランチにありません',
    'git-busy': 'merge・rebase・cherry-pick の途中です',
    'git-failed': 'git が revert を書き込めませんでした。リポジトリのロックか、ディスクの空きを確認してください',
  },
  insideWindow: 'エージェントの操作中にあなたが行った編集は、エージェントの変更と区別できません。',
};

export const restoreMessages: Messages<typeof en> = { en, ja };

export type Reason = keyof typeof en.reasons;
