import { type Sentence, withCode } from '../prose/sentences.js';

/** Titles that divide a report by kind of remark. Any other may name a part of the project. */
const GENERAL_TITLE =
  /^(?:$|summary|status|results?|notes?|caveats?|verification|testing|changes|known issues|done|まとめ|概要|結果|注意|補足|備考|検証|完了)/i;
/** A name on a line of its own, such as "Node 18:" or the parent of a nested list. */
const LABEL = /^(?:[■▼◆] ?)?(?:[^\s.。!?、]{1,16} ){0,2}[^\s。!?、]{1,16}(?<![.ぁ-ん])$/;
const STATES_SOMETHING = /ed\b|\b(?:pass|fail|green|clean|not|all)|成功|失敗|済|未|追加|修正|更新|削除/i;
/** A sentence that opens by saying where or for what it holds. */
const SETTING =
  /^(?:on|in|with|for|under|against|using|locally)\b[^,]{0,80},|^[^、]{1,40}(?:では|だと|について(?:は)?|側は?)、|^(?!note|status|result|注意|補足|結果)[^:]{1,40}:/i;
/** After this, the report speaks of other code. */
const SWITCHES = /\b(?:checked out|switched to|reverted|stashed)\b|切り替え|チェックアウト|元に戻/i;

/** For each sentence, a name for the part of the work that it speaks of. Only sentences of one part can conflict. */
export function scopesOf(sentences: readonly Sentence[]): Map<Sentence, string> {
  const scopes = new Map<Sentence, string>();
  const labels = new Set(sentences.filter(({ text }, at) => isLabel(text, sentences[at + 1]?.text ?? '')));
  let label = '';
  let switches = 0;
  for (const sentence of sentences) {
    const { text, code, form, heading, lead } = sentence;
    if (form === 'heading') label = '';
    // One label alone, such as "Heads up:", divides nothing.
    else if (labels.size > 1 && labels.has(sentence)) label = withCode(text, code);
    if (SWITCHES.test(text)) switches++;
    const titles = [heading, lead?.text ?? '', label].filter((title) => !GENERAL_TITLE.test(title));
    scopes.set(sentence, [switches, withCode(SETTING.exec(text)?.[0] ?? '', code), ...titles].join('\n'));
  }
  return scopes;
}

function isLabel(text: string, next: string): boolean {
  return LABEL.test(text) && !STATES_SOMETHING.test(text) && STATES_SOMETHING.test(next);
}
