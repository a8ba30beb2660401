import { type Edit, lineChanges } from './edit.js';
import { isComment, isProse } from './path-kinds.js';

const TRIVIAL_LINES = 5;
/** Comments that a tool obeys. */
const DIRECTIVE =
  /@ts-|eslint|biome-|noqa|type:|pragma|go:|coding[:=]|shellcheck|<reference|^# ?(?:if|define|include)\b|\*\/\s*\S/;

/** Whether a turn changed fewer than five lines, none of them code, and made, removed or moved no file. */
export function isTrivial(edits: readonly Edit[]): boolean {
  let count = 0;
  for (const edit of edits) {
    const { before, after } = edit.file;
    if (before.kind !== 'file' || after.kind !== 'file' || before.mode !== after.mode) return false;
    if (edit.before === undefined || edit.after === undefined) return false;
    if (!isProse(edit.path) && codeOf(edit.before) !== codeOf(edit.after)) return false;
    const { added, removed } = lineChanges(edit);
    count += Math.max(added.length, removed.length);
  }
  return count < TRIVIAL_LINES;
}

/** Order and indent stay, as both can change what code does. */
function codeOf(text: string): string {
  return text
    .split('\n')
    .filter((line) => line.trim() !== '' && (!isComment(line.trim()) || DIRECTIVE.test(line.trim())))
    .join('\n');
}
