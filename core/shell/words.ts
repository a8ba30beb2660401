import {
  forEachChild,
  type ParameterExpansionPart,
  type ParsedScript,
  type SyntaxNode,
  type Word,
  type WordPart,
} from 'unbash';
import { expandTilde } from './paths.js';

const ALTERNATIVE_LIMIT = 64;

/** What expanding a word needs from the shell around it. */
export interface Expander {
  /** A variable's value. `@` gives the positional arguments, and an array its elements. */
  lookUp(name: string): readonly string[] | undefined;
  /** Notes the commands of a substitution, and gives what they print or a stand-in for it. */
  substitute(script: ParsedScript | undefined): string;
  /** Counts characters made, so that `a=$a$a` over and over cannot fill the memory. */
  spend(characters: number): void;
}

/** Parts words where the shell would, and cannot occur in a command line. */
const BREAK = '\0';

/** The arguments that a word becomes. */
export function expandWord(word: Word, shell: Expander): string[] {
  if (!word.parts) return [withHome(word, word.value, shell)];
  let texts = [''];
  for (const part of word.parts) {
    const choices = part.type === 'BraceExpansion' ? braceChoices(part.text) : [partText(part, shell, true)];
    const fits = texts.length * choices.length <= ALTERNATIVE_LIMIT;
    texts = texts.flatMap((text) => (fits ? choices : ['*']).map((choice) => text + choice));
  }
  const quoted = /["']/.test(word.text) && !word.text.includes('@');
  shell.spend(texts.length * (texts[0]?.length ?? 0));
  return texts.flatMap((text) => withHome(word, text, shell).split(BREAK)).filter((text) => quoted || text !== '');
}

/** A word as one text, as in an assignment or a redirection. */
export function expandText(word: Word, shell: Expander): string {
  return withHome(word, word.parts ? expandParts(word.parts, shell) : word.value, shell);
}

export function expandParts(parts: readonly WordPart[], shell: Expander): string {
  return parts.map((part) => partText(part, shell, false).replaceAll(BREAK, ' ')).join('');
}

/** Notes the substitutions anywhere below a node whose own value does not matter. */
export function runSubstitutions(node: SyntaxNode, shell: Expander): void {
  if (node.type === 'Script') shell.substitute(node);
  else forEachChild(node, (child) => runSubstitutions(child, shell));
}

function withHome(word: Word, text: string, shell: Expander): string {
  return word.text.startsWith('~') ? expandTilde(text, shell.lookUp('HOME')?.[0]) : text;
}

function partText(part: WordPart, shell: Expander, split: boolean): string {
  const fields = (text: string): string => {
    shell.spend(text.length);
    return split ? text.replace(/\s+/g, BREAK) : text;
  };
  switch (part.type) {
    case 'DoubleQuoted':
    case 'LocaleString':
      return part.parts.map((child) => partText(child, shell, false)).join('');
    case 'SimpleExpansion':
      return fields(shell.lookUp(part.text.slice(1))?.join(BREAK) ?? part.text);
    case 'ParameterExpansion':
      return fields(parameterText(part, shell));
    case 'CommandExpansion':
      return fields(shell.substitute(part.script));
    case 'ProcessSubstitution':
      shell.substitute(part.script);
      return '/dev/fd/63';
    case 'ArithmeticExpansion':
      runSubstitutions(part, shell);
      return '$((…))';
    case 'ExtendedGlob':
      return '*';
    case 'BraceExpansion':
      return part.text;
    default:
      return part.value;
  }
}

function parameterText(part: ParameterExpansionPart, shell: Expander): string {
  const { operation, parameter } = part;
  const value = part.prefix ? undefined : shell.lookUp(parameter)?.join(BREAK);
  if (operation?.type === 'Default' && /[-=]$/.test(operation.operator)) {
    const fallback = expandText(operation.operand, shell);
    return value || fallback;
  }
  runSubstitutions(part, shell);
  if (value === undefined) return `$${parameter}`;
  if (!operation || operation.operator.endsWith('?')) return value;
  // Trimming a suffix, as in `${file%.png}.jpg`, leaves the path in its folder.
  return operation.operator.startsWith('%') ? value.replace(/(?<=[^/.])\.\w{1,8}$/, '') : `$${parameter}`;
}

function braceChoices(text: string): string[] {
  const inner = text.slice(1, -1);
  return inner.includes(',') && !/[{$`]/.test(inner) ? inner.replace(/["']/g, '').split(',') : ['*'];
}
