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
  /** Text that every match contains. */
  cue: string;
  pattern?: RegExp;
}

/** Whatever in a pattern is not required, literal text: groups two deep, classes, escapes, optional characters. */
const NOT_LITERAL = /\((?:[^()]|\([^()]*\))*\)|\[[^\]]*\]|\\u\w{4}|\\.|\{[\d,]+\}|[^)\]][?*]|[.^$+?*]/;

/**
 * Reads a list of small, case-blind patterns, with a comma and a space or a line break between them. One that is all
 * ASCII matches whole words only.
 *
 * The Stop hook starts cold, and one long alternation takes milliseconds to compile. So a phrase is compiled only when
 * a text holds its longest literal part, and most never are.
 */
export function phrases(template: TemplateStringsArray, ...parts: string[]): Phrases {
  let list: Phrase[] | undefined;
  const candidates = (text: string): RegExp[] => {
    list ??= String.raw(template, ...parts)
      .trim()
      .split(/,\s+|\n\s*/)
      .map((source) => ({ source, cue: cueOf(source) }));
    const lower = text.toLowerCase();
    const found: RegExp[] = [];
    for (const phrase of list) if (lower.includes(phrase.cue)) found.push(compiled(phrase));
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

function cueOf(source: string): string {
  const literals = source.toLowerCase().split(NOT_LITERAL);
  if (literals.some((literal) => /[|()]/.test(literal))) return '';
  return literals.reduce((longest, literal) => (literal.length > longest.length ? literal : longest));
}

function compiled(phrase: Phrase): RegExp {
  const { source } = phrase;
  phrase.pattern ??= new RegExp(/^[ -~]+$/.test(source) ? `(?<!\\w)(?:${source})(?!\\w)` : source, 'i');
  return phrase.pattern;
}
