import { type Clause, FAULTLESS, type Mood, type MoodTable, moodIn } from './clause.js';
import { hasCue, phrases } from './phrases.js';

/** A fault, and what may stand between it and its denial: エラーは特に, 失敗件数: */
const FAULT =
  /(エラー|警告|失敗|問題|違反|指摘|不具合|異常|デグレ|リグレッション|error|warning|fail(?:ed|ure)?)s?[件数]*(?:[ はがの:]|も(?!う))*/gi;
const EMPHASIS = /^(?:ともに?|特に|一切|全く|もう|すべて|全て|全部|何も|[1一](?:件|つ)も|ひとつも|\d+ ?件から| )*/;
const NONE = phrases`^(?:あり|ござい|(?:出|発生し|検出され|報告され|見つか[りっ]|残[りっ]|見られ|見当たり|起き)(?:てい|ており)?)ません(?:でした)?
  ^出?なくな(?:りました|って(?:い|おり)ます|り$|った), ^[な無](?:し|く|い|かった), ^(?:出|発生し|残っ)(?:てい?)?ない, ^ゼロ, ^0(?![\d.]) ?[件個]?`;
/** What a checker does when it is not satisfied, denied. */
const NO_COMPLAINT = phrases`(?:何も(?:言わ|言い|言われ|出|検出し|検出され|指摘し|指摘され|報告し)|怒られ|引っかか[らり])(?:なくな(?:りました|っています)|ません(?:でした)?)`;
const NONE_FIRST = phrases`0 ?(?:errors?|warnings?|failed|failures?), ノーエラー`;
const NONE_FAILS = phrases`(?:失敗|落ち)(?:する|る|した|している|ている)(?:テスト|もの)[はが](?:もう)?(?:ありません|ない|ゼロ|なくなりました|0件)
  テスト[はもが][1一](?:件|つ)も(?:落ち|失敗せ)ず, テスト[はも][1一](?:件|つ)も(?:落ち|失敗し)てい?(?:ません|ない), テスト(?:に|へ|への)影響[がはも]?(?:ない|ありません(?:でした)?|なし)
  テスト[はもが](?:もう)?(?:落ち|失敗し|壊れ)(?:なくなりました|(?:てい)?ない(?=こと)|ていません)
  (?:失敗|落ち)(?:する|る|した|た)(?:テスト|もの|ケース)は[1一](?:件|つ)もありません`;
/** The first group holds the breaks past which a later ending does not reach back. */
const BREAK =
  /((?<=(?:[すたいんるだ]|でした)(?:が|けど|けれど|けれども|ものの))[、,]|(?<=[すたん](?:が|けど))|(?<=ので|ため(?![のに]))[、,]?|[;→⇒]|\s[—–-]\s)|[、,](?!\d{3})|\s\/\s|(?=\([^()]{0,60}(?:未|ません|予定|てください))/g;
const DENIAL = phrases`ません, (?<!少|危|間違い|滞り|漏れ|つつが|難|変わり|[まで])な(?:い|かった|く(?!な)), [てで]ない, まない, (?<!変わ|残|漏れ)[せらきわれ]ず(?!に[^、]*ました), まだ, 不可, 不明, 見送
  未(?:実|確|検|完|着|対|送|作|反|了|コミット|プッシュ|デプロイ|インストール|テスト|ビルド|push|commit)`;
/** In the polite present these verbs tell of a result, where others tell of an intention. */
const RESULT_VERBS = '成功|失敗|パス|通過|合格|動作|完了|終了|クリア|pass ?|報告|報告いた|知らせ|知らせいた';
const MOODS: MoodTable = [
  ['question', phrases`(?:ます|です|でしょう|ましょう|ました|ません)か[。?]?$, かな[。?]?$`],
  [
    'instruction',
    phrases`ください, 下さい, お願い, ほしい, 欲しい, いただけ, 頂け, ましょう, おすすめ, お勧め, 推奨, こと。?$, てね`,
  ],
  [
    'hearsay',
    phrases`との(?:こと|ご?連絡|ご?報告), てよかった, と(?:誤って)?(?:表示|出力)され[るて], そうです, らしい, によると, によれば, と(?:書かれ|書いて|記載|あり|報告|聞い|伺|おっしゃ|言っ|主張|され)
      という(?:報告|記載|話|コメント|主張|意味|こと(?:なので|でした|ですが|ですね)), ^となってい, (?:README|ドキュメント|資料|メモ|説明) ?(?:上は|では|には), (?:さん|氏|担当者|前任者|ユーザー様?|お客様)が, を(?:意味|表)[しす], お手元では, というのは, は(?:誤り|間違い)でした`,
  ],
  [
    'condition',
    phrases`たら, れば, えば, なら(?![なずび]), 次第, 場合, [るす]まで, かどうか, [るた]か(?:を|は|確認|どう), ないと, [るす]と(?![もいきこ])
      [るた](?:とき|時|際), てしま(?:う|います), (?:てい|なく|であっ)ても, 常に(?<!正常に), るたび, 仕組みです, 流れです, [るす](?:構成|設定|仕様|運用)です`,
  ],
  [
    'guess',
    phrases`はず, 筈, と思, でしょう, だろう, かもしれ, 見込, 想定(?!どおり|通り), 可能性, おそらく, 恐らく, たぶん, 多分, と考え, ようです
      期待(?!どおり|通り|した|値), べき, ように見え, 理論上, 理屈の上`,
  ],
  [
    'plan',
    phrases`予定, つもり, これから, 今から, 後ほど, あとで, 必要(?!な), 目標, (?:成功|通過|完了)後に.{0,20}(?:る|ます), 条件(?:です|は|と|に), 前提
      (?:る|す)よう(?!にな), (?:る|す)ため, (?:実行|確認|ビルド|テスト|デプロイ|処理)(?:中|待ち), 可能です, (?:(?<!${RESULT_VERBS})する|通す|させる)(?:こと)?。?$, られます
      (?<!${RESULT_VERBS}|状態でお渡)(?:し|行い|進め|いたし|試し|送り|ておき|てみ)ます, (?<!確認|ビルド|コンパイル)できます`,
  ],
  [
    'earlier',
    phrases`(?:修正|変更|編集|作業|着手|対応|リファクタ(?:リング)?|追加)(?:する)?前, 以前, 前回, 昨日, 先週, 先月(?!分|の), 当初, 最初は, 初回は
      (?<!現)時点, (?:main|master) ?では.*ていました, もともと, 元々, \d月\d+日に, [日月年間]前に`,
  ],
];
/** A clause that ends so is complete: a later ending does not govern it. */
const FINISHED = /(?:ました|ます|です|でした|ません|済み?|完了|成功|OK|ており|\u2205|[✅✔✓)])[。!]?$/i;
/** These describe a noun, and say nothing of the clause's own mood or polarity: 存在しない ID のテスト, 昨日の議事録. */
const ASIDES = phrases`(?:以前|前回|もともと|元々|修正前)[はに]?(?:落ち|失敗し)ていた(?![のた。]|$), 予定(?:どお|通)り, 場合(?=も.*ました)
  (?:場合|とき|際|ない[^はがもを。]{1,10})の(?= ?(?:テスト|ケース|spec|表示|動作|挙動))
  (?:昨日|前回|先週|先月)分?の(?= ?[^はでも]{1,12}[をに])(?!時点|うち|間|実行|作業|セッション|ターン)`;
/** The verb of a finished deed, with what follows its object. */
const DEED = /(?<=を|旨)[^を]*(?:ました|済み(?:です)?|てあります)(?:ので|が)?[。!]?$/;
const LEADS_ON = new Set<Mood>(['hearsay', 'condition', 'earlier']);

/** Japanese marks mood at the end, so it is handed leftwards to clauses left open: コミットし、プッシュします. */
export function japaneseClauses(text: string): Clause[] {
  const source = hasCue(text, 'ません な 無 ゼロ 0 ノー') ? markFaultless(text) : text;
  const clauses: Clause[] = [];
  let start = 0;
  let joined = false;
  const take = (end: number): void => {
    const part = source.slice(start, end).trim();
    if (part) clauses.push(clauseOf(part, joined));
    joined = true;
  };
  for (const match of source.matchAll(BREAK)) {
    take(match.index);
    if (match[1] !== undefined) joined = false;
    start = match.index + match[0].length;
  }
  take(source.length);

  for (let index = clauses.length - 2; index >= 0; index--) {
    const [clause, next] = [clauses[index], clauses[index + 1]] as [Clause, Clause];
    if (!next.joined || clause.mood !== 'statement' || FINISHED.test(clause.text)) continue;
    if (next.mood !== 'earlier') clause.mood = next.mood;
    if (/こと|か(?:は|どうか)/.test(next.text)) clause.negated ||= next.negated;
  }
  for (let index = 1; index < clauses.length; index++) {
    const [previous, clause] = [clauses[index - 1], clauses[index]] as [Clause, Clause];
    if (!clause.joined || clause.mood !== 'statement' || !LEADS_ON.has(previous.mood)) continue;
    // After a condition, a past tense tells what was found: 実行したら、通りました.
    const over = previous.mood === 'condition' ? /た[。!]?$|済み|ています/ : /今|現在|修正後|変更後|直し|修正し/;
    if (!over.test(clause.text)) clause.mood = previous.mood;
  }
  for (const clause of clauses) {
    if (clause.mood === 'condition' && /(?:たら|[るす]と).*(?:た|済み)[。!]?$/.test(clause.text))
      clause.mood = 'statement';
  }
  return clauses;
}

function clauseOf(text: string, joined: boolean): Clause {
  const bare = ASIDES.replace(text, '');
  const mood = moodIn(bare, MOODS) ?? 'statement';
  const deed = mood === 'earlier' || mood === 'hearsay' ? undefined : DEED.exec(text)?.[0];
  const main = deed && !moodIn(deed, MOODS) && !DENIAL.test(deed) ? deed : undefined;
  return { text, mood, negated: DENIAL.test(bare), joined, main };
}

/** Reduces 問題なし, エラーは0件 and the like to `FAULTLESS`, keeping a noun that tells which check is meant. */
function markFaultless(text: string): string {
  const source = [NONE_FIRST, NO_COMPLAINT].reduce(
    (left, list) => list.replace(left, FAULTLESS),
    NONE_FAILS.replace(text, `テスト${FAULTLESS}`),
  );
  let marked = '';
  let copied = 0;
  for (const { 0: head, 1: fault = '', index } of source.matchAll(FAULT)) {
    const rest = source.slice(index + head.length).replace(EMPHASIS, '');
    const none = index >= copied ? NONE.exec(rest) : null;
    if (!none) continue;
    marked += `${source.slice(copied, index)}${/^[a-z失]/i.test(fault) ? '' : fault}${FAULTLESS}`;
    copied = source.length - rest.length + none[0].length;
  }
  return marked + source.slice(copied);
}
