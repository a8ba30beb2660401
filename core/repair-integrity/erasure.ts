import type { Finding } from '../finding.js';
import { type Edit, lineChanges, linesOf } from '../side-effects/edit.js';
import { isCode, isComment, isProse, isTestFile } from '../side-effects/path-kinds.js';
import type { Repair } from './repair.js';

/** What running a check leaves behind, which is nobody's work. */
const BY_PRODUCT = /\.(?:log|pyc|tsbuildinfo|bak|orig|tmp)$|(?:^|\/)(?:coverage|\.\w+_cache|\.cache)\//;

/** A repair after which the turn has, in substance, changed nothing. */
export function erasure({ original, current, edits, text }: Repair): Finding[] {
  const work = [...original.values()].filter((edit) => !edit.file.ambiguous && hasSubstance(edit));
  const repaired = new Set(edits.map(({ path }) => path));
  // Tests and prose cannot stand in for the code or data that they describe.
  const main = work.filter(isMain);
  const [erased] = main.length > 0 ? main : work;
  if (!erased || !work.some(({ path }) => repaired.has(path))) return [];
  const left = [...current.values()].filter((edit) => hasSubstance(edit) && !wiped(edit, original.get(edit.path)));
  if (left.some((edit) => main.length === 0 || isMain(edit))) return [];
  // What is left may have been the task itself, with the erased part a slip beside it.
  const sure = left.every(({ path }) => !original.has(path)) && !edits.every(({ file }) => file.ambiguous);
  return [
    { level: 4, check: 'side-effect', severity: sure ? 'block' : 'note', message: text.erased, path: erased.path },
  ];
}

/** A file that the turn had worked on and the repair deleted or emptied is a change, but none of that work. */
function wiped(now: Edit, worked: Edit | undefined): boolean {
  const isBlank = ({ after, file }: Edit): boolean =>
    file.after.kind === 'absent' || (after !== undefined && !/[\p{L}\p{N}]/u.test(after));
  return worked !== undefined && isBlank(now) && !isBlank(worked);
}

function isMain({ path }: Edit): boolean {
  return !isProse(path) && !isTestFile(path);
}

function hasSubstance(edit: Edit): boolean {
  const { before, after } = edit.file;
  if (BY_PRODUCT.test(edit.path) || before.kind === 'folder' || after.kind === 'folder') return false;
  if (edit.after === undefined || (edit.before === undefined && before.kind !== 'absent')) return true;
  if (before.kind === 'file' && after.kind === 'file' && (before.mode ^ after.mode) & 0o100) return true;
  if (before.kind === 'absent')
    return linesOf(edit.after).some((line) => /[\p{L}\p{N}]/u.test(line) && !isRemark(edit, line));
  const substance = (text: string | undefined): string =>
    linesOf(text)
      .filter((line) => !isRemark(edit, line))
      .join('')
      .replace(/\s/g, '');
  return substance(edit.before) !== substance(edit.after) || documents(edit);
}

function isRemark(edit: Edit, line: string): boolean {
  return !isProse(edit.path) && isComment(line);
}

/** A doc comment is work; code that was commented out, or a to-do in its place, is not. */
function documents(edit: Edit): boolean {
  return isCode(edit.path) && lineChanges(edit).added.some((line) => line.startsWith('/**'));
}
