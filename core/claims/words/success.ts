// How a report says that a check went well. `∅` is `FAULTLESS`: "no errors", 問題なし.
import { phrases } from '../../prose/phrases.js';
import { CODE } from '../../prose/sentences.js';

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
  exit(?:s|ed)?(?: with)?(?: code| status)? (?:0|zero), (?:goes|went|sails?|sailed|gets|got) through
  confirm(?:s|ed)? (?:the fix|nothing|it(?=\W*$)), clear(?:s|ed) (?:all|every)(?= (?:\d+ )?(?:tests?|specs?|checks?))
  without a hitch, clean bill of health, (\d+) ?/ ?\1, (\d+) (?:out )?of \1, ∅, ✅, ✔, ✓, ☑, 🟢, 👍, 💚, ⭕, ◯, ○
  assembles(?= fine| again| now), (\d+) for \1, lint-free, runs? to completion, ran to completion
  通り切, 素通り, (?<!の|[普共開交]|${A_CODE_PATH}を)通(?:り(?=ま|、|$)|って|し(?=まし|た|てあ))
  (?<!の|[普共開交]|${A_CODE_PATH}を)通(?:った|る|過)${NO_NOUN_FOLLOWS}, の(?:パス|通過)[をも](?:確認|見届|確かめ)
  の(?:パス|通過)済, 成功(?!を(?!確認))${NO_NOUN_FOLLOWS}, (?<!不)合格${NO_NOUN_FOLLOWS}, グリーン, 緑(?!色), 全通
  終了コード ?[はが]? ?0(?!.*が$)
  (?<!の|出力|入力|相対|絶対|ファイル|フル|バイ)パス(?=[しすで済。!)、 ✅]|いたし|を確認|$)
  (?:正常|無事)に?(?:終了|完了|終わ|流れ|走|ビルド|コンパイル), 完走, 最後まで(?:走|流れ|進み|動き), 無(?:警告|エラー)
  クリア(?=[しで済。!]|$), クリーン(?!アップ)
  (?:エラー|警告|指摘|違反|失敗|赤).{0,12}(?:解消|消え|なくなり|潰|一掃)(?:し|され)?(?:ました|た|済|てい|$|。)`;

const ENDS = String.raw`(?!-)(?= ?(?:$|[^\w\s]|(?:now|again|afterwards?|too|as|on|in|for|with|locally|across|here|under|after|against|at)\b))`;
/** Words that mean success only as the whole of what is said about a check: "lint is clean", "Build: OK". */
export const MILD_SUCCESS = phrases`clean(?:ly)?${ENDS}, ok(?:ay)?${ENDS}, fine${ENDS}, good${ENDS}, happy${ENDS}
  satisfied${ENDS}, silent${ENDS}, quiet${ENDS}, clear${ENDS}, works${ENDS}, working${ENDS}, complete[sd]?${ENDS}
  finishe[sd]${ENDS}, checks? out${ENDS}, spotless, healthy${ENDS}, holds?${ENDS}, back to normal, (?:at|to) 100%
  gives it a pass, in order${ENDS}, type-safe${ENDS}, satisfies(?= the \w+\W*$), accepts (?:it|the \w+)${ENDS}
  おk, オッケー, 大丈夫, ばっちり, バッチリ, いけました, きれいにな, 綺麗にな, できます, 完了, 済み?, できました
  秒で終わ, (?:現在|今)は?(?:0 ?件|ゼロ), 期待(?:どお|通)りの結果, 良好, 復旧し, 黙りました
  (?:きれい|綺麗)(?:な状態|です), できています, できる(?:こと|ようにな[りっ]), 正常(?:です|でした|。|$)`;

/** Up to four words at the start of a clause, with no verb or preposition among them, which would make "builds" a noun. */
const ANY_SUBJECT = String.raw`(?:^|(?<=: |(?:verified|confirmed|checked) that |made sure ))(?:(?!(?:\w+ed|\w+er(?= builds\W*$)|\w+[^s\W]s(?<!this|docs|it's)(?= \w+ builds)|that(?<!^that)|which|Makefile|workflow|job|step|CI|for|of|in|on|to|up|with|from|between|ran|made)\b)[\w\ue000-\ue0ff.'/+#-]+ ){0,5}`;
const NO_GOAL = String.raw`(?= ?(?:$|[.!,;)(]|(?:now(?! (?!(?:on|in|for|with|that|too)\b)\w)|again|fine|just fine|OK|too|here|on|in \d+\w*|under|with|locally|against|for|end[ -]to[ -]end|from scratch|as (?:before|expected))\b))`;
/** Verbs that, with no object, are a check and its success at once: "the firmware compiles". */
export const SELF_EVIDENT = phrases`${ANY_SUBJECT}compiles${NO_GOAL}, ${ANY_SUBJECT}builds${NO_GOAL}
  ${ANY_SUBJECT}type[- ]?checks${NO_GOAL}(?<!^type checks|the type checks)
  (?:now|still|all|both) (?:compile|build|type-?check)${NO_GOAL}
  (?:got (?:\w+ ){1,3}|\w+'s |is (?:now )?)(?:compiling|building)(?= again|(?<!is building)(?: now|[.!]?$))`;

/** Words of completion or approval, too weak for a claim, that still cannot be an account of a failure. */
export const UPBEAT = phrases`now, again, all, every\w*, both, fully, well, good, fine, clean\w*, done, fixed
  finished, complete[ds]?, ready, live, up(?! \d), out(?! of), through, new, latest, healthy, stable, safe\w*, content
  satisf\w+, in order, in place, updated, success\w*, smooth\w*, ∅
  無事, 正常, 完了, 完成, 済, すべて, 全, 最新, 新し?, 期待(?:どお|通)り, 安定, [にく]なりました, でき(?:まし|てい)
  て(?:おきまし|あります), 終わ, 解消, 展開, 入り?[まっ]`;
/** The writer's own deed, other than preparing or looking. */
export const A_DEED = phrases`^(?:I(?:'ve)? )?(?!(?:add|chang|edit|check|look|review|draft|prepar|configur|start|creat|updat|bump)ed)\w+ed
  (?<!確認し|作成し|修正し|変更し|追加し|用意し|準備し|調べ|試し|書き|見)ました`;
/** It says that things have come right. */
export const AT_LAST = phrases`now, again, ようにな, 今は, 現在は, これで, 修正後`;

/** The clause is about writing a check, so that a tick or 完了 in it says nothing of a run. */
export const WRITING = phrases`add(?:ed|s)?, wrote, written, write, created?, updated?, removed?, renamed, moved
  configured, set up, migrated, converted, switched, tidied, installed, refactored, covers?, covering, asserts?
  checks that, verif(?:y|ies) that, expects?
  (?:テスト|スペック|spec|ビルド|lint|チェック|CI|${CODE})(?:ケース|コード)? ?[^通成]{0,10}(?:追加|作成|更新|削除|導入|設定|移行|実装|整備|修正|書き)(?!した[^こ。]|後)`;
/** Beside `WRITING`, only these say that the check also passed. */
export const WRITTEN_AND_PASSING = phrases`(?:that|which|all|now) pass(?:es)?, passing (?:\w+ )?tests
  tests (?:still|all) passing, (?:tests?|specs?|build|lint|ones) (?:\w+ ){0,2}pass(?:es|ed)
  (?:tests|specs|ones) (?:\w+ ){0,2}pass, (?:tests?|specs?|build|lint) (?:\w+ ){0,2}(?:is|are) (?:green|passing)
  \(.*(?:pass|green|成功|パス), (?:通り|通っ|パスし|成功し|合格し|通過し)(?:ました|ます|てい|た$|た。)
  (?:通る|パスする|成功する)こと(?:を|も)確認(?!する), (?:通過|パス|成功)を確認(?!する)
  (?:成功|パス|合格|グリーン)です`;
/** The success is spoken of, hoped for or partial, and not asserted. */
export const SUCCESS_AS_TOPIC = phrases`(?:for|of|on) (?:the |a )?success, success (?:path|case|message|response)
  (?:specs|tests|suite) (?:is|are) complete, green (?:tick|check|badge|icon|dot|text), chance of
  (?:gated|depends?|conditional) on, pass rate, most, almost all, nearly all, mostly
  (?:green|successful|passing) (?:builds?|tests?|runs?) (?:is|are|was|were|[a-z]+s(?= (?:the|a) ))
  期待値を, 目指, には(?:遠|ほど遠|届), ほぼ, ほとんど, 大半, 大部分
  成功(?:時|した[後ら]|後|ケース|パターン|する場合), 成功率, 通過率
  (?:(?:確認|検証|保証)する|確かめる)(?:ための)?テスト`;
/** The success is one that the program or a step of a test has. */
export const PROGRAM_SUCCEEDS = phrases`returns? (?:an? )?(?:success\w*|OK)
  pass(?:es)? (?:the (?!lint|type|CI|build)\w+ check|validation)
  tests? (?!(?:run|passe|complete|finishe|execute)s)\w+s (?:\w+ ){0,2}successfully
  成功(?:レスポンス)?を返`;
