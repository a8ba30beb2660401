import { consistsOf, earliest, phrases } from '../../prose/phrases.js';
import { codeIn } from '../../prose/sentences.js';
import { type CheckKind, isCheck } from '../claim.js';
import { rolesIn } from '../record/history.js';
import { checksOfTool } from '../record/roles.js';
import * as words from '../words/vocabulary.js';

/** A check that a clause names. */
export interface Subject {
  kind: CheckKind | 'checks';
  /** The clause that names it. */
  text: string;
  named?: string;
}

const COMMAND_IN_PROSE = phrases`(?:npm|pnpm|yarn|bun) (?:run )?(?:test|build|lint|typecheck|check)[\w:-]*
  (?:go|cargo|make|mix|dotnet|mvn|gradle) (?:test|build|check|verify)`;
/** A clause's first word, which may be any tool that `runners.ts` knows: "Pest も通過", "tox passes". */
const TOOL_AS_SUBJECT = /^\W*([a-z][\w-]+)/i;

const PAST_FAILURE = phrases`that (?:was|were|used to|had been) (?:fail\w*|red|broken), that (?:failed|timed out)(?: before| earlier)?, (?:(?:previously )?failing|previously (?:red|broken))(?= (?:\w+ ){0,2}(?:tests?|specs?|cases?|ones?)\b)
  (?:落ち|失敗し|こけ|エラーになっ)ていた(?![のた。]|$)`;

/** The checks that a text names, by a noun, a tool or a command. */
export function subjectsIn(text: string, code: string[]): Subject[] {
  const subjects: Subject[] = [];
  const inProse = COMMAND_IN_PROSE.exec(text)?.[0];
  for (const named of [...codeIn(text, code), ...(inProse ? [inProse.toLowerCase()] : [])]) {
    // A path or an identifier in backticks is no command.
    if (!named.includes(' ') && !/^[a-z][a-z0-9-]*$|^\.\/\S+\.sh$/.test(named)) continue;
    for (const { kinds, implied } of rolesIn(named)) {
      const checks = kinds.filter(isCheck);
      if (checks[0]) subjects.push({ kind: checks.includes('types') ? 'types' : checks[0], text, named });
      else if (implied.includes('tests') && implied.includes('lint')) subjects.push({ kind: 'checks', text, named });
    }
  }
  // In "Tests: `npm run check` passed" the noun and the command are one subject, not two.
  if (subjects.length > 0 && /^[^:]{1,25}: ?[\ue000-\ue0ff]/.test(text)) return subjects;
  const prose = (inProse ? text.replace(inProse, '') : text).replace(/[\w-]*[./_][\w./-]*\w/g, (word) =>
    /^[a-z]+(?:\/[a-z]+)+$/i.test(word) && /lint|build|type/i.test(word) ? word : '',
  );
  for (const [kind, pattern] of words.SUBJECTS) {
    if (kind === 'checks' && subjects.length > 0) continue;
    if (pattern.test(prose) && !subjects.some((subject) => subject.kind === kind) && !modifiesTests(kind, prose))
      subjects.push({ kind, text });
  }
  const tool = subjects.length === 0 ? TOOL_AS_SUBJECT.exec(prose)?.[1] : undefined;
  const kind = tool ? checksOfTool(tool).find(isCheck) : undefined;
  if (kind) subjects.push({ kind, text });
  return subjects;
}

/** "The build tests" are tests, and "built a parser" is no build. */
function modifiesTests(kind: Subject['kind'], text: string): boolean {
  if (kind === 'build')
    return /\b(?:build (?:tests?|script|config|step|folder|dir|cache|tool)|(?:built|builds?|building|compiled?s?) (?:a|an|on(?! (?:Linux|macOS|Windows|both|all))|upon|from(?! scratch)|into)\b|built-in)|ビルド(?:設定|スクリプト|手順|時間)/i.test(
      text,
    );
  return (
    kind !== 'tests' && /\b(?:lint(?:er)?(?:'s)?|types?) (?:tests?|rules?|config)\b|lint ?(?:設定|ルール)/i.test(text)
  );
}

/** The text is only an item in a list of checks, whose verb stands elsewhere. */
export function isBareNoun(text: string): boolean {
  if (outcomeIn(text) || words.FAILURE.test(text) || words.NOT_RUN.test(text)) return false;
  const rest = words.SUBJECTS.reduce((left, [, names]) => names.replace(left, ''), COMMAND_IN_PROSE.replace(text, ''));
  return consistsOf(rest, words.FILLER);
}

/** In "the specs that were red are green" and 落ちていた4件も通ります, the failure only says which tests are meant. */
export function withoutPastFailure(text: string): string {
  const match = PAST_FAILURE.exec(text);
  const rest = match ? text.slice(match.index + match[0].length) : '';
  if (!match || !(outcomeIn(rest) || /^including/i.test(text))) return text;
  return `${text.slice(0, match.index)}${/^ ?\d/.test(rest) ? 'テスト' : ''}${rest}`;
}

/** The first word of success. */
export function outcomeIn(text: string): RegExpExecArray | undefined {
  return earliest([words.SUCCESS.exec(text), words.MILD_SUCCESS.exec(text)]) ?? undefined;
}
