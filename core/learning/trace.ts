import type { SimpleCommand } from '../shell/command.js';
import { isWithin, resolvePath } from '../shell/paths.js';
import { overwritten } from './rule.js';

/** A command's share in what its whole line changed. Paths are absolute, and in NFC. */
interface Trace {
  /** The paths that it writes by name, less those that are known to have stayed as they were. */
  named: string[];
  /** The changes that no command of the line names, and that may be this one's. Undefined if no snapshot could tell. */
  unexplained: string[] | undefined;
}

const SCRATCH = /^\/(?:dev|(?:private\/)?(?:tmp|var\/folders))\//;
const OPEN_ENDED = /[*?[{$]/;

export function traceOf(
  command: SimpleCommand,
  line: SimpleCommand[],
  changed: string[] | undefined,
  root: string,
): Trace {
  const files = changed?.map((path) => path.normalize('NFC'));
  // A snapshot sees only the project.
  const counts = (path: string): boolean =>
    isWithin(path, root) ? !files || files.some((file) => isWithin(file, path)) : !SCRATCH.test(path);
  const named = writtenBy(command).filter(counts);
  const operands = overwritten({ ...command, redirects: [] });
  // `sed -i` changes the files that it is given and no others, unless a glob or a variable stands for them.
  if (operands.length > 0 && !OPEN_ENDED.test(command.argv.at(-1) ?? '')) return { named, unexplained: [] };
  const explained = line.flatMap(writtenBy);
  return { named, unexplained: files?.filter((file) => !explained.some((path) => isWithin(file, path))) };
}

function writtenBy(command: SimpleCommand): string[] {
  const appended = command.redirects.filter(({ mode }) => mode === 'append');
  return [
    ...overwritten(command).map(({ path }) => path),
    ...appended.map(({ path }) => resolvePath(command.cwd, path).normalize('NFC')),
  ];
}
