import { shortHash } from '../ids.js';
import { keywords, mentions } from '../requirements/keywords.js';
import type { Lesson } from './lesson.js';

/** What one agent has had of the lessons. */
export interface Heard {
  /** Hashes of the lessons' words, so that a reworded lesson is new. */
  told: string[];
  /** Those for which there was no room. They are told when their subject comes up. */
  waiting: string[];
  /** The words that bring one of them up. */
  cues: string[];
}

/** So many of the newest lessons go before the user's own lines, which could otherwise take all the room. */
const NEWEST_FIRST = 10;
/** A word that more waiting lessons than this share is a turn of phrase, and no subject. */
const SHARED_LIMIT = 8;
const CUES_PER_LESSON = 8;
const CUE_LIMIT = 4000;
/** The mark and the line feed around each lesson. */
const LINE_OVERHEAD = 4;

/** The lessons to tell now within `room` characters: those that are new, and those that `subject` touches. */
export function chooseLessons(
  lessons: Lesson[],
  before: Heard | undefined,
  subject: string,
  room: number,
): { tell: string[]; heard: Heard } {
  const told = new Set(before?.told);
  const waited = new Set(before?.waiting);
  const untold = byPriority(lessons)
    .map((text) => ({ text, hash: shortHash(text).slice(-8) }))
    .filter(({ hash }) => !told.has(hash));
  const cues = cuesOf(untold.map(({ text }) => text));
  const touched = (text: string): number => cues.get(text)?.filter((cue) => touches(subject, [cue])).length ?? 0;
  const due = untold
    .map((lesson) => ({ ...lesson, rank: waited.has(lesson.hash) ? touched(lesson.text) : CUES_PER_LESSON + 1 }))
    .filter(({ rank }) => rank > 0)
    .sort((a, b) => b.rank - a.rank);
  const tell: string[] = [];
  let left = room;
  for (const { text, hash } of due) {
    if (text.length + LINE_OVERHEAD > left) continue;
    left -= text.length + LINE_OVERHEAD;
    tell.push(text);
    told.add(hash);
  }
  const waiting = untold.filter(({ hash }) => !told.has(hash));
  const words = new Set([...cuesOf(waiting.map(({ text }) => text)).values()].flat());
  return {
    tell,
    heard: { told: [...told], waiting: waiting.map(({ hash }) => hash), cues: [...words].slice(0, CUE_LIMIT) },
  };
}

/** Whether a text, in lower case, holds any of the cues. */
export function touches(subject: string, cues: string[]): boolean {
  return subject !== '' && cues.some((cue) => mentions(subject, cue));
}

/** The lessons' words, each once, with those first that must not be left out. */
export function byPriority(lessons: Lesson[]): string[] {
  const learned = lessons.filter(({ record }) => record).reverse();
  const own = lessons.filter(({ record }) => !record);
  const ordered = [...learned.slice(0, NEWEST_FIRST), ...own, ...learned.slice(NEWEST_FIRST)];
  return [...new Set(ordered.map(({ text }) => text))];
}

/** Each text's rarest words. One that has none of its own keeps the least common, so that it can still come up. */
function cuesOf(texts: string[]): Map<string, string[]> {
  const words = texts.map((text) => keywords(text));
  const counts = new Map<string, number>();
  for (const word of words.flat()) counts.set(word, (counts.get(word) ?? 0) + 1);
  const count = (word: string): number => counts.get(word) ?? 0;
  return new Map(
    texts.map((text, index) => {
      const rarest = (words[index] ?? []).sort((a, b) => count(a) - count(b) || b.length - a.length);
      const telling = rarest.filter((word, at) => at === 0 || count(word) <= SHARED_LIMIT);
      return [text, telling.slice(0, CUES_PER_LESSON)];
    }),
  );
}
