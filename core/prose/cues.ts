const SPECIAL = /[\\([{?*+.^$|]/;
/** Stands for a part of a pattern that is not literal text. */
const OPAQUE = '#';
const ESCAPE_OR_CLASS = /\\u\w{4}|\\.|\[[^\]]*\]/g;
const COUNT = /\{[\d,]+\}/g;
const NOT_REQUIRED = /.[?*]+|[.^$+#]/;

/**
 * What a text must hold, in lower case, for a pattern to have a chance: one string from each list. The lists come from
 * the pattern's literal text and from its outermost groups of alternatives.
 */
export function cuesOf(source: string): string[][] {
  const lower = source.toLowerCase();
  if (!SPECIAL.test(lower)) return [[lower]];
  const { outline, groups } = takeApart(lower.replace(ESCAPE_OR_CLASS, OPAQUE).replace(COUNT, '?'));
  if (outline.includes('|')) return [];
  const literals = outline.split(NOT_REQUIRED).map((literal) => [literal]);
  return [...literals, ...groups.map((group) => group.split('|').map(longestLiteral))];
}

/** The literal text, in lower case, with which every match of a pattern starts. It may be empty. */
export function openingOf(source: string): string {
  const end = source.search(SPECIAL);
  if (end < 0) return source.toLowerCase();
  const hasAlternatives = source.includes('|') && !source.slice(0, source.indexOf('|')).includes('(');
  // The last letter may be optional.
  return hasAlternatives ? '' : source.slice(0, Math.max(0, end - 1)).toLowerCase();
}

/** The pattern without its groups, and the bodies of the outermost required ones, without theirs. */
function takeApart(pattern: string): { outline: string; groups: string[] } {
  const open = [''];
  const groups: string[] = [];
  const pieces = pattern.split(/([()])/);
  pieces.forEach((piece, at) => {
    if (piece === '(') open.push('');
    else if (piece === ')') {
      const body = open.pop() ?? '';
      if (open.length === 1 && body.startsWith('?:') && !/^[?*]/.test(pieces[at + 1] ?? '')) groups.push(body.slice(2));
      open[open.length - 1] += OPAQUE;
    } else open[open.length - 1] += piece;
  });
  return { outline: open[0] ?? '', groups };
}

function longestLiteral(alternative: string): string {
  return alternative.split(NOT_REQUIRED).reduce((longest, each) => (each.length > longest.length ? each : longest));
}
