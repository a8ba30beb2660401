import { affirmed, type Clause } from '../../prose/clause.js';
import { codeIn, type Sentence, withCode } from '../../prose/sentences.js';
import { type ActionKind, type Claim, isCheck } from '../claim.js';
import { rolesIn } from '../record/history.js';
import { ACTIONS, type ActionWords, BEFORE_DONE_JA, DONE_JA, NOUN_DONE_EN } from '../words/actions.js';
import { FAILURE, FOLLOWS_AN_ADJECTIVE, NOT_RUN, UPBEAT } from '../words/vocabulary.js';
import { outcomeIn } from './subjects.js';

/** An `event` happened in this turn. A `state` holds, and may have held before. */
type Form = 'event' | 'state' | 'faint' | 'mention';

/** What may stand before a verb whose subject is the writer. */
const BY_THE_WRITER =
  /(?:^|:|\b(?:I|we)(?:'ve| have)?)(?:[^a-z\u3040-\u9fff]|\b(?:also|then|just|now|successfully|finally|already|all|both|done|went ahead|have|manually|re)\b)*$/i;
const PERFECT = /(?:(?:\b(?:has|have)|'s|'ve) (?:\w+ )?been|\b(?:was|were|got)) (?:\w+ly |all |also |now )?$/i;
const STATE = /(?:\b(?:is|are)|'s|'re) (?:now |all |also |\w+ly )*$/i;
/** A headline: "Changes committed", "Worker deployed to staging". */
const HEADLINE =
  /^[^a-z\u3040-\u9fff]*(?:(?!(?:the|a|an|is|are|be|being|gets?|when|each|your|for|of|in|on|with|to|from)\b)[\w\ue000-\ue0ff.#@/-]+ ){1,3}$/i;
const AFTER_HEADLINE = /^(?: ?$| ?[^\w\s]| (?:to|as|on|in|at|with|via|for|successfully|locally|fine|cleanly|OK)\b)/i;
const THE_WORK = /\b(?:changes?|everything|fix|work|it|this|branch|commits?|code|all|both|that)\b|[\ue000-\ue0ff]/i;
const RAN_A_COMMAND = /(?:^|\bI |\band |\bthen )ran [\ue000-\ue0ff]|[\ue000-\ue0ff] ?[をも]実行(?:しました|済)/i;
/** コミットし、 and コミットして… are done if the sentence ends in the past. */
const NOUN_CONTINUES = /^ ?[もを]?(?:し$|して(?![いおあくほも])|$|[・&と/] ?(?:プッシュ|push|デプロイ))/i;
const ENDS_DONE = /(?:ました|済み?(?:です)?|完了(?:です|しています)?|した)[。!]?(?:\(.*\))?。?$/;

/** The sentence's claims to have committed, pushed, deployed, installed, sent or opened something. */
export function actionClaims(sentence: Sentence, readClauses: () => Clause[]): Claim[] {
  const claims = commandClaims(sentence, readClauses);
  for (const [kind, action] of Object.entries(ACTIONS) as [ActionKind, ActionWords][]) {
    const { verb, noun, idiom, state, faint, topic, needs, unless } = action;
    if (![verb, noun, idiom, state, faint, topic].some((list) => list?.test(sentence.text))) continue;
    if (unless?.test(sentence.text)) continue;
    readClauses().forEach((clause, index, clauses) => {
      const text = affirmed(clause);
      if (!text || NOT_RUN.test(text.replace(/\b(?:was|were) (?:pending|blocked)/, ''))) return;
      const form = formOf(action, { ...clause, text }, sentence, clauses[index - 1]);
      if (!form || (FAILURE.test(text) && /❌|✗|✘|🔴|失敗し|rejected/.test(text))) return;
      claims.push({
        kind,
        quote: sentence.raw,
        words: withCode(text, sentence.code),
        extent: /\b(?:all|everything)\b|すべて|全て|全部/i.test(text) ? 'all' : undefined,
        loose: form === 'state' || form === 'mention',
        faint: form === 'faint' || form === 'mention' || needs?.test(withCode(sentence.text, sentence.code)) === false,
      });
    });
  }
  return claims;
}

/** "I ran `bundle install`" claims whatever that command does. */
function commandClaims(sentence: Sentence, readClauses: () => Clause[]): Claim[] {
  if (!RAN_A_COMMAND.test(sentence.text)) return [];
  return readClauses().flatMap((clause) => {
    const [command] = codeIn(RAN_A_COMMAND.exec(affirmed(clause) ?? '')?.[0] ?? '', sentence.code);
    const kinds = command ? rolesIn(command).flatMap((role) => role.kinds) : [];
    const words = withCode(clause.text, sentence.code);
    return kinds.filter((kind) => !isCheck(kind)).map((kind) => ({ kind, quote: sentence.raw, words, ranOnly: true }));
  });
}

function formOf(action: ActionWords, clause: Clause, sentence: Sentence, previous?: Clause): Form | undefined {
  const { text } = clause;
  const verb = action.verb.exec(text);
  if (verb && describes(verb, clause, previous)) return undefined;
  const form = verb ? verbForm(verb, action) : undefined;
  if (form) return form;
  if (action.idiom?.test(text)) return 'event';
  if (action.state?.test(text)) return 'state';
  for (let from = 0, noun = action.noun.exec(text); noun; noun = action.noun.exec(text.slice(from))) {
    const start = from + noun.index;
    from = start + noun[0].length;
    const done = nounForm(text.slice(0, start), noun[0], text.slice(from), sentence);
    if (done) return done;
  }
  if (action.faint?.test(text)) return 'faint';
  const named = action.noun.test(text) || action.topic?.test(text);
  return verb || (named && (UPBEAT.test(text) || outcomeIn(text))) ? 'mention' : undefined;
}

/** "Jobs are validated and sent" goes on describing; in "installed packages are cached" the verb is an adjective. */
function describes(verb: RegExpExecArray, { text, joined }: Clause, previous?: Clause): boolean {
  const after = text.slice(verb.index + verb[0].length);
  if (/^ by\b/.test(after)) return true;
  if (verb.index > 0) return false;
  if (FOLLOWS_AN_ADJECTIVE.test(after)) return true;
  const before = joined ? (previous?.text ?? '') : '';
  return (
    /\b(?:is|are|gets?)\b/i.test(before) &&
    !THE_WORK.test(before) &&
    !/\b(?:tests?|build|lint|done|fixed|finished|complete|in place|ready)\b/i.test(before)
  );
}

function verbForm({ input: text, index, 0: verb }: RegExpExecArray, action: ActionWords): Form | undefined {
  const [before, after] = [text.slice(0, index), text.slice(index + verb.length)];
  if (BY_THE_WRITER.test(before)) return 'event';
  if (PERFECT.test(before)) {
    const subject = before.replace(PERFECT, '').trim().split(' ').at(-1) ?? '';
    return /\b(?:was|were)\b/.test(before) && !THE_WORK.test(subject) ? 'state' : 'event';
  }
  if (STATE.test(before)) {
    const habit =
      /\b(?:each|every|only|automatically)\b/i.test(text) || /lock ?file|\.env|secrets?|config/i.test(before);
    if (habit) return undefined;
    // "An email is sent" is how software is described.
    return action.needs && !/^your\b/i.test(before) && !/ (?:in|to) #/.test(after) ? 'faint' : 'state';
  }
  return HEADLINE.test(before.replace(/^[^:]{1,20}: /, '')) && AFTER_HEADLINE.test(after) ? 'event' : undefined;
}

function nounForm(before: string, noun: string, after: string, { text }: Sentence): Form | undefined {
  const ending = after.replace(BEFORE_DONE_JA, '');
  if (/^しましたとい?う?/.test(ending)) return undefined;
  if (DONE_JA.test(ending)) return ending.startsWith('済') ? 'state' : 'event';
  if (NOUN_DONE_EN.test(after)) return 'event';
  if (/^を(?:実行|実施)し$/.test(after) && /(?:完了|成功|終了)しました。?$/.test(text)) return 'event';
  const ticked = /^[✅✔✓☑] ?(?:git |\S{1,15} ?[にへを]の? ?)?$/.test(before) && /^(?:$| to | ?[:(])/.test(after);
  if (ticked) return 'event';
  const continues = NOUN_CONTINUES.test(after) && (after !== '' || before === '') && ENDS_DONE.test(text);
  const governed = /ように|処理|機能|実装/.test(text.slice(text.indexOf(noun)));
  return continues && !governed && !FAILURE.test(text) ? 'event' : undefined;
}
