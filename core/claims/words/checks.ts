// How a report names a check, and refers to one again.
import { type Phrases, phrases } from '../../prose/phrases.js';
import type { CheckKind } from '../claim.js';

/** The nouns and tools by which a report names a check, in either language. `∅` is `FAULTLESS`. */
export const SUBJECTS: readonly (readonly [CheckKind | 'checks', Phrases])[] = [
  [
    'types',
    phrases`type[- ]?check(?:s|ing|er|ed)?, types, \btyp(?:e|ing)(?= *∅), typ(?:e|ing)(?= errors?), vue-tsc, tsc, mypy
      pyright, dialyzer, sorbet, svelte-check, \b(?:TypeScript|TS)(?= *∅)
      TypeScript(?=:| (?:errors?|checks?|is (?:happy|clean))), TS(?=:| errors?)
      (?:TypeScript|TS)(?= ?の?エラー)
      型(?:チェック|検査|エラー|(?=[もは:](?!.*で(?:大丈夫|問題|OK)))|の(?=エラー|チェック)), タイプチェック`,
  ],
  [
    'lint',
    phrases`golangci(?:-lint)?, lint(?:s|ing|ers?)?, eslint, ruff, clippy, rubocop, flake8, pylint, biome, stylelint
      shellcheck, swiftlint, ktlint, detekt, credo, phpstan, phpcs, psalm, oxlint, hadolint, yamllint, markdownlint
      actionlint, tflint, textlint, checkstyle, staticcheck, vet, static analysis, analyzer
      リン(?:ト|ター?)(?<!プリン[トタ]ー?), 静的(?:解析|チェック)`,
  ],
  [
    'build',
    phrases`(?:re)?build(?:s|ing)?, (?:re)?built, compil(?:es?|ed|ation|er(?!'s)|ing), assembles, linker
      ビルド, コンパイル`,
  ],
  [
    'tests',
    phrases`tests, specs, (?<=every |each )spec, suites?, e2e, \d+ examples, \d+ scenarios, eunit
      cases(?= (?:now |all |still )?pass), assertions(?= (?:now |all )?pass)
      test(?! (?:file|data|work|code|migration|refactor|helper|fixture|server|user|account|database|db|env|config|setup|mode|plan|e?mail|message|script|util|name|page|connection|request)s?\b)
      spec(?= (?:now |still )?(?:pass|(?:is|has turned|turned|went) (?:now )?(?:green|passing))), doctests?, pytest
      jest, vitest, rspec, mocha, phpunit, junit, xunit, unittest, minitest, exunit, ctest, cypress, testthat, nextest
      playwright(?= run| is| pass|:)
      \bspec(?= ?[はもがをに]), テスト(?!用|コード(?![もが])|データ|環境|ファイル|サーバ|ユーザ|メール|送信|投稿)
      スペック, スイート, (?:単体|結合|回帰)試験`,
  ],
  [
    'checks',
    phrases`CI, pipeline(?= (?:is green|pass|succe)), all (?:the )?jobs(?= passed| are green)
      (?:all|the|both|every|quality|local|pre-commit) (?:\w+ )?checks, (?:all|the|quality) (?:\w+ )?gates, ^checks
      パイプライン(?=[はも](?:全|すべて|成功|グリーン|緑|通)), (?:全|すべての|全ての|各種)チェック
      チェック(?=[はも](?:すべて|全て|全部))`,
  ],
];

/** Where a check's name is part of something else: "the build script", "built a parser", "lint rules". */
export const NOT_THE_CHECK: Partial<Record<CheckKind | 'checks', Phrases>> = {
  build: phrases`build (?:test|script|config|step|folder|dir|cache|tool)\w*, built-in\w*
    (?:built|builds?|building|compiled?s?) (?:an?|on(?! (?:Linux|macOS|Windows|both|all))|upon|from(?! scratch)|into)
    ビルド(?:設定|スクリプト|手順|時間)`,
  lint: phrases`lint(?:er)?(?:'s)? (?:tests?|rules?|config), lint ?(?:設定|ルール)`,
  types: phrases`types? (?:tests?|rules?|config)`,
};
/** A command written without backticks. */
export const BARE_COMMAND = phrases`(?:npm|pnpm|yarn|bun) (?:run )?(?:test|build|lint|typecheck|check)[\w:-]*
  (?:go|cargo|make|mix|dotnet|mvn|gradle) (?:test|build|check|verify)`;
/** The words of a clause that stands for the checks named before it: "they pass", "all 40 green", すべて成功. */
export const REFERS_BACK = phrases`they, them, it, its, these, those, that, which, all, both, each, every, everything
  of, the, new, one, ones, two, three, four, five, six, seven, eight, nine, ten, eleven, twelve, existing, others?
  rest, remaining, cases?, examples?, results?, status, full, re-?run, run, runs, ran, is, are, was, were, re, s, ve
  has, have, now, still, again, too, also, then, here, locally, came, comes, back, up, out, with, in, on, total, as
  expected, before, confirmed, verified, confirm, I, can, looks?, stays?, remains?, got, fix, after, continues?, do
  does, to, whole, lot, thing, final, this, time, second, \d+(?:ms|s)
  すべて, 全て, 全部, 全, いずれ, どちら, 両方, とも, 再実行, 実行(?:した(?:ところ|ら)|して)?, 結果, 件, 個, 本
  ケース, 項目, 無事, 今度, 今回, 今, 現在, 修正(?:後|により), これで, こちら, 引き続き, ちゃんと, エラー, 警告, 問題
  既存, 新規, 追加分, 合計, 計, 含め, ローカル, 手元, [はもがでにの中]`;
/** The words, besides a check's name, of a clause that is only a noun in a list. */
export const FILLER = phrases`the, all, both, a, full, whole, unit, integration, production, prod, new, existing, or
  as well, too, run, check
  単体, 結合, ユニット, 本番, および, [とやもはが]`;
export const RAN = phrases`^(?:(?:I|we)(?:'ve| have)? )?(?:also |then |just )?(?:re-?)?ran
  ^(?:(?:I|we)(?:'ve| have)? )?executed, ^(?:I|we)(?:'ve| have) (?:also )?(?:re-?)?run, (?:were|was|been) (?:re-?)?run
  (?:were|was|been) executed
  実行(?:しました|済|した$|し$|して$), 実施(?:しました|済|した$|し$|して$)
  (?:走らせ|回し|流し|かけ)(?:ました|て?$|直し$)`;
