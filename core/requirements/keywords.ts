/** Words that say nothing about what a request is about. */
const COMMON = new Set(
  `the and for with that this these those them they its our your you all any also then please into from about too again still
  was were are has have had not did didn don does can could should would will just some make sure new one way thing things like
  add fix update write create run change remove delete use get put set do done part
  追加 修正 更新 作成 実行 変更 削除 対応 確認 実装 全部 今回 前回 以下 部分 作業`.split(/\s+/),
);
const WORD = /[a-z][a-z0-9_]+(?:[./-][a-z0-9_]+)*|[ァ-ヶー]{2,}|[一-龠]{2,}/g;

/** The words of a text that carry its subject, in order, in lower case. Japanese is cut where its script changes. */
export function keywords(text: string): string[] {
  const words = text.normalize('NFKC').toLowerCase().match(WORD) ?? [];
  const trimmed = words.map((word) =>
    word.replace(/(?<=[一-龠]{2})(?:追加|修正|更新|作成|実行|変更|削除|対応|確認)$/, ''),
  );
  return [...new Set(trimmed.filter((word) => !COMMON.has(word) && !/^(?!ci|pr|ui|db)[a-z]{2}$/.test(word)))];
}

/** Whether a text, in lower case, holds a keyword in any inflection. */
export function mentions(text: string, keyword: string): boolean {
  return text.includes(keyword.replace(/(?<=[a-z]{3})(?:ing|ed|es|s|e|y|ies)$/, ''));
}
