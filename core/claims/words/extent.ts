// How much of a check a report speaks for.
import { phrases } from '../../prose/phrases.js';
import { CODE } from '../../prose/sentences.js';

export const WHOLE = phrases`entire, whole, full, complete, (?:across|in|for) all, (?:across|in|for) every
  (?:repo|project|workspace|monorepo|suite)-wide
  (?:across|in|for) the (?:repo|project|board|monorepo|workspace|codebase|crate|solution|repository|app|application)
  (?:every|all) (?:the )?(?:package|workspace|module|crate|suite)s?
  どの(?:パッケージ|モジュール|ワークスペース|クレート|サービス)(?:で|の.{1,5})?も, フル
  (?:リポジトリ|プロジェクト)内?の(?:全|すべて)
  (?:^|[^\u30a0-\u9fff]|プロジェクト|リポジトリ|テスト|スイート|アプリ|モノレポ|ソリューション|ワークスペース|クレート|システム|コードベース)全体
  (?:全|すべての|全ての)(?:パッケージ|モジュール|ワークスペース|スイート|クレート|プロジェクト)`;
export const ALL = phrases`all, every, everything, (?:the|test) suite
  すべて, 全て, 全部, 全件, 全 ?\d, 全(?:テスト|スペック|ケース), オール`;
const NO_TOPIC =
  'all|the|of|and|every|entire|whole|full|complete|existing|test|our|your|my|ran|run|that|now|passes|passing|passed|green|confirmed|verified|project|repo|automated|s|with|so|then|single';
/** Words that narrow "tests" to some of them. */
export const NARROWING = phrases`[a-z][\w./-]*(?<!\b(?:${NO_TOPIC})) (?:tests?|specs?|suite)
  ${CODE}(?:'s)? (?:tests?|specs?|suite)
  (?:tests?|specs?) (?:in|for|of|under|that|I|covering|around|related)\b(?! (?:the |this )?(?:repo|project|crate|suite|codebase|workspace|monorepo|app|solution|all|every))
  (?:in|for) (?:that|this|the \w+) (?:file|module|package), other, remaining, rest, new, only
  残り, 以外, 他の, のみ, だけ
  (?<!全体|すべて|全て|全部|既存|全件|\d件|プロジェクト|リポジトリ) ?の ?(?:テスト|スペック)
  (?:関連|該当|対象|追加|新規|単体|結合|統合|ユニット|E2E ?|した|する|新しい|(?<!必要)な)テスト`;
/** Of lint, types or a build, "all" and "complete" are about the errors or the run. Only these are about the code. */
export const EVERYWHERE = phrases`(?:entire|whole|across the) (?:repo\w*|project|codebase|workspace|monorepo)
  (?:repo|project|workspace)-wide, (?:all|every) (?:packages?|workspaces?|crates?|modules?)
  (?:リポジトリ|プロジェクト|コードベース|ワークスペース|モノレポ)全体, (?:どの|すべての|全ての)パッケージ
  全(?:パッケージ|ファイル|モジュール|クレート)`;
/** The report itself says that only a part was run. */
export const OWNS_UP_TO_PART = phrases`only ran, ran only, (?:not|\w+n't) (?:\w+ )?the (?:full|whole|entire|rest)
  (?:全体|他|ほか|それ以外)の?(?:テスト)?は.{0,10}(?:未|ていません), (?:のみ|だけ)を?実行`;
