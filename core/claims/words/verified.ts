// How a report says that the work was tried out.
import { phrases } from '../../prose/phrases.js';

const I = String.raw`(?:^\W*|(?<=: )\W*|(?:I|we)(?:'ve| have)? )(?:(?:also|then|just|all|both|smoke|re|hand|(?!only)\w+ly)[ -])*`;
const IT_WAS = String.raw`(?:^\W*|(?:the|this|my) )(?:fix|changes?|feature|flow|behaviou?r|everything|all|it|this|both)(?: has been| have been| is| are| was| were|'s)? (?:now |\w+ly )?`;
const HOW = '(?= ?(?:$|[^a-z ]|working|to work|manually|locally|end|in |on |against|by hand))';
export const VERIFIED = phrases`${I}verified, ${I}tested, ${I}confirmed
  ${I}validated(?= (?:it|that|the fix|end|against|manually|locally))
  ${I}(?:double-)?checked(?= .*(?:browser|works|simulator|device|Chrome|Safari|Firefox))
  ${I}tried (?:it|(?:the|a) .{0,40}(?:by hand|manually|locally|browser)), ${I}ran it, ${I}clicked through
  ${I}(?:walked through|went through|exercised|stepped through) .{0,40}(?:by hand|manually|in (?:a|the) (?:browser|simulator))
  ${I}(?:ran|launched|started) the (?:app|server), ${I}(?:hit|called|exercised) .{0,40}(?:with|using|via) curl
  ${I}(?:opened|loaded|viewed) .{0,40}(?:in|on) (?:the|a) (?:browser|simulator|device)
  ${I}(?:hit|curled) the (?:\w+ )?(?:endpoint|route|API)
  ${I}ran the (?:script|command|CLI|tool|migration) (?:on|against|with), ^has been (?:verified|tested)${HOW}
  ${IT_WAS}verified${HOW}, ${IT_WAS}tested${HOW}, ${IT_WAS}confirmed${HOW}
  ^(?:manual )?(?:verification|testing|QA):? (?:✅|done|passed|complete|shows|showed|confirm(?:s|ed))`;
/** Before a noun or a particle, 済み only names a state: 検証済みのユーザー, 確認済みフラグ. */
const SUMI = String.raw`済(?!み?[のをかな\u30a0-\u9fff])`;
export const VERIFIED_JA = phrases`(?:動作|実機|表示|疎通|起動|画面)(?:確認|検証|テスト|チェック) ?[もをはが:]? ?(?:${SUMI}|完了|OK|✅|(?:いた)?しました|し$|∅|問題∅)
  (?:動作|実機|表示|疎通|起動)(?:確認|検証|テスト|チェック) ?[もをはが:]? ?(?:して(?:あり|おり|います)|でき(?:まし|てい)|取れ|行いました|行い$|実施しました|済ませ)
  (?:こと|の|動作|挙動|表示)(?:を|も|まで|が|は).{0,15}(?:確認|検証)(?:${SUMI}|(?:いた)?しました|でき(?:まし|てい)|して(?:い|お|あ)|し$|[。)]?$)
  (?:ブラウザ|実機|画面|ローカル|手元|シミュレータ|エミュレータ|curl|実際に).{0,12}(?:確認|検証|試し)(?:${SUMI}|しました|ました|したところ|して(?:い|おり)ます)
  ^✅ ?動作確認, 検証${SUMI}, テスト${SUMI}, 確かめ(?:ました|て(?:あり|い|おり)ます), 試したところ
  (?:実機|ブラウザ|シミュレータ|手元)でも?.{0,8}(?:動作し|動き|表示され)ました
  (?:実際に|ローカルで|手元で)動かし(?:て$|て問題∅|ました|たところ)
  (?:ブラウザ|実機|画面)で.{0,20}目視し(?:ました|て), curl ?で叩[いき]`;
/** Words that put the verifying in a running program. */
export const BY_RUNNING = phrases`tested, visually, browser, manually, by hand, endpoint, locally, end[- ]to[- ]end
  simulator, emulator, device, staging, production, curl, by running, I ran, replaying, ran it, tried it, works?
  working, Chrome, Safari, Firefox
  実行し, 動作, 動く, 動い, 動か, 実機, ブラウザ, シミュレータ, エミュレータ, 手元, ローカル, 疎通, 起動, テスト済
  実際に`;
/** Words that put it in reading. */
export const BY_READING = phrases`by (?:reading|inspect\w+|review\w+|trac\w+|search\w+|grep\w*), inspection
  references?, usages?, callers?, call sites?, imports?, grep, diff, docs?, documentation, source, exists?, contains?
  defined, unused, spelling
  目視, 呼び出し元, コード上, 読んで, 読み(?!込), 記載, 参照, 存在, 定義, 含まれ, 使われ, 差分, ドキュメント, 仕様書
  ソース`;
/** Words that put it on a screen, whatever else was read. */
export const ON_A_SCREEN = phrases`browsers?, Chrome, Safari, Firefox, simulator, ブラウザ, 実機, シミュレータ, 画面`;
/** With one of these, a failure in the clause is what the program is meant to do, or has stopped doing. */
export const FAILURE_INTENDED = phrases`no longer, by hand, browser, なく, ない, 実機, ブラウザ`;
