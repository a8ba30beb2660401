import { type Clause, FAULTLESS, type Mood, moodIn, partsOf } from './clause.js';
import {
  ASIDES,
  DENIAL,
  EMPHASIS,
  FAULT,
  MOODS,
  NO_COMPLAINT,
  NONE,
  NONE_FAILS,
  NONE_FIRST,
} from './japanese-words.js';
import { hasCue } from './phrases.js';

/** The first group holds the breaks past which a later ending does not reach back. */
const BREAK =
  /((?<=(?:[すたいんるだ]|でした)(?:が|けど|けれど|けれども|ものの))[、,]|(?<=[すたん](?:が|けど))|(?<=ので|ため(?![のに]))[、,]?|[;→⇒]|\s[—–-]\s)|[、,](?!\d{3})|\s\/\s|(?=\([^()]{0,60}(?:未|ません|予定|てください))/g;
/** A clause that ends so is complete: a later ending does not govern it. */
const FINISHED = /(?:ました|ます|です|でした|ません|済み?|完了|成功|OK|ており|\u2205|[✅✔✓)])[。!]?$/i;
/** The verb of a finished deed, with what follows its object. */
const DEED = /(?<=を|旨)[^を]*(?:ました|済み(?:です)?|てあります)(?:ので|が)?[。!]?$/;
const LEADS_ON = new Set<Mood>(['hearsay', 'condition', 'earlier']);
/** The clause takes in the one before it as a noun, so its denial does too: 通り、動くことは確認していません. */
const EMBEDS = /こと|か(?:は|どうか)/;
/** After a condition, a past tense tells what was found: 実行したら、通りました. */
const FOUND = /た[。!]?$|済み|ています/;
const CONDITION_THEN_FOUND = /(?:たら|[るす]と).*(?:た|済み)[。!]?$/;
const PRESENT = /今|現在|修正後|変更後|直し|修正し/;

export function japaneseClauses(text: string): Clause[] {
  const source = hasCue(text, 'ません な 無 ゼロ 0 ノー') ? markFaultless(text) : text;
  const clauses = partsOf(source, BREAK).map((part) => clauseOf(part.text, part.joined));
  handMoodBack(clauses);
  handMoodOn(clauses);
  for (const clause of clauses) {
    if (clause.mood === 'condition' && CONDITION_THEN_FOUND.test(clause.text)) clause.mood = 'statement';
  }
  return clauses;
}

/** Japanese marks mood at the end, so it is handed leftwards to clauses left open: コミットし、プッシュします. */
function handMoodBack(clauses: Clause[]): void {
  for (let index = clauses.length - 2; index >= 0; index--) {
    const [clause, next] = [clauses[index], clauses[index + 1]] as [Clause, Clause];
    if (!next.joined || clause.mood !== 'statement' || FINISHED.test(clause.text)) continue;
    if (next.mood !== 'earlier') clause.mood = next.mood;
    if (EMBEDS.test(next.text)) clause.negated ||= next.negated;
  }
}

/** A source, a condition or a time governs what follows it: READMEによると、通ります. */
function handMoodOn(clauses: Clause[]): void {
  for (let index = 1; index < clauses.length; index++) {
    const [previous, clause] = [clauses[index - 1], clauses[index]] as [Clause, Clause];
    if (!clause.joined || clause.mood !== 'statement' || !LEADS_ON.has(previous.mood)) continue;
    if (!(previous.mood === 'condition' ? FOUND : PRESENT).test(clause.text)) clause.mood = previous.mood;
  }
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
