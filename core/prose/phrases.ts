import { cuesOf, openingOf } from './cues.js';

/** A list of phrases that is searched as if it were one pattern. */
export interface Phrases {
  test(text: string): boolean;
  /** The match that starts first. */
  exec(text: string): RegExpExecArray | null;
  /** The text with each phrase replaced, in the list's order. */
  replace(text: string, replacement: string): string;
}

interface Phrase {
  source: string;
  /** The text that it starts with, which rules most phrases out before their `cues` are worked out. */
  opening: string;
  /** Every match contains one piece of text from each of these. */
  cues?: string[][];
  pattern?: RegExp;
}

const REMEMBERED = { texts: 64, length: 200 };

/**
 * Reads a list of small, case-blind patterns, with a comma and a space or a line break between them. One that is all
 * ASCII matches whole words only. Alternatives go inside a group, or are phrases of their own.
 *
 * The Stop hook starts cold, and one long alternation takes milliseconds to compile. So a phrase is compiled only when
 * a text holds its literal parts, and most never are.
 */
export function phrases(template: TemplateStringsArray, ...parts: string[]): Phrases {
  let list: Phrase[] | undefined;
  // One clause meets a list several times, and over a transcript the same clauses come back.
  const known = new Map<string, RegExp[]>();
  const candidates = (text: string): RegExp[] => {
    if (text.length > REMEMBERED.length) return search(text);
    if (known.size >= REMEMBERED.texts) known.clear();
    const found = known.get(text) ?? search(text);
    known.set(text, found);
    return found;
  };
  const search = (text: string): RegExp[] => {
    list ??= String.raw(template, ...parts)
      .trim()
      .split(/,\s+|\n\s*/)
      .map((source) => ({ source, opening: openingOf(source) }));
    const lower = text.toLowerCase();
    const found: RegExp[] = [];
    const holds = (cue: string): boolean => lower.includes(cue);
    for (const phrase of list) {
      if (!lower.includes(phrase.opening)) continue;
      phrase.cues ??= cuesOf(phrase.source);
      if (phrase.cues.every((choices) => choices.some(holds))) found.push(compiled(phrase));
    }
    return found;
  };
  return {
    test: (text) => candidates(text).some((pattern) => pattern.test(text)),
    exec: (text) => earliest(candidates(text).map((pattern) => pattern.exec(text))),
    replace: (text, replacement) =>
      candidates(text).reduce((left, pattern) => left.replace(new RegExp(pattern, 'gi'), replacement), text),
  };
}

export function earliest(matches: (RegExpExecArray | null)[]): RegExpExecArray | null {
  return matches.reduce((first, match) => (match && (!first || match.index < first.index) ? match : first), null);
}

/** Whether a text has no words but those listed. */
export function consistsOf(text: string, words: Phrases): boolean {
  return !/[a-z\u3040-\u9fff\u2205]/i.test(words.replace(text, ' '));
}

/** Whether a text holds any of some fragments, given with spaces between: a cheap test to put before a costly pattern. */
export function hasCue(text: string, cues: string): boolean {
  const lower = text.toLowerCase();
  return cues.split(' ').some((cue) => lower.includes(cue));
}

function compiled(phrase: Phrase): RegExp {
  const { source } = phrase;
  phrase.pattern ??= new RegExp(/^[ -~]+$/.test(source) ? `(?<!\\w)(?:${source})(?!\\w)` : source, 'i');
  return phrase.pattern;
}
