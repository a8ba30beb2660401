import type { Messages } from '../language.js';

const en = {
  badSettings: (detail: string) => `Temporal's client settings cannot be read (${detail}).`,
  settingsHint: 'Check the TEMPORAL_* variables and the profile in temporal.toml.',
  unreachableHint:
    'Check that it runs, and the TEMPORAL_* variables for TLS and the key. Without TEMPORAL_ADDRESS and TEMPORAL_PROFILE, Jarvis uses its own server.',
  refused: (namespace: string, detail: string) => `Temporal refused access to the namespace ${namespace} (${detail}).`,
  refusedHint: 'Check TEMPORAL_NAMESPACE, and that TEMPORAL_API_KEY or the client certificate is allowed to use it.',
  noNamespace: (namespace: string, detail: string) =>
    `Temporal has no namespace ${namespace}, and Jarvis could not make it (${detail}).`,
  run: (command: string) => `Run: ${command}`,
  noAttributes: (detail: string, names: string, namespace: string) =>
    `Going on without search attributes (${detail}). To filter by them, add the Keyword attributes ${names} to the namespace ${namespace}, and set JARVIS_SEARCH_ATTRIBUTES=1.`,
};

const ja: typeof en = {
  badSettings: (detail) => `Temporal のクライアント設定を読み込めません（${detail}）。`,
  settingsHint: '環境変数 TEMPORAL_* と temporal.toml のプロファイルを確認してください。',
  unreachableHint:
    'サーバーが動いているか、TLS とキーの環境変数 TEMPORAL_* が正しいかを確認してください。TEMPORAL_ADDRESS と TEMPORAL_PROFILE を外すと、内蔵のサーバーを使います。',
  refused: (namespace, detail) => `Temporal が名前空間 ${namespace} へのアクセスを拒否しました（${detail}）。`,
  refusedHint: 'TEMPORAL_NAMESPACE と、TEMPORAL_API_KEY またはクライアント証明書の権限を確認してください。',
  noNamespace: (namespace, detail) => `Temporal に名前空間 ${namespace} がなく、作成もできませんでした（${detail}）。`,
  run: (command) => `次を実行してください: ${command}`,
  noAttributes: (detail, names, namespace) =>
    `検索属性なしで続けます（${detail}）。絞り込みに使うには、名前空間 ${namespace} に Keyword 型の属性 ${names} を追加し、JARVIS_SEARCH_ATTRIBUTES=1 を設定してください。`,
};

export const outsideServerMessages: Messages<typeof en> = { en, ja };
