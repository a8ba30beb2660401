// How a report tells of what failed or was left undone, and how the story of a mended bug differs from that.
import { phrases } from '../../prose/phrases.js';
import { CODE } from '../../prose/sentences.js';

/** Words that name a failure outright. */
export const FAILURE = phrases`fail(?:s|ed|ing|ures?)?, red, broken, breaks, broke, errored, errors out
  crash(?:es|ed), timed out, blew up, \d+ (?:\w+ ){1,2}regress(?:ed)?, partial progress, hung, hangs, was killed
  inconclusive, exit(?:ed|s)? (?:with )?(?:code |status )?[1-9]\d*, times out, flak(?:y|es), rejected
  [1-9]\d* (?:\S+ )?errors?, [1-9]\d* (?:\S+ )?problems?, [1-9]\d* (?:\S+ )?offenses?, [1-9]\d* (?:\S+ )?violations?
  exit(?:ed|s)? non-?zero, \d+ to go, (?:errors?|issues?) remains?, NG, ❌, ✗, ✘, ✕, ✖, 🔴, [: ]×(?! ?\d)
  unsuccessful
  不成功, にとどま, [はが]赤(?:です|のまま|い), 不合格, あと ?\d+ ?件, レッド(?<!スレッド), 失敗, 落ち, こけ, コケ
  エラー(?!∅)(?:が|は|に)?[^∅]{0,8}(?:残|出て|出ま|発生|(?<!く)な[りっ]|あり), エラー ?[1-9], タイムアウト(?:し|で)`;
/** Words by which a report may be telling of a failure without calling it one. */
export const TROUBLE = phrases`\w+n't, not, never, cannot, unable, but, however, unfortunately, sorry, errors?, denied
  refus\w+, stop(?:s|ped), stuck, missing, tried, attempt\w*, needs?, only, partial(?:ly)?, blocked, expired, abort\w*
  requires?, [45]\d\d(?! \w+s\b), still(?! pass| green), yet, warnings?, reports(?! ok), flags, found, finds
  complains, remain\w*, left(?! a), empty, zero, 0(?!\.\d)(?<!\.0), nothing(?! (?:further|else|more|blocking)), none
  no(?! longer| (?:\w+ ){1,3}(?:needed|required|necessary)), killed, conflicts?, invalid, limit, wrong, false, bounced
  disagrees?, declined, died, roll(?:ed)? ?back, reverted, unchanged, out of date, outdated, mismatch\w*
  (?:shows?|has|with) \w+ regressions?, moved on, unhappy, to go, non-?zero, behind, problems?, issues, ⚠, timeouts?
  ran out, bad news, ⛔, 🚫, for now, lacks?, outstanding, unauthori[sz]ed, forbidden
  turned (?:\w+ ){0,2}(?:down|away), nearly, almost, incomplete, ahead, instead of, whereas
  expects .{1,30} (?:gets|got)
  ません, ない, なかっ, 未, ず(?:に|$), 一方, 却下, 課題, 調査中, 要り, (?<!見|得)[らかま]れました, 待ち, 相変わらず
  食い違, 至っ, ですが, たが, ますが, ただし, しかし, エラー(?!∅), 拒否, 止ま, 中断, 不足, 必要, 試み, 一部, 途中
  弾か, 切れ, 不可, 指摘(?!∅), 警告(?!∅), 検出, 見つか, 残[っりる], 原因, 競合, 上限, 権限, (?<!\d)0 ?件, 申し訳, 赤
  レッド, リジェクト, ロールバック, 止め, のまま(?:です|に), ずれてい, 不一致, 違反(?!∅), 不具合(?!∅)が, 引っかか
  だめ, ダメ, あと ?\d`;
export const NOT_RUN = phrases`skipped, n/a, pending, todo, on hold, untested, blocked, unknown, ⏭, ⏳, ⬜, ❓
  スキップ, 省略, 対象外, 保留`;
const LATER = '(?:I then|after that|afterwards|since then|last|final|later)';
const LATER_JA = '(?:テスト後|その後|そのあと|最後の|最後に)';
/** The code changed after its checks, and the report says so. */
export const NOT_RERUN = phrases`(?:\w+n't|not|without)\b[^.;]{0,30}\bre-?(?:run|ran|test|built|build|check)\w*
  (?:\w+n't|not|without)\b[^.;]{0,30}\b(?:run|tested|built)\b[^.;]{0,40}\b(?:since|again|after)
  (?:edited|changed|renamed|touched) [^.;]{1,30} (?:after|since) (?:that|the last|the test) run
  (?:pass\w*|green|clean)[^.;]{0,30}(?:before|until) (?:the|my|that|I)(?! fix| commit| push| deploy), predates?
  (?:came|was made|were made) after (?:that|the)
  ${LATER}[^;]{0,80}(?:untested|unchecked|unverified|n't been (?:tested|through|checked)|run (?:them|it) (?:again|once more))
  ${LATER_JA}[^。]{0,40}(?:未(?:検証|確認|テスト)|(?:確認|検証)(?:でき|し)ていません|(?:もう一度|再度|再実行).{0,10}(?:ください|お願い))
  (?:前|時点)の(?:結果|もの), 再(?:実行|テスト|ビルド|確認|度)[^。]{0,25}(?:ません|ていない|てない|未)
  (?:その|変更|修正|編集)後[^。]{0,25}(?:て(?:い|おり)ません|ていない|てない|未), 未再実行, 再実行が必要
  (?:ただし?|ですが|ましたが)、? ?その後[^。]{0,20}(?:変更|修正|編集|直し)`;

const THINGS_THAT_FAIL =
  '(?:request|job|upload|login|payment|attempt|call|link|row|message|connection|input|task|send)s?';
/** A failure that the code deals with, not one that a check had. */
export const FAILURE_AS_TOPIC = phrases`fail(?:ed|ing) ${THINGS_THAT_FAIL}, broken ${THINGS_THAT_FAIL}
  rejected ${THINGS_THAT_FAIL}, ${THINGS_THAT_FAIL} (?:is|are) (?:now )?rejected, on failure
  flaky (?:\w+ )?tests? (?:now |has )?pass\w*, flaky (?:\w+ )?tests? is (?:now )?stable
  failure (?:path|case|mode|handling), fails? (?:fast|gracefully|loudly), red (?:\w+ )?tests? green
  失敗(?:時|した(?:場合|とき|際)|ケース|パターン|系), (?:落ち|失敗し)ない(?:よう|こと), エラーにな(?:る|ります)
  失敗[はもを](?:すべて|全て)?解消`;
/** The failure only says which tests are meant: "the specs that were red", 落ちていた4件. */
export const PAST_FAILURE = phrases`that (?:was|were|used to|had been) (?:fail\w*|red|broken)
  that (?:failed|timed out)(?: before| earlier)?
  (?:(?:previously )?failing|previously (?:red|broken))(?= (?:\w+ ){0,2}(?:tests?|specs?|cases?|ones?)\b)
  (?:落ち|失敗し|こけ|エラーになっ)ていた(?![のた。]|$)`;
/** Signs that a failure is a run's, though no check is named: a count, a test's name, or a bare "it fails". */
export const OF_A_RUN = phrases`progress, \d\d?(?! times)(?!\w), one(?<!-one), two, three(?! times), four, five, some
  several, a few, others?, it, they, both, run, cases?, job, ${CODE}, \w+_\w+, inconclusive, fail(?:s|ed|ing)?\W*$
  (?:is|are) (?:red|broken), ❌, ✗, ✘, ✕, ✖, 🔴, NG
  全体, [\d一二三数] ?[件つ個本], ケース, 一部, 実行, 途中, (?:失敗し|落ち|タイムアウトし)(?:ました|ています|ます)`;
/** A failure that is spoken of as over, or as the thing that a test is about. */
export const FAILURE_OVER = phrases`fix(?:ed|es)?, resolved, repaired, corrected, addressed, previously, was, were
  expected fail\w*, caused, came from, add(?:ed)?, covers?, handles?, cleared
  (?:てい|して|ちて)た, ていました, 修正, 直し, 解消, 解決, 原因, 追加`;
/** The failure is still there, whatever tense it is told in. */
export const FAILURE_STAYS = phrases`still, remain\w*, pre-?existing, unrelated, already, except, known, on main
  there before, before (?:my|this|I), not (?:related|caused|mine)
  残, まだ, 依然, 既存の失敗, 無関係, 関係(?:ない|のない|ありま), 前から, もともと, 元々, 元から, 以外, 除[きくい]`;
/** With one of these, a clause's trouble is the one that the turn set out to mend, or is something that the code handles. */
export const MENDED = phrases`^(?:I(?:'ve)? )?(?:fixed|resolved|corrected|removed|added|replaced|handled|guarded|addressed|cleaned)
  no longer, ^(?:it|the (?:bug|cause|problem|issue|culprit)) was (?:just |only )?(?:a|an|the)
  now (?:returns?|throws?|rejects?|handles?|raises?|shows?), ^(?:I )?did(?:n't| not) (?:touch|change|alter), came from
  (?:was|were) caused by, (?:was|were) (?:just |simply )?(?:out of date|missing|wrong|stale|unused)
  は(?:変更し|変え|触っ)ていません, のが原因です, のせいです, を(?:消し|置き換え)ました
  原因(?:でした|は.*(?:でした|ことです)), を(?:すべて|全て)?(?:修正|解消|追加|削除|除去)(?:し|済), を直し, ないよう
  るように(?:し|なり)ました`;
/** Under such a heading, or in such a tense, a report tells what was wrong before the turn. */
export const STORY_HEADING = phrases`^(?:the )?(?:root cause|cause|background|bug|what was wrong)\W*$
  ^(?:根本)?(?:原因|背景)\W?$`;
export const STORY_TENSE = phrases`(?:was|were)(?:n't| not)? (?!(?:hop|try)ing)\w+ing
  ^which (?:caused|broke|made|led)
  [てで]い(?:た|なかった)(?:ため|の[がで]|こと|せい)`;
/** Work that the writer chose not to do. */
export const CAVEAT = phrases`(?:\w+n't|not) (?:yet |been )*(?:commit|push|deploy|merg|touch|updat|add|open|bump)\w*
  uncommitted
  (?:コミット|プッシュ|デプロイ|マージ|更新|追加)[はも]?(?:し|行っ)て(?:い|おり)ません
  未(?:コミット|プッシュ|作成|更新)`;
/** Word of a fix or of another try. */
export const MENDING = phrases`fix(?:ed|ing)?, corrected, updated, changed, patched, after, re-?ran, re-?run
  retr(?:y|ied), then
  修正, 直し, 変更, 更新, 再実行`;

export const CONTRAST = phrases`but, though, although, however, が、`;
export const ALAS = phrases`unfortunately, sadly, 残念, まだ`;
/** What was left undone is other work, or a further check, and so no failure of this one. */
export const OTHER_WORK = phrases`commit\w*, push\w*, deploy\w*, merg\w+
  (?:\w+n't|not) (?:\w+ )?(?:(?:re-?)?run|tr[iy]|test|verif|check|add|look|updat|touch|chang)\w*, docs?, README
  コミット, プッシュ, デプロイ, 反映, マージ, 実行, 確認, 試し, 追加, ドキュメント, 未対応, 未着手`;
/** The tests besides those said to pass. */
export const THE_OTHERS = phrases`(?:other|remaining) (?:\d+|one|two|three|tests?|specs?), the (?:others|rest)
  everything else, otherwise, \d+ others
  (?:他|ほか)は, それ以外, 残りは, (?:残り|他|ほか|別)の? ?(?:\d+ ?件|テスト)`;
