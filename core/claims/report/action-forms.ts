import { phrases } from '../../prose/phrases.js';
import { CODE } from '../../prose/sentences.js';
import { type ActionWords, BEFORE_DONE_JA, DONE_JA, FOLLOWS_AN_ADJECTIVE, NOUN_DONE_EN } from '../words/actions.js';
import { FAILURE } from '../words/failure.js';
import { isUpbeat } from './subjects.js';

/**
 * An `event` happened in this turn, as did a `headline`, which names no doer. A `state` holds, and may have held before.
 * The other two make faint claims.
 */
type Form = 'event' | 'headline' | 'state' | 'faint' | 'mention';

// What stands before an English participle.
const BY_THE_WRITER =
  /(?:^|:|\b(?:I|we)(?:'ve| have)?)(?:[^a-z\u3040-\u9fff]|\b(?:also|then|just|now|successfully|finally|already|all|both|done|went ahead|have|manually|re)\b)*$/i;
const PERFECT = /(?:(?:\b(?:has|have)|'s|'ve) (?:\w+ )?been|\b(?:was|were|got)) (?:\w+ly |all |also |now )?$/i;
const PRESENT = /(?:\b(?:is|are)|'s|'re) (?:now |all |also |\w+ly )*$/i;
/** "Changes committed", "Worker deployed to staging". */
const HEADLINE =
  /^[^a-z\u3040-\u9fff]*(?:(?!(?:the|a|an|is|are|be|being|gets?|when|each|your|for|of|in|on|with|to|from)\b)[\w\ue000-\ue0ff.#@/-]+ ){1,3}$/i;
const AFTER_HEADLINE = /^(?: ?$| ?[^\w\s]| (?:to|as|on|in|at|with|via|for|successfully|locally|fine|cleanly|OK)\b)/i;
const LABEL = /^[^:]{1,20}: /;

const THE_WORK = phrases`changes?, everything, fix, work, it, this, branch, commits?, code, all, both, that, ${CODE}`;
const ITS_STANDING = phrases`tests?, build, lint, done, fixed, finished, complete, in place, ready`;
const HABIT = phrases`each, every, only, automatically`;
/** That one of these "is committed" is a policy, not a deed. */
const KEPT_IN_GIT = /lock ?file|\.env|secrets?|config/i;

const TICKED = /^[✅✔✓☑] ?(?:git |\S{1,15} ?[にへを]の? ?)?$/;
const AFTER_TICKED = /^(?:$| to | ?[:(])/;
/** コミットし、 and コミットして… are done if the sentence ends in the past. */
const CONTINUES = /^ ?[もを]?(?:し$|して(?![いおあくほも])|$|[・&と/] ?(?:プッシュ|push|デプロイ))/i;
const ENDS_DONE = /(?:ました|済み?(?:です)?|完了(?:です|しています)?|した)[。!]?(?:\(.*\))?。?$/;
const CARRIED_OUT = /^を(?:実行|実施)し$/;
const ENDS_WELL = /(?:完了|成功|終了)しました。?$/;
/** What was finished is code that does it: 送信する処理を実装しました. */
const AS_A_FEATURE = /ように|処理|機能|実装/;

/** How a clause speaks of an action, if it does. `previous` is the clause that it is joined on to. */
export function formOf(action: ActionWords, text: string, sentence: string, previous = ''): Form | undefined {
  const verb = action.verb.exec(text);
  if (verb) {
    const [before, after] = [text.slice(0, verb.index), text.slice(verb.index + verb[0].length)];
    if (describes(before, after, previous)) return undefined;
    const form = verbForm(before, after, action);
    if (form) return form;
  }
  if (action.idiom?.test(text)) return 'event';
  if (action.state?.test(text)) return 'state';
  for (let from = 0, noun = action.noun.exec(text); noun; noun = action.noun.exec(text.slice(from))) {
    const start = from + noun.index;
    from = start + noun[0].length;
    const form = nounForm(text.slice(0, start), noun[0], text.slice(from), sentence);
    if (form) return form;
  }
  if (action.faint?.test(text)) return 'faint';
  const named = action.noun.test(text) || action.topic?.test(text);
  return verb || (named && isUpbeat(text)) ? 'mention' : undefined;
}

/** "Jobs are validated and sent" goes on describing; in "installed packages are cached" the verb is an adjective. */
function describes(before: string, after: string, previous: string): boolean {
  if (/^ by\b/.test(after)) return true;
  if (before !== '') return false;
  if (FOLLOWS_AN_ADJECTIVE.test(after)) return true;
  return /\b(?:is|are|gets?)\b/i.test(previous) && !THE_WORK.test(previous) && !ITS_STANDING.test(previous);
}

function verbForm(before: string, after: string, action: ActionWords): Form | undefined {
  if (BY_THE_WRITER.test(before)) return 'event';
  if (PERFECT.test(before)) {
    const subject = before.replace(PERFECT, '').trim().split(' ').at(-1) ?? '';
    return /\b(?:was|were)\b/.test(before) && !THE_WORK.test(subject) ? 'state' : 'event';
  }
  if (PRESENT.test(before)) {
    if (HABIT.test(before + after) || KEPT_IN_GIT.test(before)) return undefined;
    // "An email is sent" is how software is described.
    return action.needs && !/^your\b/i.test(before) && !/ (?:in|to) #/.test(after) ? 'faint' : 'state';
  }
  return HEADLINE.test(before.replace(LABEL, '')) && AFTER_HEADLINE.test(after) ? 'headline' : undefined;
}

function nounForm(before: string, noun: string, after: string, sentence: string): Form | undefined {
  const ending = after.replace(BEFORE_DONE_JA, '');
  if (ending.startsWith('しましたと')) return undefined;
  if (DONE_JA.test(ending))
    return ending.startsWith('済') ? 'state' : /^(?:成功|完了)$/.test(ending) ? 'headline' : 'event';
  if (NOUN_DONE_EN.test(after) || (TICKED.test(before) && AFTER_TICKED.test(after))) return 'event';
  if (CARRIED_OUT.test(after) && ENDS_WELL.test(sentence)) return 'event';
  const continues = CONTINUES.test(after) && (after !== '' || before === '') && ENDS_DONE.test(sentence);
  const rest = sentence.slice(sentence.indexOf(noun));
  return continues && !AS_A_FEATURE.test(rest) && !FAILURE.test(sentence) ? 'event' : undefined;
}
