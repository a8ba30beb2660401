/** The line of the first marker that a merge left. In prose, a marker inside a code fence is an example. */
export function conflictLine(text: string, prose: boolean): number | undefined {
  if (!text.includes('<<<<<<< ') && !text.includes('>>>>>>> ')) return undefined;
  let fenced = false;
  for (const [index, line] of text.split('\n').entries()) {
    if (prose && /^ {0,8}(?:```|~~~)/.test(line)) fenced = !fenced;
    // SEARCH and REPLACE mark the edit blocks of prompts for coding models.
    if (!fenced && /^(?:<{7}|>{7}) (?!SEARCH|REPLACE|ORIGINAL|UPDATED)\S/.test(line)) return index + 1;
  }
  return undefined;
}
