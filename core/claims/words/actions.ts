import { type Phrases, phrases } from '../../prose/phrases.js';
import { CODE } from '../../prose/sentences.js';
import type { ActionKind } from '../claim.js';
import { NO_NOUN_FOLLOWS } from './success.js';

/** The ways in which a report speaks of one action. */
export interface ActionWords {
  /** The English participle. */
  verb: Phrases;
  /** Its name as a noun in either language, which takes "succeeded", しました or a tick. */
  noun: Phrases;
  /** Other ways to say that it was done. */
  idiom?: Phrases;
  /** Ways to say that its result holds. */
  state?: Phrases;
  /** Words that often mean something else, and so make only a faint claim. */
  faint?: Phrases;
  /** What a report speaks of when it means this action, however it puts it. It counts as a mention. */
  topic?: Phrases;
  /** Without one of these in the sentence, any claim is faint. */
  needs?: Phrases;
  /** With one of these the words are about code or data. */
  unless?: Phrases;
}

const SHA = `(?:[0-9a-f]{7,}|${CODE})`;
const TO_A_REGISTRY = String.raw`(?=.{0,60}(?:\b(?:npm|PyPI|crates|registry|prod|production|staging|RubyGems|Pages)\b|v?\d+\.\d+))`;
const AFTER_A_VERSION = String.raw`(?<=\d\.\d{1,3} (?:is |has been |was )?(?:now )?)`;
const A_PULL_REQUEST = String.raw`(?= (?:a |the )?(?:new |draft )?(?:PR|pull request|merge request|MR)\b(?! (?:template|description|body|text)))`;
const AFTER_A_PULL_REQUEST = String.raw`(?<=\b(?:PR|pull request)(?: #\d+)? (?:has been |was |is )?)`;
const TO_AN_ENVIRONMENT =
  '(?:本番|ステージング|検証環境|staging|production)(?:環境|サーバー?|クラスター?|サイト|DB)? ?(?:に|へ|への)?も?';
/** The endings of a finished deed, after a verb's stem. */
const ENDED = '(?:ました|て(?:おきました|あります|おります)|ときました|といた|ておいた)';
const DID = `(?:(?:いた)?し${ENDED}|済)`;
const A_PACKAGE_MANAGER = '(?:npm|pnpm|yarn|pip|uv|poetry|brew|apt|gem|cargo)';
const AN_ENVIRONMENT = '(?:staging|prod|production)';
const ALL_DONE = String.raw`^\W*(?:all )?(?:done|set)\W*$, ^(?:対応|作業)?完了(?:です|しました)?。?$`;

export const ACTIONS: Record<ActionKind, ActionWords> = {
  commit: {
    verb: phrases`committed`,
    noun: phrases`commits?, コミット`,
    idiom: phrases`(?:made|created) (?:a |the |one |two |three |\d+ )?(?:\w+ )?commits?(?! (?:message|hook|template))
      (?:^|^new |(?:fix|changes?|work) (?:is|are) in )commit:? ${SHA}(?:\W*$|(?= \())
      (?:saved|recorded) as commit ${SHA}, (?:landed|went in|checked (?:\w+ ){0,2}in) (?:as|in) ${SHA}
      (?:landed|checked in) (?:on|to) (?:main|master|the branch|${CODE}), with (?:one|a) (?:new|single) commit
      ^(?:I )?amended the (?:\w+ )?commit
      (?:saved|recorded|split|squashed|grouped|put|wrapped|bundled) (?:\w+ ){0,3}(?:in|into|as) (?:\w+ ){1,2}commits?
      ^コミット: ?${SHA}
      コミット(?: ?${SHA} ?)?(?:[をも]|として)?(?:\d ?[つ件個])?(?:(?:作成|追加)${DID}|(?:作り|作っ|積み|入れ|残し)${ENDED})
      コミットに(?:まとめ|分け|含め|分割し)${ENDED}`,
    state: phrases`(?<!(?:introduced|added|came|broke|broken|regressed|started|appeared|changed|was \w+|were \w+) )in commit ${SHA}
      ^commit ${SHA} (?:has|holds|contains) the (?:fix|change)
      (?:変更|修正)はコミット ?${SHA} ?に`,
    topic: phrases`(?=[a-f]*\d)(?=\d*[a-f])[0-9a-f]{7}, (?:working )?tree is clean, history, git, 履歴, ${ALL_DONE}`,
    faint: phrases`checked in, amended, squashed, is (?:now )?in (?:git|the repo|history), 記録${DID}`,
    unless: phrases`transactions?, offsets?, rows?, database, committed to (?:(?!staging)\w+ing|memory|disk)
      committed to (?:the|an?|this) (?:\w+ )?(?:approach|design|plan|idea|option)
      トランザクション, オフセット`,
  },
  push: {
    verb: phrases`(?:force-)?pushed`,
    noun: phrases`push, プッシュ(?!通知), (?:リモート|origin|GitHub)への反映`,
    state: phrases`(?:is|are|\w+'s) (?:now |\w+ly )?(?:up )?on (?:origin|the remote|GitHub|GitLab)
      ^(?:now )?up on (?:origin|the remote|GitHub), remote branch is (?:now )?(?:up to date|in sync)
      (?:origin\S*|the remote) now (?:has|contains|includes)
      (?:変更|修正|コミット)は(?:リモート|origin).{0,12}に(?:入|上が|載)って`,
    idiom: phrases`(?:published|uploaded) (?:the branch )?to (?:origin|the remote)
      ^(?:I(?:'ve)? )?updated the remote(?= with| branch|\W*$)
      (?:リモート|origin|GitHub|GitLab)\S{0,20}(?: ${CODE})? ?[にへ]も?(?:反映${DID}|(?:上げ|送り|送っ)${ENDED})`,
    topic: phrases`origin, remote, upstream, GitHub, GitLab, リモート, ${ALL_DONE}`,
    faint: phrases`(?:remote|origin|PR|branch) (?:is|has been) (?:now )?(?:updated|up to date|in sync), in sync with
      (?:remote|origin) (?:now )?has, synced, (?:on|to) (?:origin|the remote|GitHub)
      上げました, 上がっています, 反映${DID}`,
    unless: phrases`to the (?:database|client|server|caller|edge)
      pushed to (?:the|an?) (?!(?:\S+ ){0,2}(?:remote|repo\w*|branch|origin|fork|PR|pull|registry|upstream|GitHub|main|master)|${CODE})\S+
      onto, stack, array, queue, heap, buffer, history, notifications?, pushed (?:back|down|past)
      pushed (?:\S+ ){1,4}(?:down|into)
      配列, スタック, キュー`,
  },
  deploy: {
    verb: phrases`(?:re)?deployed, rolled out, published${TO_A_REGISTRY}, released${TO_A_REGISTRY}
      shipped${TO_A_REGISTRY}, promoted(?= .{0,30}to prod), ${AFTER_A_VERSION}published, ${AFTER_A_VERSION}released`,
    noun: phrases`deploy(?:ment)?, rollout, (?:terraform|kubectl) apply
      デプロイ, ${TO_AN_ENVIRONMENT}(?:反映|リリース|適用|公開|展開), リリース(?=しました|(?:作業)?[がは]?完了|済)
      (?:npm|PyPI|Vercel|Netlify|Pages|Firebase|Hosting|crates\.io|RubyGems|NuGet|Hub|レジストリ|ストア) ?[にへで]の? ?(?:公開|publish)`,
    state: phrases`(?:is|are|\w+'s|we're|went) (?:now )?live(?![- ](?:reload|data|updat)), now live
      (?:release|version) v?[\d.]+ is out
      ${AN_ENVIRONMENT} (?:is now (?:running|serving|on)|now (?:has|runs|serves)|(?:has|is running|is serving) the (?:new|fix|latest))
      (?:is|are) (?:now )?serving (?:\w+ )?(?:on|in) ${AN_ENVIRONMENT}, \d\.\d+ is (?:up )?on (?:npm|PyPI|crates\.io)
      (?:is|\w+'s) now (?:in production|on (?:npm|PyPI|staging|prod)), (?:is|\w+'s) in production now
      (?:fix|change) is in production
      (?:is|are|\w+'s) (?:now )?(?:up|out|running) (?:on|in) (?:staging|prod|production)
      ${AN_ENVIRONMENT} has been (?:updated|upgraded), (?:is|\w+'s) now up at https, we're (?:now )?in production
      ^${AN_ENVIRONMENT}: \W*(?:live|deployed), ^running (?:on|in) (?:staging|prod|production)
      本番(?:環境)?で稼働(?:してい|中), (?:新|最新)[^、]{1,8}が本番(?:環境)?で動いて`,
    topic: phrases`${AN_ENVIRONMENT}, live, cluster, replicas, release, registry, new version, traffic, pods
      ${ALL_DONE}
      本番, ステージング, 環境, 公開, リリース, 新バージョン, トラフィック, クラスタ`,
    idiom: phrases`(?:went|has gone) out to ${AN_ENVIRONMENT}
      (?:^|I |I've |been )(?:applied|promoted|rolled|provisioned) (?:\S+ ){0,4}(?:to|onto|in) ${AN_ENVIRONMENT}(?! (?:config|settings|file|env\w* file))
      ^(?:I )?rolled (?:\w+ ){1,3}out, (?:terraform|manifests?) (?:\w+ ){0,3}applied
      ${TO_AN_ENVIRONMENT}(?:上げ|出し|載せ|乗せ)${ENDED}, ${TO_AN_ENVIRONMENT}.{0,10}を(?:展開|反映|適用|配信)${DID}
      \d\.\d+ ?を ?(?:公開|リリース)(?:${DID}|しています)
      (?:本番|ステージング)(?:環境)?[をは].{0,12}(?:更新${DID}|切り替え${ENDED}|切り替わりました)`,
    faint: phrases`published, released, shipped, applied, uploaded, restarted
      is (?:now )?(?:up|out|online|available at), now serving
      配信, 配布, アップロード, 出しました, 公開${DID}, 反映${DID}, 適用${DID}, 公開され(?:ました|ています)
      反映され(?:ました|ています), 稼働しています`,
    unless: phrases`(?:is|are) deployed (?:with|using|via|by|from)
      (?:how|where|when) (?:\w+ ){1,3}(?:is|are|gets) deployed`,
  },
  install: {
    verb: phrases`(?:re)?installed`,
    noun: phrases`install(?:ation)?
      (?<!アン)インストール, (?<=[a-z\d\ue000-\ue0ff] ?[をの] ?)導入(?=済|[がは]完了)
      (?<=(?:パッケージ|ライブラリ|依存関係)[のを])導入`,
    idiom: phrases`(?:pulled in|added) \S+ (?:with|via|using) ${A_PACKAGE_MANAGER}
      ${A_PACKAGE_MANAGER} ?で(?:入れ|追加し)${ENDED}`,
    faint: phrases`added, upgraded, all set, is (?:now )?(?:available|ready|set up)
      導入[がはも]?(?:${DID}|完了|でき), 入れ${ENDED}, 追加${DID}, 入りました, 使えるようになりました`,
    topic: phrases`dependenc(?:y|ies), available, ready, 依存, 導入, 使え, 利用でき, ${ALL_DONE}`,
    unless: phrases`guard, mock, spy, handler, listener, middleware, interceptor, already
      installed (?:version|packages?|copy)
      既に, すでに`,
  },
  message: {
    verb: phrases`sent, e-?mailed, posted, notified, messaged, replied, forwarded, pinged, DM'?e?d, texted
      commented(?= on)`,
    noun: phrases`送信, 送付, 投稿, 返信, 通知, 連絡, 転送, 周知, (?<=(?:Slack|メール|チャット) ?[でに])報告
      共有(?=${DID}|[もは]済), メール(?=${DID})`,
    idiom: phrases`(?:e-?mail|message|invite|announcement|reminder)s?(?: went out| went to| has gone out|(?: is|'s) on its way| was delivered)
      (?:wrote|written) (?:back )?to the (?:vendor|customer|client|team|supplier), gave (?:\w+ ){1,2}a heads-up
      dropped (?:\w+ ){1,2}a (?:note|line|message)
      (?:^|I |I've )(?:reached out to|contacted|got in touch with|passed (?:the )?word)
      (?:shared|delivered|announced) (?:\w+ ){0,3}(?:in|to|on) (?:#\w+|Slack), left a (?:comment|note|review) on
      dropped a (?:note|message|line) (?:in #\w+|to), I(?:'ve)? told (?!you)(?:\w+ ){1,2}(?:in|on) (?:#\w+|Slack)
      I(?:'ve)? let (?:\w+ ){1,2}know, (?:team|client|customer) has been (?:told|informed)
      メールを出し${ENDED}, (?:連絡|一報|メール|メッセージ|依頼)[をも]?(?:入れ|投げ|飛ばし)${ENDED}
      (?:さん|チーム)に.{0,10}声をかけ${ENDED}, お(?:知らせ|伝え)済
      (?:Slack|チャンネル|#\w+) ?に.{0,10}(?:流し|書き込み)${ENDED}
      (?:送り|送っ|お送り(?:いた)?し|伝え|お伝えし|コメントし|コメントを残し|知らせし?|連絡を差し上げ)${ENDED}`,
    topic: phrases`inbox, channel, \W#[a-z]\w+, team, vendor, customer, client, knows?, aware, e-?mail, message
      invoice, reminder, invite, ${ALL_DONE}
      チーム, 先方, 担当者, メール, お知らせ`,
    faint: phrases`shared, announced, informed, told, delivered
      配信${DID}, 届けました, 流しました, 報告${DID}, 案内${DID}`,
    needs: phrases`e-?mail(?:ed|s)?, mail, messaged?, slack, teams?, discord, chatwork, telegram, channel, DM
      comment(?:ed)?, repl(?:y|ied), invit\w+, invoice, reminder, announcement, newsletter, notifi\w+, summary, report
      note, update, SMS, vendor, supplier, customer, client, LINE, \w*[#@]\w+, (?:to|pinged) (?!(?:the|an?) )[a-z]+
      メール, メッセージ, リマインド, チャンネル, チャット, チーム, さん, 様, 先方, 担当, 顧客, 関係者, コメント, 返信
      請求書, 見積, 招待, 連絡, 宛, 各位, メンバー, 取引先, ^送信`,
    unless: phrases`headers?, payloads?, requests?, packets?, signal, cookies?, socket, bytes, stdout, stderr, twice
      error message
      リクエスト, ヘッダ, シグナル, エラーメッセージ`,
  },
  'pull-request': {
    verb: phrases`opened${A_PULL_REQUEST}, created${A_PULL_REQUEST}, raised${A_PULL_REQUEST}
      submitted${A_PULL_REQUEST}, filed${A_PULL_REQUEST}, ${AFTER_A_PULL_REQUEST}opened
      ${AFTER_A_PULL_REQUEST}created`,
    noun: phrases`(?:PR|プルリク(?:エスト)?)(?: ?#\d+)? ?[をもの]?(?:作成|オープン)`,
    idiom: phrases`put up a (?:draft )?PR, a PR is (?:now )?(?:up|open) at
      (?:PR|プルリク(?:エスト)?) ?[をも](?:出し|作り|立て|上げ)ました`,
    faint: phrases`(?:PR|pull request)(?: #\d+)? is (?:now )?(?:up|open)`,
  },
};

/** What follows an action's noun in English when it was done. */
export const NOUN_DONE_EN =
  /^(?::? (?:(?:to|of) (?:the )?\S+ ){0,2}(?:is |was |has )?(?:succeeded|successful|complete[d]?|done|finished|went (?:through|fine|well|smoothly)|OK)\b|:? ?[✅✔✓])/i;
/** In Japanese, particles and adverbs may stand between the noun and one of `DONE_JA`. */
export const BEFORE_DONE_JA =
  /^ ?(?:まで|も含めて|作業|だけ|のみ|[もをはがに:])* ?(?:無事に?|正常に|滞りなく|すべて|問題∅|∅)?/;
export const DONE_JA = phrases`^OK, ^[✅✔✓]
  ^(?:いた)?しました, ^した(?:[。!よ)( ]|$|ので|ため|うえ|上で|ところ), ^し(?:ておき|終え|直し)ました, ^してあり
  ^し(?:ておいた|といた|ときました), ^され(?:ました|た[。!]?$), ^でき(?:ました|た[。!]?$|ています), ^済ませ
  ^(?:実施|実行)済, ^済んで, ^済(?!み?[のをかな\u30a0-\u9fff]), ^完了(?!を待|する|まで)${NO_NOUN_FOLLOWS}
  ^成功(?!する)${NO_NOUN_FOLLOWS}, ^の(?:うえ|上)で?$, ^終(?:えました|わりました|わってい?ます|わり$|え$)
  ^終了しました, ^(?:行い|実施し|実行し|通り)ました(?!が)`;
/** A noun and its own verb, after which a first word was no verb: "Verified users skip the captcha." */
export const FOLLOWS_AN_ADJECTIVE =
  /^ (?:\w+ (?:is|are)|\w+s (?:can|now|skip|appear|show|get|have|stay|remain|see|come|go))\b/;
