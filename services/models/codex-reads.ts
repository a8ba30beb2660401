import { ifAllowed, readConfined } from './confine.js';

/** A word in quotes may hold spaces. Codex wraps the whole command in quotes once more, so each kind is tried alone. */
const WORDS = [/[^\s'"\\;|&<>()]+/g, /(?<=')[^']+(?=')/g, /(?<=")[^"\\]+(?=\\?")/g];
const WORD_LIMIT = 200;
const LINES_TRIED = 5000;
/** A line this short, such as a brace, proves nothing unless the file has no longer one. */
const TELLING_LENGTH = 8;

/**
 * The files that a shell command showed to the model. Codex has no tool for reading, and any program may print a file, so
 * this goes by effect: the command names the file, and its output holds a line of it. `ls` and `wc` do not count.
 */
export function filesShown(root: string, command: string, output: string): string[] {
  const words = new Set(WORDS.flatMap((word) => command.match(word) ?? []));
  return [...words].slice(0, WORD_LIMIT).filter((word) => {
    const text = ifAllowed(() => readConfined(root, word)) ?? '';
    const lines = text
      .split('\n', LINES_TRIED)
      .map((line) => line.trim())
      .filter(Boolean);
    const telling = lines.filter((line) => line.length >= TELLING_LENGTH);
    return (telling.length > 0 ? telling : lines).some((line) => output.includes(line));
  });
}
