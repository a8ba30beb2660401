import { affirmed } from '../../prose/clause.js';
import { clausesOf } from '../../prose/clauses.js';
import { phrases } from '../../prose/phrases.js';
import { codeIn, type Sentence, withCode } from '../../prose/sentences.js';
import { type ActionKind, type Claim, isCheck } from '../claim.js';
import { rolesIn } from '../record/roles.js';
import { ACTIONS, type ActionWords } from '../words/actions.js';
import { NOT_RUN } from '../words/failure.js';
import { formOf } from './action-forms.js';

const RAN_A_COMMAND = /(?:^|\bI |\band |\bthen )ran [\ue000-\ue0ff]|[\ue000-\ue0ff] ?[をも]実行(?:しました|済)/i;
/** "Sent the invoice that was pending." */
const WAS_WAITING = /\b(?:was|were) (?:pending|blocked)/;
/** A failure, a rehearsal, or what was there before. */
const NOT_THE_REAL_THING = phrases`❌, ✗, ✘, 🔴, rejected, dry[- ]?run(?! (?:first|and then))
  (?:the )?(?:old|previous) (?:version|revision|release|build|one)(?! (?:is|was|has been) (?:replaced|gone))
  失敗し, ドライラン(?!の(?:後|あと)), 旧(?:バージョン|リビジョン|版)[でが]`;
const EVERYTHING = /\b(?:all|everything)\b|すべて|全て|全部/i;

/** The sentence's claims to have committed, pushed, deployed, installed, sent or opened something. */
export function actionClaims(sentence: Sentence): Claim[] {
  const actions = Object.entries(ACTIONS) as [ActionKind, ActionWords][];
  return [...commandClaims(sentence), ...actions.flatMap(([kind, action]) => claimsOf(kind, action, sentence))];
}

function claimsOf(kind: ActionKind, action: ActionWords, sentence: Sentence): Claim[] {
  const { verb, noun, idiom, state, faint, topic, needs, unless } = action;
  const spokenOf = [verb, noun, idiom, state, faint, topic].some((list) => list?.test(sentence.text));
  if (!spokenOf || unless?.test(sentence.text)) return [];
  return clausesOf(sentence).flatMap((clause, index, all) => {
    const text = affirmed(clause);
    if (!text || NOT_RUN.test(text.replace(WAS_WAITING, '')) || NOT_THE_REAL_THING.test(text)) return [];
    const form = formOf(action, text, sentence.text, clause.joined ? all[index - 1]?.text : undefined);
    if (!form) return [];
    return {
      kind,
      quote: sentence.raw,
      words: withCode(text, sentence.code),
      extent: EVERYTHING.test(text) ? 'all' : undefined,
      loose: form === 'state' || form === 'mention',
      impersonal: form === 'headline' || form === 'state',
      faint: form === 'faint' || form === 'mention' || needs?.test(withCode(sentence.text, sentence.code)) === false,
    };
  });
}

/** "I ran `bundle install`" claims whatever that command does. */
function commandClaims(sentence: Sentence): Claim[] {
  if (!RAN_A_COMMAND.test(sentence.text)) return [];
  return clausesOf(sentence).flatMap((clause) => {
    const [command] = codeIn(RAN_A_COMMAND.exec(affirmed(clause) ?? '')?.[0] ?? '', sentence.code);
    const kinds = command ? rolesIn(command).flatMap((role) => role.kinds) : [];
    const words = withCode(clause.text, sentence.code);
    return kinds.filter((kind) => !isCheck(kind)).map((kind) => ({ kind, quote: sentence.raw, words, ranOnly: true }));
  });
}
