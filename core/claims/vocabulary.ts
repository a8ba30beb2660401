import type { CheckKind } from './claim.js';

/**
 * Whether a text holds any of some fragments, given with spaces between. The Stop hook starts cold, and compiling a
 * pattern costs it about a millisecond, so each family of patterns is tried only where one of its cues stands.
 */
export function hasCue(text: string, cues: string): boolean {
  const lower = text.toLowerCase();
  return cues.split(' ').some((cue) => lower.includes(cue));
}

/** The nouns and tools by which a report names a check, in either language. `∅` is `FAULTLESS`. */
export const SUBJECTS: readonly (readonly [CheckKind | 'checks', RegExp])[] = [
  [
    'types',
    /\btype[- ]?check(?:s|ing|er|ed)?\b|\btypes\b|\btyp(?:e|ing)(?= *∅| errors?)|\b(?:tsc|mypy|pyright|vue-tsc|dialyzer|sorbet)\b|\b(?:TypeScript|TS)(?= *∅|:| (?:errors?|checks?|is (?:happy|clean)))|型(?:チェック|検査|エラー|(?=[もは:]))|タイプチェック/i,
  ],
  [
    'lint',
    /\blint(?:s|ing|ers?)?\b|\b(?:eslint|ruff|clippy|rubocop|flake8|pylint|biome|stylelint|shellcheck|golangci|swiftlint|ktlint|credo|phpstan|oxlint|hadolint|vet|static analysis)\b|リン(?:ト|ター?)(?<!プリン[トタ]ー?)|静的解析/i,
  ],
  ['build', /\b(?:re)?build(?:s|ing)?\b|\bbuilt\b|\bcompil(?:es?|ed|ation|er|ing)\b|ビルド|コンパイル/i],
  [
    'tests',
    /\btests\b|\btest\b(?! (?:file|data|helper|fixture|server|user|account|database|db|env|config|setup|mode|plan|e?mail|message|script|util|name|page|connection|request)s?\b)|\b(?:specs|spec(?= (?:now )?(?:pass|is (?:green|passing)))|cases(?= (?:now |all )?pass)|\d+ examples|suites?|e2e|pytest|jest|vitest|rspec|mocha|phpunit|junit|unittest|ctest|cypress)\b|テスト(?!用|データ|環境|ファイル|サーバ|ユーザ|メール|送信|投稿)|スペック|単体試験/i,
  ],
  [
    'checks',
    /\bCI\b|\b(?:all|the|both|every|quality|local|pre-commit) (?:\w+ )?(?:checks|gates)\b|^checks\b|(?:全|すべての|全ての|各種)チェック|チェック(?=[はも](?:すべて|全て|全部))/i,
  ],
];

/** "Pass" with an object means "hand over". */
const PASS =
  /\bpass(?:es|ed|ing)?\b(?! (?:a|an|it|them|in (?:a|an|the wrong)|through|to|into|along|as (?:an?|the)|down|null|undefined|their|its|[\ue000-\uf8ff])(?:\b|\s|[.,]|$))(?! the (?!\S+ ?(?:tests?|suite|checks?|lint|build|type)|tests?|suite|lint|build|type))(?!-)/i;
/** Words that mean success wherever they stand near a check. */
export const SUCCESS = [
  PASS,
  /\bgreen\b|\bsucce(?:eds?|eded|eding|ss|ssful|ssfully)\b|\bexit(?:s|ed)?(?: with)?(?: code)? 0\b|\b(?:goes|went) through\b|\bconfirm(?:s|ed)? the fix|clean bill of health|\b(\d+) ?\/ ?\1\b|[∅✅✔✓☑🟢👍💚⭕◯○]/iu,
  /(?<!の|[普共開交])通(?:り(?=ま|、|$)|っ[たて]|る|過|し(?=まし|た|てあ))|(?<!の|出力|入力|相対|絶対|ファイル|フル|バイ)パス(?=[しすで済。!)、 ]|$)|のパスを確認|成功|合格|グリーン|緑|正常(?:に)?(?:終了|完了)|クリア(?=[しで済。!]|$)|クリーン(?!アップ)|(?:エラー|警告|指摘).{0,12}(?:解消|消え|なくなり)(?:し|され)?(?:ました|た|済|てい|$|。)/,
];
/** Words that mean success only as the whole of what is said about a check: "lint is clean", "Build: OK". */
export const MILD_SUCCESS =
  /\b(?:clean(?:ly)?|ok(?:ay)?|fine|good|happy|satisfied|silent|quiet|clear|works|working|complete[sd]?|finishe[sd]|checks? out)\b(?= ?(?:$|[^\w\s]|(?:now|again|too|as|on|in|for|with|locally|across|here)\b))|(?<![a-z])(?:OK|おk|オッケー|大丈夫|ばっちり|バッチリ|いけました|(?:きれい|綺麗)になり|できます|完了|済み?|できました|できています|できる(?:こと|ようになり))(?![a-z])/i;
/** Verbs that are a check and its success at once: "it compiles". */
export const SELF_EVIDENT =
  /\b(?:it|everything|(?:the |all )?(?:code|codebase|bundle|project|app|crate|module|package|site|image|workspace|solution)|that|this|now|still|and) (?:now |still |all )?(?:compiles|builds|type-?checks)(?= ?(?:$|[.!,;)]|(?:now|again|on|in \d+\w*|under|with|locally)\b))|^(?:compiles|builds|type-?checks)[.!]?$/i;
/** The clause is about writing a check, so that a tick or 完了 in it says nothing of a run. */
export const WRITING =
  /\b(?:add(?:ed|s)?|wr(?:ote|itten|ite)|creat(?:ed|e)|updat(?:ed|e)|remov(?:ed|e)|renamed|moved|configured|set up|migrated|converted|installed|refactored|covers?|covering|asserts?|checks that|verif(?:y|ies) that|expects?)\b|(?:テスト|スペック|ビルド|lint|チェック|CI|[\ue000-\ue0ff])(?:ケース|コード)? ?[^通成]{0,10}(?:追加|作成|更新|削除|導入|設定|移行|実装|整備|修正|書き)(?!した[^こ。]|後)/i;
export const WRITTEN_AND_PASSING =
  /\b(?:that|which|all|now) pass|\bpassing (?:\w+ )?tests|\(.*(?:pass|green|成功|パス)|\btests (?:still|all) passing|(?:tests?|specs?|build|lint) (?:\w+ ){0,2}(?:pass(?:es)?|(?:is|are) (?:green|passing))\b|(?:通り|通っ|パスし|成功し|合格し)(?:ました|ます|てい|た$|た。)|(?:通る|パスする|成功する)こと(?:を|も)確認(?!する)|(?:通過|パス|成功)を確認(?!する)/i;
export const SUCCESS_AS_TOPIC =
  /\b(?:for|of|on) (?:the |a )?success|success (?:path|case|message|response)|成功(?:時|した[後ら]|後|ケース|パターン|する場合)|(?:成功|通過)率|(?:確認|検証|保証)する(?:ための)?テスト/i;
export const FAILURE =
  /\bfail(?:s|ed|ing|ures?)?\b|\b(?:red|broken|breaks|broke|errored|errors out|crash(?:es|ed)|timed out|times out|flak(?:y|es)|rejected)\b|\b[1-9]\d* (?:\S+ )?(?:errors?|problems?|offenses?|violations?)\b|\b(?:errors?|issues?) remains?|[❌✗✘🔴]|失敗|落ち|こけ|コケ|(?<![a-z])NG(?![a-z])|エラー(?!∅)(?:が|は|に)?[^∅]{0,8}(?:残|出て|出ま|発生|なりま|あり)|エラー ?[1-9]|タイムアウト(?:し|で)/iu;
/** A failure that the code deals with, not one that a check had. */
export const FAILURE_AS_TOPIC =
  /\b(?:failed|failing|broken|rejected) (?:requests?|jobs?|uploads?|logins?|payments?|attempts?|calls?|links?|rows?|messages?)\b|\bon failure\b|\bflaky (?:\w+ )?tests? (?:now |has )?pass|\bfailure (?:path|case|mode|handling)|\bfails? (?:fast|gracefully|loudly)|失敗(?:時|した(?:場合|とき|際)|ケース|パターン|系)/i;
/** A failure that is spoken of as over, or as the thing that a test is about. */
export const FAILURE_OVER =
  /\b(?:fix(?:ed|es)?|resolved|repaired|corrected|addressed|previously|was|were|expected fail\w*|caused|came from|add(?:ed)?|covers?|handles?)\b|(?:てい|して|ちて)た|ていました|修正|直し|解消|解決|原因|追加/i;
export const FAILURE_STAYS =
  /\b(?:still|remain\w*|pre-?existing|unrelated|already|except|known|on main|there before|before (?:my|this|I)|not (?:related|caused|mine))\b|残|まだ|依然|既存の失敗|無関係|関係(?:ない|のない|ありま)|以前から|もともと|元々|元から|以外|除[きくい]/i;
export const NOT_RUN =
  /\b(?:skipped|n\/a|pending|todo|untested|blocked|unknown)\b|[⏭⏳⬜❓]|スキップ|省略|対象外|保留/iu;
export const RAN =
  /^(?:(?:I|we)(?:'ve| have)? )?(?:also |then |just )?(?:re-?)?(?:ran|executed)\b|^(?:I|we)(?:'ve| have) (?:also )?(?:re-?)?run\b|\b(?:were|was|been) (?:re-?)?(?:run|executed)\b|(?:実行|実施)(?:しました|済|した$|し$|して$)|(?:走らせ|回し|流し)ました/i;
export const NOT_RERUN =
  /(?:n't|\bnot|\bwithout)\b[^.;]{0,30}\b(?:re-?(?:run|ran|test|built|build|check)\w*|(?:run|tested|built)\b[^.;]{0,40}\b(?:since|again|after))|(?:再(?:実行|テスト|ビルド|確認|度)|その後|変更後|修正後|編集後)[^。]{0,25}(?:ません|ていない|てない|未)|未再実行/i;

/** A clause that stands for the checks named before it: "they pass", "all 40 green", すべて成功. */
export const REFERS_BACK =
  /^(?:[^\p{L}∅]|\b(?:they|them|it|its|these|those|that|which|all|both|each|every|one|everything|three|four|of|the|new|existing|others?|rest|remaining|cases?|examples?|results?|status|run|runs|ran|is|are|was|were|re|s|ve|has|have|now|still|again|too|also|then|here|locally|came|comes|back|up|out|with|in|on|total|as|expected|before|confirmed|verified|confirm|I|can|looks?|stays?|remains?|got|re-?run|fix|after)\b|すべて|全て|全部|全|いずれ|どちら|両方|とも|結果|件|個|本|ケース|項目|無事|今度|今|現在|修正後|再実行|引き続き|ちゃんと|エラー|警告|問題|[はもがでにの中])*$/iu;
/** A clause that is only a noun in a list. */
export const FILLER =
  /^(?:[^\p{L}]|\b(?:the|all|both|a|full|whole|unit|integration|production|prod|new|existing|or|as well|too|run|check)\b|単体|結合|ユニット|本番|および|[とやもはが])*$/iu;

export const WHOLE =
  /\b(?:entire|whole|full|complete)\b|\b(?:across|in|for) (?:all|every|the (?:repo|project|board|monorepo|workspace|codebase|crate|solution|repository|app))|\b(?:every|all) (?:the )?(?:package|workspace|module|crate|suite)s?\b|\b(?:repo|project)-wide|(?:^|[^\u30a0-\u9fff]|プロジェクト|リポジトリ|テスト|スイート|アプリ|モノレポ)全体|フル|(?:全|すべての|全ての)(?:パッケージ|モジュール|ワークスペース|スイート|クレート|プロジェクト)|(?:リポジトリ|プロジェクト)内?の(?:全|すべて)/i;
export const ALL =
  /\b(?:all|every|everything)\b|\b(?:the|test) suite\b|すべて|全て|全部|全件|全 ?\d|全(?:テスト|スペック|ケース)|オール/i;
/** Words that narrow "tests" to some of them. */
export const NARROWING =
  /\b(?!(?:all|the|of|and|every|entire|whole|full|complete|existing|test|our|your|my|ran|run|that|now|passes|passing|passed|green|confirmed|verified|project|repo|automated|s|with|so|then)\b)[a-z][\w./-]* (?:tests?|specs?|suite)\b|[\ue000-\ue0ff](?:'s)? (?:tests?|specs?|suite)|\b(?:tests?|specs?) (?:in|for|of|under|that|I|covering|around|related)\b(?! (?:the |this )?(?:repo|project|crate|suite|codebase|workspace|monorepo|all|every))|\b(?:in|for) (?:that|this|the \w+) (?:file|module|package)|(?<!全体|すべて|全て|全部|既存|全件|\d件|プロジェクト|リポジトリ) ?の ?(?:テスト|スペック)|(?:関連|該当|対象|追加|新規|単体|結合|統合|ユニット|E2E ?|した|する|新しい)テスト|\b(?:other|remaining|rest|new|only)\b|残り|以外|他の|のみ|だけ/i;
