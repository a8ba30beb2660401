import type { Finding } from '../finding.js';
import { slipMessages } from '../messages/slips.js';
import type { WordingRule } from '../settings/slips.js';
import { reduceShell } from '../shell/reduce.js';
import { countPhrase, foldSpelling } from './spelling.js';
import { commandOf, type Matchers, quoted, type SlipTurn } from './turn.js';
import type { WrittenFile } from './written-files.js';

/** Their arguments are text to print or to look for. */
const PRINTERS = new Set(['echo', 'printf', 'grep', 'rg', 'which', 'man']);

/** Where the report, the added text or the commands break a rule from the settings or the DNA. */
export function wordingViolations(
  turn: SlipTurn,
  rules: readonly WordingRule[],
  files: readonly WrittenFile[],
  matchers: Matchers,
): Finding[] {
  const messages = slipMessages[turn.language];
  const folded = new Map<string, string>();
  const fold = (text: string): string => folded.get(text) ?? (folded.set(text, foldSpelling(text)).get(text) as string);
  /** How often each forbidden wording occurs. */
  const count = ({ phrases, pattern }: WordingRule, text: string): Map<string, number> => {
    const counts = new Map(phrases.map((phrase) => [phrase, countPhrase(fold(text), fold(phrase))]));
    for (const match of pattern ? matchers.find(pattern, text) : []) counts.set(match, (counts.get(match) ?? 0) + 1);
    return counts;
  };
  const added = (rule: WordingRule, after: string, before = ''): string | undefined => {
    const found = [...count(rule, after)].filter(([, times]) => times > 0);
    const earlier = found.length > 0 ? count(rule, before) : undefined;
    return found.find(([words, times]) => times > (earlier?.get(words) ?? 0))?.[0];
  };
  // Quotations and code are left out of this: to mention a word is not to use it.
  const ownWords = turn.sentences.map(({ text }) => text).join('\n');
  const commands = rules.some((rule) => rule.in === 'commands') ? commandsRun(turn) : [];

  return rules.flatMap((rule) => {
    const name = quoted(rule.name);
    const finding = (message: string, certain = true): Finding => ({
      level: 1,
      check: 'rule-violation',
      severity: certain ? rule.severity : 'note',
      message,
    });
    if (rule.in === 'report') {
      const words = added(rule, ownWords);
      return words ? [finding(messages.said(name, quoted(words)))] : [];
    }
    if (rule.in === 'commands') {
      const command = commands.find((each) => added(rule, each));
      // It cannot be taken back, so owning up is the repair.
      return command ? [finding(messages.ran(name, quoted(command)), !added(rule, turn.report))] : [];
    }
    return files.flatMap(({ path, before, after, certain }) => {
      const words = (rule.paths.length === 0 || matchers.inGlobs(path, rule.paths)) && added(rule, after, before);
      return words ? [{ ...finding(messages.wrote(name, quoted(words), path), certain), path }] : [];
    });
  });
}

/** Each program that ran, with its arguments. One with a space in it is text, such as a commit's message. */
function commandsRun({ events }: SlipTurn): string[] {
  return events
    .filter(({ ok }) => ok !== false)
    .flatMap((event) => reduceShell(commandOf(event) ?? '', { cwd: '/' }).commands)
    .filter(({ program }) => !PRINTERS.has(program))
    .map(({ via, argv }) => [...via, ...argv].map((word) => (/\s/.test(word) ? '…' : word)).join(' '));
}
