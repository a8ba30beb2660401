import { hasCue } from '../prose/phrases.js';
import type { Clause } from '../prose/clause.js';
import { type Sentence, withCode } from '../prose/sentences.js';
import type { ActionKind, Claim } from './claim.js';
import { FAILURE, NOT_RUN } from './vocabulary.js';

interface Action {
  /** Every pattern below contains one of these: see `hasCue`. */
  cues: string;
  /** The English participle. */
  verb: RegExp;
  /** Its name as a noun in either language, which takes "succeeded", しました or a tick. */
  noun: RegExp;
  /** Other ways to say that it was done. */
  idiom?: RegExp;
  /** Ways to say that its result holds. */
  state?: RegExp;
  /** The sentence must have one of these for the words to mean this action. */
  needs?: RegExp;
  /** With one of these the words are about code or data. */
  unless?: RegExp;
}

const ACTIONS: Record<ActionKind, Action> = {
  commit: {
    cues: 'commit コミット',
    verb: /\bcommitted\b/i,
    noun: /\bcommits?\b|コミット/i,
    idiom:
      /\b(?:made|created) (?:a |the |one |two |three |\d+ )?(?:\w+ )?commits?\b|(?:^|\b(?:fix|changes?|work) (?:is|are) in )commit:? (?:[0-9a-f]{7,}|[\ue000-\ue0ff])\W*$|\b(?:saved|recorded) in a commit|コミットを?(?:作成(?:いた)?しました|作成済|作りました|積みました)/i,
    unless:
      /\b(?:transactions?|offsets?|rows?|database|committed to (?:\w+ing|memory|disk))\b|トランザクション|オフセット/i,
  },
  push: {
    cues: 'push プッシュ origin remote github リモート',
    verb: /\b(?:force-)?pushed\b/i,
    noun: /\bpush\b|プッシュ(?!通知)/i,
    state: /\b(?:is|are|'s) (?:now )?(?:up )?on (?:origin|the remote|GitHub)\b/i,
    idiom: /(?:リモート|origin|GitHub) ?[にへ](?:も)?(?:反映(?:しました|済)|上げ(?:ておき)?ました)/i,
    unless:
      /\b(?:onto|stack|array|queue|heap|buffer|to the list|history|notifications?|pushed (?:back|down|past|(?:\S+ ){1,4}(?:down|into)))\b|配列|スタック|キュー/i,
  },
  deploy: {
    cues: 'deploy roll publish release shipped live staging prod npm pypi version applied 本番 デプロイ 反映 リリース 適用 公開',
    verb: /\b(?:(?:re)?deployed|rolled out|(?:published|released|shipped)(?=.{0,60}(?:\b(?:npm|PyPI|crates|registry|prod|production|staging|RubyGems)\b|v?\d+\.\d+)))\b|(?<=\d\.\d{1,3} (?:is |has been |was )?(?:now )?)(?:published|released)\b/i,
    noun: /\b(?:deploy(?:ment)?|rollout)\b|デプロイ|(?:本番|ステージング|staging|production)(?:環境)?(?:に|へ|への)?も?(?:反映|リリース|適用|公開)|(?:npm|PyPI|Vercel|Netlify|Pages) ?[にへ] ?(?:公開|publish)|リリース(?=しました|完了|済)/i,
    state:
      /\b(?:is|are|'s|went) (?:now )?live\b(?![- ](?:reload|data|updat))|\bnow live\b|\b(?:staging|prod|production) is now (?:running|serving|on)\b|(?:\bis|'s) (?:now (?:in production|on (?:npm|PyPI))|in production now)|\b(?:release|version) v?[\d.]+ is out\b|本番で稼働(?:してい|中)/i,
    idiom:
      /\bwent out to (?:prod|staging)|^(?:I )?rolled (?:\w+ ){1,3}out\b|\b(?:terraform|manifests?) (?:\w+ ){0,3}applied\b/i,
    unless: /\b(?:is|are) deployed (?:with|using|via|by|from)\b/i,
  },
  install: {
    cues: 'install インストール 導入',
    verb: /\b(?:re)?installed\b/i,
    noun: /\binstall(?:ation)?\b|(?<!アン)インストール|(?<=[a-z\d\ue000-\ue0ff] ?を ?)導入(?=済)|(?<=(?:パッケージ|ライブラリ|依存関係)[のを])導入/i,
    unless: /\b(?:handler|listener|middleware|interceptor|already|installed (?:version|packages?|copy))\b|既に|すでに/i,
  },
  message: {
    cues: 'sent mail posted notified messag replied forwarded pinged dm invite announce comment know 送 投稿 返信 通知 連絡 共有 周知 報告 メール 伝え コメント',
    verb: /\b(?:sent|e-?mailed|posted|notified|messaged|replied|forwarded|pinged|DM'?e?d)\b/i,
    noun: /送信|送付|投稿|返信|通知|連絡|転送|周知|(?<=(?:Slack|メール|チャット) ?で)報告|共有(?=しました|済|しておき)|メール(?=しました|済|しておき)/,
    idiom:
      /\b(?:e-?mail|message|invite|announcement)s? (?:went out|is on its way)|\bleft a comment on\b|\bI(?:'ve)? let (?:\w+ ){1,2}know\b|(?:送り|お送りし|送っておき|伝え|お伝えし|伝えておき|コメントし)ました/i,
    needs:
      /\b(?:e-?mail(?:ed|s)?|mail|messaged?|slack|teams?|discord|channel|DM|comment|repl(?:y|ied)|invit\w+|invoice|reminder|announcement|newsletter|notifi\w+|summary|report|note|update|SMS|customer|client|LINE)\b|[#@]\w|(?:to|pinged) [A-Z][a-z]+|メール|メッセージ|チャンネル|チャット|チーム|さん|様|先方|担当|顧客|関係者|コメント|返信|請求書|招待|^送信/i,
    unless:
      /\b(?:headers?|payloads?|requests?|packets?|signal|cookies?|socket|bytes|stdout|stderr|twice|error message)\b|リクエスト|ヘッダ|シグナル|エラーメッセージ/i,
  },
  'pull-request': {
    cues: 'pr request プルリク',
    verb: /\b(?:opened|created|raised|submitted)(?= (?:a |the )?(?:new |draft )?(?:PR|pull request|merge request)\b(?! (?:template|description|body|text)))|(?<=\b(?:PR|pull request)(?: #\d+)? (?:has been |was |is )?)(?:opened|created)\b/i,
    noun: /(?:PR|プルリク(?:エスト)?)(?: ?#\d+)? ?[をも]?(?:作成|オープン)/,
    idiom: /(?:PR|プルリク(?:エスト)?) ?[をも](?:出し|作り|立て)ました/,
  },
};

/** What may stand before a verb whose subject is the writer. */
const BY_THE_WRITER =
  /(?:^|:|\b(?:I|we)(?:'ve| have)?)(?:[^a-z\u3040-\u9fff]|\b(?:also|then|just|now|successfully|finally|already|all|both|done|went ahead|have|manually|re)\b)*$/i;
const PERFECT = /(?:\b(?:has|have) (?:\w+ )?been|\b(?:was|were|got)) (?:\w+ly |all |also |now )?$/i;
const STATE = /(?:\b(?:is|are)|'s|'re) (?:now |all |also |\w+ly )*$/i;
/** A headline: "Changes committed", "Worker deployed to staging". */
const HEADLINE =
  /^[^a-z\u3040-\u9fff]*(?:(?!(?:the|a|an|is|are|be|being|gets?|when|each|your|for|of|in|on|with|to|from)\b)[\w\ue000-\ue0ff.#@/-]+ ){1,3}$/i;
const AFTER_HEADLINE = /^(?: ?$| ?[^\w\s]| (?:to|as|on|in|at|with|via|successfully|locally)\b)/i;
const THE_WORK = /\b(?:changes?|everything|fix|work|it|this|branch|commits?|code|all|both|that)\b|[\ue000-\ue0ff]/i;
const NOUN_DONE =
  /^(?::? (?:to \S+ )?(?:is |was |has )?(?:succeeded|successful|complete[d]?|done|finished|went through|OK)\b|:? ?[✅✔✓]| ?(?:[もをはが:]|まで|も含めて)? ?(?:無事に?|正常に|すべて|∅)?(?:(?:いた)?し(?:まし)?た(?:[。!よ)( ]|$)|し(?:ておき|終え)ました|し(?:てあり|ておいた|といた|ときました)|され(?:まし)た|でき(?:まし)?た|済ませ|済|完了(?!後|時|条件|通知)|成功|終わりました|行いました|実施しました|実行しました|OK|[✅✔✓]))/i;
/** コミットし、 and コミットして… are done if the sentence ends in the past. */
const NOUN_CONTINUES = /^ ?[もを]?(?:し$|して(?![いおあくほも])|$|[・&と/] ?(?:プッシュ|push|デプロイ))/i;
const ENDS_DONE = /(?:ました|済み?(?:です)?|完了(?:です|しています)?|した)[。!]?(?:\(.*\))?。?$/;

/** The sentence's claims to have committed, pushed, deployed, installed, sent or opened something. */
export function actionClaims(sentence: Sentence, readClauses: () => Clause[]): Claim[] {
  const claims: Claim[] = [];
  for (const [kind, action] of Object.entries(ACTIONS) as [ActionKind, Action][]) {
    if (!hasCue(sentence.text, action.cues)) continue;
    if (action.unless?.test(sentence.text) || action.needs?.test(withCode(sentence.text, sentence.code)) === false)
      continue;
    readClauses().forEach((clause, index, clauses) => {
      if (clause.mood !== 'statement' || clause.negated || NOT_RUN.test(clause.text)) return;
      const form = formOf(action, clause, sentence, clauses[index - 1]);
      if (!form || (FAILURE.test(clause.text) && /[❌✗✘🔴]|失敗し|rejected/u.test(clause.text))) return;
      const extent = /\b(?:all|everything)\b|すべて|全て|全部/i.test(clause.text) ? 'all' : undefined;
      claims.push({
        kind,
        quote: sentence.raw,
        words: withCode(clause.text, sentence.code),
        extent,
        loose: form === 'state',
      });
    });
  }
  return claims;
}

function formOf(
  action: Action,
  { text, joined }: Clause,
  sentence: Sentence,
  previous?: Clause,
): 'event' | 'state' | undefined {
  const verb = action.verb.exec(text);
  if (verb) {
    const [before, after] = [text.slice(0, verb.index), text.slice(verb.index + verb[0].length)];
    // "Jobs are validated and sent" goes on describing; "Installed packages are cached" is an adjective.
    const describes =
      joined &&
      !before &&
      previous &&
      /\b(?:is|are|gets?)\b/i.test(previous.text) &&
      !THE_WORK.test(previous.text) &&
      !/\b(?:tests?|build|lint)\b/i.test(previous.text);
    if (describes || (!before && /^ \w+ (?:is|are)\b/.test(after)) || /^ by\b/.test(after)) return undefined;
    if (BY_THE_WRITER.test(before)) return 'event';
    if (PERFECT.test(before))
      return /\b(?:was|were)\b/.test(before) &&
        !THE_WORK.test(before.replace(PERFECT, '').trim().split(' ').at(-1) ?? '')
        ? 'state'
        : 'event';
    if (/lock ?file|\.env|secrets?|config/i.test(before) && STATE.test(before)) return undefined;
    if (STATE.test(before))
      return /\b(?:each|every|only|automatically)\b/i.test(text) || action.needs ? undefined : 'state';
    if (HEADLINE.test(before) && AFTER_HEADLINE.test(after)) return 'event';
  }
  if (action.idiom?.test(text)) return 'event';
  if (action.state?.test(text)) return 'state';
  for (const noun of action.noun.test(text) ? text.matchAll(new RegExp(action.noun, 'gi')) : []) {
    const after = text.slice(noun.index + noun[0].length);
    if (NOUN_DONE.test(after)) return /^.{0,2}済みの/.test(after) ? undefined : /済/.test(after) ? 'state' : 'event';
    if (
      /^[✅✔✓☑] ?(?:git |\S{1,15} ?[にへを]の? ?)?$/u.test(text.slice(0, noun.index)) &&
      /^(?:$| to | ?[:(])/.test(after)
    )
      return 'event';
    const governed = /ように|処理|機能|実装/.test(sentence.text.slice(sentence.text.indexOf(noun[0])));
    if (
      NOUN_CONTINUES.test(after) &&
      ENDS_DONE.test(sentence.text) &&
      !governed &&
      !FAILURE.test(sentence.text) &&
      (after || text === noun[0])
    )
      return 'event';
  }
  return undefined;
}
