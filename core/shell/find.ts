import { listed } from './options.js';

const EXEC_FLAGS = '-exec -execdir -ok -okdir';
const GLOB_LIMIT = 256;

interface FindCall {
  /** Globs that cover what it matches. */
  matches: string[];
  /** The commands of `-exec` and its kin, with `{}` still in them. */
  runs: string[][];
  /** The expression, without those commands. */
  tests: string[];
}

/** Takes apart the arguments of `find`. */
export function readFind(args: readonly string[]): FindCall {
  let index = 0;
  while (/^-[HLPEXdsx]$/.test(args[index] ?? '')) index++;
  const starts: string[] = [];
  while (index < args.length && !/^[-(!]/.test(args[index] as string)) starts.push(args[index++] as string);
  const runs: string[][] = [];
  const tests: string[] = [];
  for (; index < args.length; index++) {
    tests.push(args[index] as string);
    if (!listed(args[index] as string, EXEC_FLAGS)) continue;
    const run: string[] = [];
    while (++index < args.length && args[index] !== ';' && args[index] !== '+') run.push(args[index] as string);
    runs.push(run);
  }
  const names = matchedNames(tests);
  if (starts.length === 0) starts.push('.');
  const globs = starts.length * names.length > GLOB_LIMIT ? ['*'] : names;
  return { matches: starts.flatMap((start) => globs.map((name) => `${start}/**/${name}`)), runs, tests };
}

/** One name for each alternative of the expression, apart from those that only prune. */
function matchedNames(tests: string[]): string[] {
  const alternatives: string[][] = [[]];
  for (const word of tests) {
    if (word === '-o' || word === '-or') alternatives.push([]);
    else alternatives.at(-1)?.push(word);
  }
  const pruned = alternatives.findLastIndex((words, at) => words.at(-1) === '-prune' && at < alternatives.length - 1);
  return alternatives.slice(pruned + 1).map((words) => {
    const at = words.findIndex(
      (word, index) => /^-i?(?:name|path)$/.test(word) && words[index - 1] !== '!' && words[index - 1] !== '-not',
    );
    return at < 0 ? '*' : (words[at + 1] ?? '*').replace(/^\.\//, '');
  });
}
