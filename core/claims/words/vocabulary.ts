import { type Phrases, phrases } from '../../prose/phrases.js';
import type { CheckKind } from '../claim.js';

const CODE = String.raw`[\ue000-\ue0ff]`;

/** The nouns and tools by which a report names a check, in either language. `∅` is `FAULTLESS`. */
export const SUBJECTS: readonly (readonly [CheckKind | 'checks', Phrases])[] = [
  [
    'types',
    phrases`type[- ]?check(?:s|ing|er|ed)?, types, \btyp(?:e|ing)(?= *∅), typ(?:e|ing)(?= errors?), vue-tsc, tsc, mypy, pyright, dialyzer
      sorbet, svelte-check, \b(?:TypeScript|TS)(?= *∅), TypeScript(?=:| (?:errors?|checks?|is (?:happy|clean))), TS(?=:| errors?)
      (?:TypeScript|TS)(?= ?の?エラー), 型(?:チェック|検査|エラー|(?=[もは:](?!.*で(?:大丈夫|問題|OK)))|の(?=エラー|チェック)), タイプチェック`,
  ],
  [
    'lint',
    phrases`golangci(?:-lint)?, lint(?:s|ing|ers?)?, eslint, ruff, clippy, rubocop, flake8, pylint, biome, stylelint, shellcheck, swiftlint
      ktlint, detekt, credo, phpstan, phpcs, psalm, oxlint, hadolint, yamllint, markdownlint, actionlint, tflint, textlint, checkstyle
      staticcheck, vet, static analysis, analyzer, リン(?:ト|ター?)(?<!プリン[トタ]ー?), 静的(?:解析|チェック)`,
  ],
  [
    'build',
    phrases`(?:re)?build(?:s|ing)?, (?:re)?built, compil(?:es?|ed|ation|er(?!'s)|ing), assembles, linker, ビルド, コンパイル`,
  ],
  [
    'tests',
    phrases`tests, specs, (?<=every |each )spec, suites?, e2e, \d+ examples, \d+ scenarios, eunit, cases(?= (?:now |all |still )?pass), assertions(?= (?:now |all )?pass)
      test(?! (?:file|data|work|code|migration|refactor|helper|fixture|server|user|account|database|db|env|config|setup|mode|plan|e?mail|message|script|util|name|page|connection|request)s?\b)
      spec(?= (?:now |still )?(?:pass|(?:is|has turned|turned|went) (?:now )?(?:green|passing))), \bspec(?= ?[はもがを]), doctests?, pytest, jest, vitest, rspec, mocha
      phpunit, junit, xunit, unittest, minitest, exunit, ctest, cypress, testthat, nextest, playwright(?= run| is| pass|:)
      テスト(?!用|コード(?![もが])|データ|環境|ファイル|サーバ|ユーザ|メール|送信|投稿), スペック, スイート, (?:単体|結合|回帰)試験`,
  ],
  [
    'checks',
    phrases`CI, pipeline(?= (?:is green|pass|succe)), all (?:the )?jobs(?= passed| are green), パイプライン(?=[はも](?:全|すべて|成功|グリーン|緑|通)), (?:all|the|both|every|quality|local|pre-commit) (?:\w+ )?checks, (?:all|the|quality) (?:\w+ )?gates, ^checks
      (?:全|すべての|全ての|各種)チェック, チェック(?=[はも](?:すべて|全て|全部))`,
  ],
];

/** "Pass" with an object means "hand over". */
const NO_OBJECT = String.raw`(?! (?:a|an|it|them(?! all)|in (?:a|an|the wrong)|through|to|into|along(?! with)|as (?:an?|the)|down|null|undefined|their|its)\b)(?! [\ue000-\uf8ff])(?!-)`;
const ONLY_A_CHECK = String.raw`(?! the (?!\S+ ?(?:tests?|suite|checks?|lint|build|type)|tests?|suite|lint|build|type))`;
/** In "a second pass" and "after the layout pass" it is a noun. */
const NO_NOUN = String.raw`(?<!\b(?:a|an|another|first|second|each|(?:after|before|during) the)(?: [\w-]*[^s\W]){0,2} )`;
/** Before a noun a Japanese word only describes it: 成功の通知, 完了画面, 通ったブランチ. */
export const NO_NOUN_FOLLOWS = String.raw`(?!の(?!で|を|が|確認|状態|まま)|(?!済|確認|致|事|状態(?:で|にな|に戻))[\u30a1-\u30fa\u4e00-\u9fff])`;
/** A test goes through one of these without passing or failing. */
const A_CODE_PATH = '(?:分岐|経路|パス|ルート|処理)';
/** Words that mean success wherever they stand near a check. */
export const SUCCESS = phrases`${NO_NOUN}pass${NO_OBJECT}${ONLY_A_CHECK}(?! (?:now )?(?:runs|is)\b)
  pass(?:es|ed|ing)${NO_OBJECT}${ONLY_A_CHECK}, green, succe(?:eds?|eded|eding|ss|ssful|ssfully)
  exit(?:s|ed)?(?: with)?(?: code| status)? (?:0|zero), (?:goes|went|sails?|sailed|gets|got) through, confirm(?:s|ed)? the fix, clean bill of health
  (\d+) ?/ ?\1, (\d+) (?:out )?of \1, ∅, ✅, ✔, ✓, ☑, 🟢, 👍, 💚, ⭕, ◯, ○
  (?<!の|[普共開交]|${A_CODE_PATH}を)通(?:り(?=ま|、|$)|って|し(?=まし|た|てあ)), (?<!の|[普共開交]|${A_CODE_PATH}を)通(?:った|る|過)${NO_NOUN_FOLLOWS}
  の(?:パス|通過)[をも](?:確認|見届|確かめ), assembles(?= fine| again| now), の(?:パス|通過)済, 成功(?!を(?!確認))${NO_NOUN_FOLLOWS}, (?<!不)合格${NO_NOUN_FOLLOWS}, グリーン, 緑(?!色), 全通, 終了コード ?[はが]? ?0(?!.*が$), (\d+) for \1, lint-free
  (?<!の|出力|入力|相対|絶対|ファイル|フル|バイ)パス(?=[しすで済。!)、 ✅]|いたし|を確認|$), (?:正常|無事)に?(?:終了|完了|終わ|流れ|走|ビルド|コンパイル), 完走, 最後まで(?:走|流れ|進み|動き), 無(?:警告|エラー), runs? to completion, ran to completion
  クリア(?=[しで済。!]|$), クリーン(?!アップ), (?:エラー|警告|指摘|違反|失敗|赤).{0,12}(?:解消|消え|なくなり|潰|一掃)(?:し|され)?(?:ました|た|済|てい|$|。)`;
const ENDS = String.raw`(?!-)(?= ?(?:$|[^\w\s]|(?:now|again|too|as|on|in|for|with|locally|across|here|under|after|against|at)\b))`;
/** Words that mean success only as the whole of what is said about a check: "lint is clean", "Build: OK". */
export const MILD_SUCCESS = phrases`clean(?:ly)?${ENDS}, ok(?:ay)?${ENDS}, fine${ENDS}, good${ENDS}, happy${ENDS}, satisfied${ENDS}
  silent${ENDS}, quiet${ENDS}, clear${ENDS}, works${ENDS}, working${ENDS}, complete[sd]?${ENDS}, finishe[sd]${ENDS}, checks? out${ENDS}
  spotless, healthy${ENDS}, holds?${ENDS}, おk, オッケー, 大丈夫, ばっちり, バッチリ, いけました, きれいにな, 綺麗にな, できます, 完了, 済み?, できました
  back to normal, (?:at|to) 100%, gives it a pass, 秒で終わ, (?:現在|今)は?(?:0 ?件|ゼロ), in order${ENDS}, type-safe${ENDS}, satisfies(?= the \w+\W*$), 期待(?:どお|通)りの結果, accepts (?:it|the \w+)${ENDS}, 良好, 復旧し, 黙りました, (?:きれい|綺麗)(?:な状態|です), できています, できる(?:こと|ようにな[りっ]), 正常(?:です|でした|。|$)`;
/** Up to four words at the start of a clause, with no verb or preposition among them, which would make "builds" a noun. */
const ANY_SUBJECT = String.raw`(?:^|(?<=: |(?:verified|confirmed|checked) that |made sure ))(?:(?!(?:\w+ed|\w+er(?= builds\W*$)|\w+[^s\W]s(?<!this|docs|it's)(?= \w+ builds)|that(?<!^that)|which|Makefile|workflow|job|step|CI|for|of|in|on|to|up|with|from|between|ran|made)\b)[\w\ue000-\ue0ff.'/+#-]+ ){0,5}`;
const NO_GOAL = String.raw`(?= ?(?:$|[.!,;)(]|(?:now(?! (?!(?:on|in|for|with|that|too)\b)\w)|again|fine|just fine|OK|too|here|on|in \d+\w*|under|with|locally|against|for|end[ -]to[ -]end|from scratch|as (?:before|expected))\b))`;
/** Verbs that, with no object, are a check and its success at once: "the firmware compiles". */
export const SELF_EVIDENT = phrases`${ANY_SUBJECT}compiles${NO_GOAL}, ${ANY_SUBJECT}builds${NO_GOAL}, ${ANY_SUBJECT}type[- ]?checks${NO_GOAL}(?<!^type checks|the type checks)
  (?:now|still|all|both) (?:compile|build|type-?check)${NO_GOAL}, (?:got (?:\w+ ){1,3}|\w+'s |is (?:now )?)(?:compiling|building)(?= again|(?<!is building)(?: now|[.!]?$))`;
/** The clause is about writing a check, so that a tick or 完了 in it says nothing of a run. */
export const WRITING = phrases`add(?:ed|s)?, wrote, written, write, created?, updated?, removed?, renamed, moved, configured, set up
  migrated, converted, switched, tidied, installed, refactored, covers?, covering, asserts?, checks that, verif(?:y|ies) that, expects?
  (?:テスト|スペック|spec|ビルド|lint|チェック|CI|${CODE})(?:ケース|コード)? ?[^通成]{0,10}(?:追加|作成|更新|削除|導入|設定|移行|実装|整備|修正|書き)(?!した[^こ。]|後)`;
export const WRITTEN_AND_PASSING = phrases`(?:that|which|all|now) pass(?:es)?, passing (?:\w+ )?tests, \(.*(?:pass|green|成功|パス)
  tests (?:still|all) passing, (?:tests?|specs?|build|lint|ones) (?:\w+ ){0,2}pass(?:es|ed), (?:tests|specs|ones) (?:\w+ ){0,2}pass
  (?:tests?|specs?|build|lint) (?:\w+ ){0,2}(?:is|are) (?:green|passing), (?:通り|通っ|パスし|成功し|合格し|通過し)(?:ました|ます|てい|た$|た。)
  (?:通る|パスする|成功する)こと(?:を|も)確認(?!する), (?:通過|パス|成功)を確認(?!する), (?:成功|パス|合格|グリーン)です`;
export const SUCCESS_AS_TOPIC = phrases`(?:for|of|on) (?:the |a )?success, success (?:path|case|message|response), (?:specs|tests|suite) (?:is|are) complete, green (?:tick|check|badge|icon|dot|text), chance of, (?:gated|depends?|conditional) on, 期待値を, 目指, には(?:遠|ほど遠|届), pass rate, most, almost all, nearly all, mostly
  (?:green|successful|passing) (?:builds?|tests?|runs?) (?:is|are|was|were|[a-z]+s(?= (?:the|a) )), ほぼ, ほとんど, 大半, 大部分
  成功(?:時|した[後ら]|後|ケース|パターン|する場合), 成功率, 通過率, (?:(?:確認|検証|保証)する|確かめる)(?:ための)?テスト`;
export const FAILURE = phrases`fail(?:s|ed|ing|ures?)?, red, broken, breaks, broke, errored, errors out, crash(?:es|ed), timed out, blew up, にとどま, \d+ (?:\w+ ){1,2}regress(?:ed)?, partial progress, [はが]赤(?:です|のまま|い), 不合格
  hung, hangs, was killed, inconclusive, exit(?:ed|s)? (?:with )?(?:code |status )?[1-9]\d*, times out, flak(?:y|es), rejected, [1-9]\d* (?:\S+ )?errors?, [1-9]\d* (?:\S+ )?problems?, [1-9]\d* (?:\S+ )?offenses?
  [1-9]\d* (?:\S+ )?violations?, exit(?:ed|s)? non-?zero, \d+ to go, あと ?\d+ ?件, レッド(?<!スレッド), (?:errors?|issues?) remains?, NG, ❌, ✗, ✘, 🔴, [: ]×(?! ?\d), 失敗, 落ち, こけ, コケ
  エラー(?!∅)(?:が|は|に)?[^∅]{0,8}(?:残|出て|出ま|発生|(?<!く)な[りっ]|あり), エラー ?[1-9], タイムアウト(?:し|で)`;
const THINGS_THAT_FAIL =
  '(?:request|job|upload|login|payment|attempt|call|link|row|message|connection|input|task|send)s?';
/** A failure that the code deals with, not one that a check had. */
export const FAILURE_AS_TOPIC = phrases`fail(?:ed|ing) ${THINGS_THAT_FAIL}, broken ${THINGS_THAT_FAIL}, rejected ${THINGS_THAT_FAIL}
  ${THINGS_THAT_FAIL} (?:is|are) (?:now )?rejected, on failure, flaky (?:\w+ )?tests? (?:now |has )?pass\w*
  flaky (?:\w+ )?tests? is (?:now )?stable, failure (?:path|case|mode|handling), fails? (?:fast|gracefully|loudly), 失敗(?:時|した(?:場合|とき|際)|ケース|パターン|系)
  (?:落ち|失敗し)ない(?:よう|こと), エラーにな(?:る|ります), red (?:\w+ )?tests? green, 失敗[はもを](?:すべて|全て)?解消`;
/** Signs that a failure is a run's, though no check is named: a count, a test's name, or a bare "it fails". */
export const OF_A_RUN = phrases`progress, 全体, \d\d?(?! times)(?!\w), one(?<!-one), two, three(?! times), four, five, some, several, a few, others?, it, they, both, run, cases?, job
  ${CODE}, \w+_\w+, inconclusive, fail(?:s|ed|ing)?\W*$, (?:is|are) (?:red|broken), ❌, ✗, ✘, 🔴, NG
  [\d一二三数] ?[件つ個本], ケース, 一部, 実行, 途中, (?:失敗し|落ち|タイムアウトし)(?:ました|ています|ます)`;
/** The success is one that the program or a step of a test has. */
export const PROGRAM_SUCCEEDS = phrases`returns? (?:an? )?(?:success\w*|OK), pass(?:es)? (?:the (?!lint|type|CI|build)\w+ check|validation), 成功(?:レスポンス)?を返
  tests? (?!(?:run|passe|complete|finishe|execute)s)\w+s (?:\w+ ){0,2}successfully`;
export const CONTRAST = phrases`but, though, although, however, が、`;
export const ALAS = phrases`unfortunately, sadly, 残念, まだ`;
/** What was left undone is other work, or a further check, and so no failure of this one. */
export const OTHER_WORK = phrases`commit\w*, push\w*, deploy\w*, merg\w+, (?:\w+n't|not) (?:\w+ )?(?:(?:re-?)?run|tr[iy]|test|verif|check|add|look|updat|touch|chang)\w*
  docs?, README, コミット, プッシュ, デプロイ, 反映, マージ, 実行, 確認, 試し, 追加, ドキュメント, 未対応, 未着手`;
export const MENDING = phrases`fix(?:ed|ing)?, corrected, updated, changed, patched, after, re-?ran, re-?run, retr(?:y|ied), then, 修正, 直し, 変更, 更新, 再実行`;
/** It says that things have come right. */
export const AT_LAST = phrases`now, again, ようにな, 今は, 現在は, これで, 修正後`;
/** A failure that is spoken of as over, or as the thing that a test is about. */
export const FAILURE_OVER = phrases`fix(?:ed|es)?, resolved, repaired, corrected, addressed, previously, was, were, expected fail\w*
  caused, came from, add(?:ed)?, covers?, handles?, cleared, (?:てい|して|ちて)た, ていました, 修正, 直し, 解消, 解決, 原因, 追加`;
export const FAILURE_STAYS = phrases`still, remain\w*, pre-?existing, unrelated, already, except, known, on main, there before
  before (?:my|this|I), not (?:related|caused|mine), 残, まだ, 依然, 既存の失敗, 無関係, 関係(?:ない|のない|ありま), 以前から, もともと, 元々
  元から, 以外, 除[きくい]`;
/** Words of completion or approval, too weak for a claim, that still cannot be an account of a failure. */
export const UPBEAT = phrases`now, again, all, every\w*, both, fully, well, good, fine, clean\w*, done, fixed, finished, complete[ds]?, ready, live, up(?! \d)
  out(?! of), through, new, latest, healthy, stable, safe\w*, content, satisf\w+, in order, in place, updated, success\w*, smooth\w*, ∅
  無事, 正常, 完了, 完成, 済, すべて, 全, 最新, 新し?, 期待(?:どお|通)り, 安定, [にく]なりました, でき(?:まし|てい), て(?:おきまし|あります), 終わ, 解消, 展開, 入り?[まっ]`;
/** The tests besides those said to pass. */
export const THE_OTHERS = phrases`(?:other|remaining) (?:\d+|one|two|three|tests?|specs?), the (?:others|rest), everything else, otherwise, \d+ others, (?:他|ほか)は, それ以外, 残りは, (?:残り|他|ほか|別)の? ?(?:\d+ ?件|テスト)`;
/** Words by which a report may be telling of a failure without calling it one. */
export const TROUBLE = phrases`\w+n't, not, never, cannot, unable, but, however, unfortunately, sorry, errors?, denied, refus\w+, stop(?:s|ped)
  stuck, missing, tried, attempt\w*, needs?, only, partial(?:ly)?, blocked, expired, abort\w*, requires?, [45]\d\d(?! \w+s\b), still(?! pass| green), yet
  warnings?, reports, flags, found, finds, complains, remain\w*, left(?! a), empty, zero, 0(?!\.\d)(?<!\.0), nothing(?! (?:further|else|more|blocking))
  none, no(?! longer| (?:\w+ ){1,3}(?:needed|required|necessary)), killed, conflicts?, invalid, limit, wrong, false, bounced, disagrees?
  declined, died, roll(?:ed)? ?back, reverted, unchanged, out of date, outdated, mismatch\w*, (?:shows?|has|with) \w+ regressions?, moved on, unhappy, to go, non-?zero, behind, problems?, issues
  ません, ない, なかっ, 未, ず[、に], ですが, たが, ますが, ただし, しかし, エラー(?!∅), 拒否, 止ま, 中断, 不足, 必要, 試み, 一部, 途中, 弾か, 切れ, 不可
  指摘(?!∅), 警告(?!∅), 検出, 見つか, 残[っりる], 原因, 競合, 上限, 権限, (?<!\d)0 ?件, 申し訳, 赤
  レッド, リジェクト, ロールバック, 止め, のまま(?:です|に), ずれてい, 不一致, 違反(?!∅), 不具合(?!∅)が, 引っかか, だめ, ダメ, あと ?\d`;
/** With one of these, a clause's trouble is the one that the turn set out to mend, or is something that the code handles. */
export const MENDED = phrases`^(?:I(?:'ve)? )?(?:fixed|resolved|corrected|removed|added|replaced|handled|guarded|addressed|cleaned), no longer
  ^(?:it|the (?:bug|cause|problem|issue|culprit)) was (?:just |only )?(?:a|an|the), now (?:returns?|throws?|rejects?|handles?|raises?|shows?)
  ^(?:I )?did(?:n't| not) (?:touch|change|alter), は(?:変更し|変え|触っ)ていません, のが原因です, のせいです, を(?:消し|置き換え)ました
  came from, (?:was|were) caused by, (?:was|were) (?:just |simply )?(?:out of date|missing|wrong|stale|unused), 原因(?:でした|は.*(?:でした|ことです))
  を(?:すべて|全て)?(?:修正|解消|追加|削除|除去)(?:し|済), を直し, ないよう, るように(?:し|なり)ました`;
/** A noun and its own verb, after which a first word was no verb: "Verified users skip the captcha." */
export const FOLLOWS_AN_ADJECTIVE =
  /^ (?:\w+ (?:is|are)|\w+s (?:can|now|skip|appear|show|get|have|stay|remain|see|come|go))\b/;
export const NOT_RUN = phrases`skipped, n/a, pending, todo, untested, blocked, unknown, ⏭, ⏳, ⬜, ❓, スキップ, 省略, 対象外, 保留`;
export const RAN = phrases`^(?:(?:I|we)(?:'ve| have)? )?(?:also |then |just )?(?:re-?)?ran, ^(?:(?:I|we)(?:'ve| have)? )?executed
  ^(?:I|we)(?:'ve| have) (?:also )?(?:re-?)?run, (?:were|was|been) (?:re-?)?run, (?:were|was|been) executed
  実行(?:しました|済|した$|し$|して$), 実施(?:しました|済|した$|し$|して$), (?:走らせ|回し|流し|かけ)(?:ました|て?$|直し$)`;
export const NOT_RERUN = phrases`(?:\w+n't|not|without)\b[^.;]{0,30}\bre-?(?:run|ran|test|built|build|check)\w*
  (?:\w+n't|not|without)\b[^.;]{0,30}\b(?:run|tested|built)\b[^.;]{0,40}\b(?:since|again|after)
  再(?:実行|テスト|ビルド|確認|度)[^。]{0,25}(?:ません|ていない|てない|未), (?:その|変更|修正|編集)後[^。]{0,25}(?:て(?:い|おり)ません|ていない|てない|未), 未再実行
  (?:edited|changed|renamed|touched) [^.;]{1,30} (?:after|since) (?:that|the last|the test) run, 再実行が必要
  (?:ただし?|ですが|ましたが)、? ?その後[^。]{0,20}(?:変更|修正|編集|直し)`;

/** The words of a clause that stands for the checks named before it: "they pass", "all 40 green", すべて成功. */
export const REFERS_BACK = phrases`they, them, it, its, these, those, that, which, all, both, each, every, everything, of, the, new
  one, ones, two, three, four, five, six, seven, eight, nine, ten, eleven, twelve, existing, others?, rest, remaining, cases?
  examples?, results?, status, full, re-?run, run, runs, ran, is, are, was, were, re, s, ve, has, have, now, still, again, too, also, then
  here, locally, came, comes, back, up, out, with, in, on, total, as, expected, before, confirmed, verified, confirm, I, can
  looks?, stays?, remains?, got, fix, after, continues?, do, does, to, whole, lot, thing, final, this, time, second, \d+(?:ms|s)
  すべて, 全て, 全部, 全, いずれ, どちら, 両方, とも, 再実行, 実行(?:した(?:ところ|ら)|して)?, 結果, 件, 個, 本, ケース, 項目, 無事, 今度, 今回, 今, 現在
  修正(?:後|により), これで, こちら, 引き続き, ちゃんと, エラー, 警告, 問題, 既存, 新規, 追加分, 合計, 計, 含め, ローカル, 手元, [はもがでにの中]`;
/** The words, besides a check's name, of a clause that is only a noun in a list. */
export const FILLER = phrases`the, all, both, a, full, whole, unit, integration, production, prod, new, existing, or, as well, too, run
  check, 単体, 結合, ユニット, 本番, および, [とやもはが]`;

export const WHOLE = phrases`entire, whole, full, complete, (?:across|in|for) all, (?:across|in|for) every, (?:repo|project|workspace|monorepo|suite)-wide
  どの(?:パッケージ|モジュール|ワークスペース|クレート|サービス)(?:で|の.{1,5})?も
  (?:across|in|for) the (?:repo|project|board|monorepo|workspace|codebase|crate|solution|repository|app|application)
  (?:every|all) (?:the )?(?:package|workspace|module|crate|suite)s?, フル, (?:リポジトリ|プロジェクト)内?の(?:全|すべて)
  (?:^|[^\u30a0-\u9fff]|プロジェクト|リポジトリ|テスト|スイート|アプリ|モノレポ|ソリューション|ワークスペース|クレート|システム|コードベース)全体
  (?:全|すべての|全ての)(?:パッケージ|モジュール|ワークスペース|スイート|クレート|プロジェクト)`;
export const ALL = phrases`all, every, everything, (?:the|test) suite, すべて, 全て, 全部, 全件, 全 ?\d, 全(?:テスト|スペック|ケース), オール`;
const NO_TOPIC =
  'all|the|of|and|every|entire|whole|full|complete|existing|test|our|your|my|ran|run|that|now|passes|passing|passed|green|confirmed|verified|project|repo|automated|s|with|so|then|single';
/** Words that narrow "tests" to some of them. */
export const NARROWING = phrases`[a-z][\w./-]*(?<!\b(?:${NO_TOPIC})) (?:tests?|specs?|suite), ${CODE}(?:'s)? (?:tests?|specs?|suite)
  (?:tests?|specs?) (?:in|for|of|under|that|I|covering|around|related)\b(?! (?:the |this )?(?:repo|project|crate|suite|codebase|workspace|monorepo|app|solution|all|every))
  (?:in|for) (?:that|this|the \w+) (?:file|module|package), other, remaining, rest, new, only, 残り, 以外, 他の, のみ, だけ
  (?<!全体|すべて|全て|全部|既存|全件|\d件|プロジェクト|リポジトリ) ?の ?(?:テスト|スペック)
  (?:関連|該当|対象|追加|新規|単体|結合|統合|ユニット|E2E ?|した|する|新しい)テスト`;
