import type { Phrases } from './phrases.js';

/** Only a `statement` says that something is so now, on the writer's own word. */
export type Mood = 'statement' | 'question' | 'instruction' | 'plan' | 'condition' | 'guess' | 'hearsay' | 'earlier';

/** A stretch of a sentence with one mood and one polarity. A noun in a list is a clause of its own. */
export interface Clause {
  /** A part of the sentence's `text`, in which "no errors", 問題なし and the like are reduced to `FAULTLESS`. */
  text: string;
  mood: Mood;
  negated: boolean;
  /** It follows a comma or an "and", as opposed to the start, a semicolon or a "but". */
  joined: boolean;
  /** What is stated as done, where the mood or denial is only that of an inner clause: "I told Sam" that it won't ship. */
  main?: string;
}

export type Part = Pick<Clause, 'text' | 'joined'>;

/** Stands for a negative phrase that means success, so that it is not taken for a denial. */
export const FAULTLESS = '\u2205';

export type MoodTable = readonly (readonly [Mood, Phrases])[];

/** The part of a clause that the writer affirms, if any. */
export function affirmed({ text, mood, negated, main }: Clause): string | undefined {
  return mood === 'statement' && !negated ? text : main;
}

/** The mood of the first row that has a phrase in the text. */
export function moodIn(text: string, table: MoodTable): Mood | undefined {
  return table.find(([, pattern]) => pattern.test(text))?.[0];
}

/** Cuts a sentence at each match. A part is not `joined` to the one before if the pattern's first group lies between. */
export function partsOf(text: string, breaks: RegExp): Part[] {
  const parts: Part[] = [];
  let start = 0;
  let joined = false;
  for (const match of [...text.matchAll(breaks), undefined]) {
    const part = text.slice(start, match?.index).trim();
    if (part) parts.push({ text: part, joined });
    if (!match) break;
    joined = match[1] === undefined && (joined || part !== '');
    start = match.index + match[0].length;
  }
  return parts;
}
