import { readUndoRequest } from '../recovery/request.js';
import { foldSpelling } from '../slips/spelling.js';
import { complaintIn } from './complaint.js';
import { keywords, mentions } from './keywords.js';
import { blankQuotations, ownLines, promptSentences } from './prompt-text.js';
import { requestAsks } from './split.js';

/** What "as usual" was traced to: one earlier request, two that fit equally, or none. */
export interface Precedents {
  phrase: string;
  candidates: string[];
  /** True where the prompt says nothing else, so that the earlier request is the whole of it. */
  bare: boolean;
}

const EARLIER_PROMPTS = 5;
const PAST_TASKS = 200;
/** "All" with no noun of its own. `Run all the tests` and `テストを全部` name what they mean. */
const ALL =
  /\b(?:all of (?:them|those|these|the above)|(?:them|those) all|all the above|(?<=\b(?:do|fix) )(?:it all|everything|all|both)(?=[.!,]|$| please))|(?<=^|[、\s]|じゃあ?|では|それ|これ|それら|残り[はを]?|(?:それ|これ|それら)を)(?:全部|ぜんぶ|全て|すべて|まとめて)(?=、?(?:まとめて)?(?:やっ|お願い|おねがい|よろしく|頼|進め|対応|直し|修正|実装|実行|片付け|で?[。!！]?$))/i;
const HABIT =
  /\b(?:as usual|the usual(?: way| thing| routine)?|(?:like|as) (?:always|we always do))\b|いつもの(?:ように|やつ|感じで|通り)?|いつも(?:通り|どおり|みたいに|と同じ(?:ように)?)|例のやつ/i;
const LAST_TIME =
  /\b(?:(?:the )?same (?:way )?as|like|as) (?:last time|before(?=[.!,]|$))|(?:この前|前回|こないだ|この間)(?:みたいに|のように|と同じ(?:ように)?|と同様に?|通り)|(?<!と)同じように/i;

/** The word by which a prompt points at everything said before, if it does. */
export function allReference(prompt: string): string | undefined {
  const sentences = ownSentences(prompt);
  // After a sentence with a subject of its own, "them" is that subject.
  const at = sentences.findIndex((sentence) => ALL.test(sentence));
  const match = ALL.exec(sentences[at] ?? '');
  if (!match) return undefined;
  const { 0: phrase, index, input } = match;
  const before = `${sentences.slice(0, at).join(' ')} ${input.slice(0, index)}`;
  const named = keywords(before).filter(
    (word) => !/^(?:yes|yeah|okay|sure|great|thanks|good|now|ahead|let|implement|apply|finish|handle|了解)$/.test(word),
  );
  return named.length === 0 && !/(?:^|\s)(?:did|are|is|do you|have)\b.*\?$/i.test(input) ? phrase : undefined;
}

/** What the last five prompts, given oldest first, asked for or listed. */
export function earlierAsks(prompts: readonly string[], triggers: readonly string[]): string[] {
  return prompts
    .slice(-EARLIER_PROMPTS)
    .filter((prompt) => allReference(prompt) === undefined)
    .flatMap((prompt) => {
      const asks = requestAsks(prompt, triggers);
      return asks.length > 0
        ? asks
        : ownLines(prompt).flatMap(({ text, bullet }) => (bullet === undefined ? [] : [text]));
    });
}

/** Traces "as usual" or "like last time" to earlier requests, given newest first. They are read only if it is there. */
export function findPrecedents(prompt: string, pastTasks: () => string[]): Precedents | undefined {
  const sentence = ownSentences(prompt).find((each) => HABIT.test(each) || LAST_TIME.test(each));
  if (sentence === undefined) return undefined;
  const habit = HABIT.exec(sentence)?.[0];
  const phrase = habit ?? LAST_TIME.exec(sentence)?.[0] ?? '';
  const words = keywords(sentence.replace(phrase, ' '));
  // "It fails as usual" and "make it work as before" describe, and point at no request.
  const describes = /\b(?:works?|behaves?|looks?|fails?|working)\b|動[くかい]|表示され/i.test(sentence);
  if (describes || (words.length > 0 && requestAsks(sentence).length === 0 && !/(?:で|に|を)[。!！]?$/.test(sentence)))
    return undefined;

  const past = pastTasks()
    .slice(0, PAST_TASKS)
    .filter((task) => !complaintIn(task) && !readUndoRequest(task))
    .map((task) => ({ task, text: ownSentences(task).join(' ') }))
    .filter(
      ({ task, text }) =>
        !HABIT.test(text) && !LAST_TIME.test(text) && !allReference(task) && keywords(text).length > 0,
    );
  const fits = new Map<string, { task: string; shared: number; times: number }>();
  for (const { task, text } of past) {
    const shared = words.filter((word) => mentions(text.normalize('NFKC').toLowerCase(), word)).length;
    const key = foldSpelling(task).replace(/[\s.。!、,]/g, '');
    const fit = fits.get(key) ?? { task, shared, times: 0 };
    fits.set(key, { ...fit, times: fit.times + 1 });
  }
  // The sort is stable, so among equals the newest stays first.
  const ranked = [...fits.values()]
    .filter(({ shared }) => shared > 0 || words.length === 0 || !habit)
    .sort((a, b) => b.shared - a.shared || (habit ? b.times - a.times : 0));
  const [best, second] = ranked;
  const tied = habit && second && second.shared === best?.shared && second.times === best.times;
  return { phrase, candidates: ranked.slice(0, tied ? 2 : 1).map(({ task }) => task), bare: words.length === 0 };
}

/** The person's own sentences, with quotations blanked. */
function ownSentences(prompt: string): string[] {
  return ownLines(prompt).flatMap(({ text }) => promptSentences(text).map(blankQuotations));
}
