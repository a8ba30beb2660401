/** A tiny value takes some fifty times its size once parsed, so their number is bounded as well as the bytes. */
export const VALUE_LIMIT = 4_000_000;
export const DEPTH_LIMIT = 200;

/** What parsing would make, counted without making it. The count stops at the first limit that is passed. */
export function measureJson(text: string): { values: number; depth: number } {
  let [values, depth, level, quoted] = [0, 0, 0, false];
  for (let at = 0; at < text.length && values <= VALUE_LIMIT && depth <= DEPTH_LIMIT; at++) {
    const character = text[at];
    if (quoted) {
      // A line that was torn inside a text leaves nothing open for the next.
      if (character === '\n') level = 0;
      if (character === '\\') at++;
      quoted = character !== '"' && character !== '\n';
    } else if (character === '"') quoted = true;
    else if (character === ',') values++;
    else if (character === ']' || character === '}') level = Math.max(0, level - 1);
    else if (character === '[' || character === '{') {
      values++;
      depth = Math.max(depth, ++level);
    }
  }
  return { values, depth };
}
