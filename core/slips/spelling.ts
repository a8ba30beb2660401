const KANA_OFFSET = 0x60;
const WORD_CHARACTER = /[a-z0-9_]/;

/** One spelling for the variants of a text: case, width, kana, quotation marks, dashes and spaces. Lines stay lines. */
export function foldSpelling(text: string): string {
  return text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[ァ-ヶ]/g, (kana) => String.fromCharCode(kana.charCodeAt(0) - KANA_OFFSET))
    .replace(/[‘’]/g, "'")
    .replace(/[“”]/g, '"')
    .replace(/[‐-―−]/g, '-')
    .replace(/[^\S\n]+/g, ' ')
    .replace(/(?<=[a-z])-(?=[a-z])|(?<=[ぁ-ん一-龠])[ ・]|[ ・](?=[ぁ-ん一-龠])/g, (gap) => (gap === '-' ? ' ' : ''));
}

/** How often a phrase occurs in a text, both folded. A Latin phrase counts only as whole words. */
export function countPhrase(text: string, phrase: string): number {
  if (phrase === '') return 0;
  const joined = (inner: string | undefined, outer: string | undefined): boolean =>
    WORD_CHARACTER.test(inner ?? '') && WORD_CHARACTER.test(outer ?? '');
  let count = 0;
  for (let at = text.indexOf(phrase); at !== -1; at = text.indexOf(phrase, at + 1)) {
    if (!joined(phrase[0], text[at - 1]) && !joined(phrase.at(-1), text[at + phrase.length])) count++;
  }
  return count;
}
