import type { SimpleCommand } from '../shell/command.js';
import { hasFlag } from '../shell/options.js';
import { isProduction, isThrowaway } from './environment.js';
import { type Kind, weight } from './kinds.js';

/** Kinds that depend on where the command is aimed. */
const SETTLED = {
  /** Moves a schema forward. */
  migrate: (command) => (isProduction(command) ? 'deploy' : 'local'),
  /** Empties a database. */
  reset: (command) => (isThrowaway(command) ? 'local' : 'wipe'),
  /** Changes a running system in a way that can be changed back. */
  change: (command) => (isThrowaway(command) ? 'local' : isProduction(command) ? 'deploy' : 'external'),
  /** Removes something from a cluster. */
  remove: (command) => (isThrowaway(command) ? 'local' : 'destroy'),
  /** Stops or restarts a process. */
  interrupt: (command) => (command.place?.kind === 'remote' ? 'deploy' : 'local'),
} satisfies Record<string, (command: SimpleCommand) => Kind>;

type Outcome = Kind | keyof typeof SETTLED;

/**
 * What a program's subcommands do, as phrases with commas between. A phrase's words must start the operands, and its flags
 * be present. `a|b` is either, `*` in a word is any text, `...` any operands, and `!-x` a flag that must be absent.
 * The longest phrase wins, and of equals the heaviest.
 */
export type Phrases = Partial<Record<Outcome, string>> & {
  /** When no phrase fits: an outcome, or `service` to reason from the words, knowing that the program works on a service. */
  otherwise?: Outcome | 'service';
};

/** By the names of the programs, with spaces between. */
export type Family = Record<string, Phrases>;

const OPERAND_LIMIT = 24;

interface Operand {
  word: string;
  /** It follows a flag, so it may be that flag's value. */
  optional: boolean;
}

export function matchPhrases(phrases: Phrases, command: SimpleCommand): { kind: Kind; words: string[] } | undefined {
  const args = command.argv.slice(1);
  const given = args
    .flatMap((word, index) =>
      word[0] === '-' ? [] : { word: word.toLowerCase(), optional: /^-[^=]+$/.test(args[index - 1] ?? '') },
    )
    .slice(0, OPERAND_LIMIT);
  let best: { kind: Kind; words: string[]; score: number } | undefined;
  for (const [outcome, list] of Object.entries(phrases)) {
    for (const phrase of outcome === 'otherwise' ? [] : list.split(',')) {
      const terms = phrase.trim().split(/\s+/);
      const words = matchWords(
        terms.filter((term) => !/^!?-/.test(term)),
        given,
      );
      const flags = words && matchFlags(terms, args);
      if (!words || !flags) continue;
      const kind = settle(outcome as Outcome, command);
      const score = (words.length + flags.length) * 100 + weight(kind);
      if (!best || score > best.score) best = { kind, words: [...words, ...flags].filter(Boolean), score };
    }
  }
  return best;
}

export function settle(outcome: Outcome, command: SimpleCommand): Kind {
  return outcome in SETTLED ? SETTLED[outcome as keyof typeof SETTLED](command) : (outcome as Kind);
}

function matchWords(terms: string[], given: Operand[]): string[] | undefined {
  const gap = terms[0] === '...';
  const [term, ...rest] = gap ? terms.slice(1) : terms;
  if (term === undefined) return [];
  for (const [index, { word, optional }] of given.entries()) {
    const after = term.split('|').some((choice) => fits(word, choice)) && matchWords(rest, given.slice(index + 1));
    if (after) return [term === '*' ? '' : word, ...after];
    if (!optional && !gap) return undefined;
  }
  return undefined;
}

function matchFlags(terms: string[], args: string[]): string[] | undefined {
  const names: string[] = [];
  for (const term of terms.filter((each) => /^!?-/.test(each))) {
    const flags = term.replace('!', '').split('|');
    if (hasFlag(args, ...flags) === (term[0] === '!')) return undefined;
    if (term[0] !== '!') names.push(flags[0] as string);
  }
  return names;
}

function fits(word: string, choice: string): boolean {
  const [start = '', middle, end] = choice.split('*');
  if (middle === undefined) return word === choice;
  return word.startsWith(start) && (end === undefined ? word.endsWith(middle) : word.includes(middle));
}
