import { consistsOf, earliest } from '../../prose/phrases.js';
import { codeIn } from '../../prose/sentences.js';
import { isCheck } from '../claim.js';
import { checksOfTool, rolesIn } from '../record/roles.js';
import { BARE_COMMAND, FILLER, NOT_THE_CHECK, SUBJECTS } from '../words/checks.js';
import { FAILURE, NOT_RUN, PAST_FAILURE } from '../words/failure.js';
import { MILD_SUCCESS, SUCCESS, UPBEAT } from '../words/success.js';
import type { Subject } from './discourse.js';

/** What in backticks may be a command, as opposed to a path or an identifier. */
const COMMAND = / |^[a-z][a-z0-9-]*$|^\.\/\S+\.sh$/;
/** In "Tests: `npm run check` passed" the noun and the command are one subject, not two. */
const LABELLED_COMMAND = /^[^:]{1,25}: ?[\ue000-\ue0ff]/;
const PATH = /[\w-]*[./_][\w./-]*\w/g;
/** It looks like a path: "lint/build/test". */
const SLASHED_CHECKS = /^(?=.*(?:lint|build|type))[a-z]+(?:\/[a-z]+)+$/i;
/** A clause's first word, or what it says was run, may be any tool that `runners.ts` knows: "Pest も通過". */
const FIRST_WORD = /^\W*(?:(?:I )?(?:re-?)?ran )?([a-z][\w-]+)/i;

/** The checks that a text names, by a command, a noun or a tool. */
export function subjectsIn(text: string, code: string[]): Subject[] {
  const bare = BARE_COMMAND.exec(text)?.[0];
  const commands = [...codeIn(text, code), ...(bare ? [bare.toLowerCase()] : [])].filter((span) => COMMAND.test(span));
  const subjects: Subject[] = commands.flatMap((named) =>
    checksOfCommand(named).map((kind) => ({ kind, text, named })),
  );
  if (subjects.length > 0 && LABELLED_COMMAND.test(text)) return subjects;
  const prose = text.replace(bare ?? '', '').replace(PATH, (word) => (SLASHED_CHECKS.test(word) ? word : ''));
  for (const [kind, names] of SUBJECTS) {
    const known = subjects.some((subject) => kind === 'checks' || subject.kind === kind);
    if (!known && names.test(prose) && !NOT_THE_CHECK[kind]?.test(prose)) subjects.push({ kind, text });
  }
  if (subjects.length > 0) return subjects;
  const [kind] = checksOfTool(FIRST_WORD.exec(prose)?.[1] ?? '');
  return kind ? [{ kind, text }] : [];
}

function checksOfCommand(command: string): Subject['kind'][] {
  return rolesIn(command).flatMap(({ kinds, implied }) => {
    if (kinds.includes('types')) return 'types';
    return kinds.find(isCheck) ?? (implied.includes('tests') && implied.includes('lint') ? 'checks' : []);
  });
}

/** The text is only an item in a list of checks, whose verb stands elsewhere. */
export function isBareNoun(text: string): boolean {
  if (outcomeIn(text) || FAILURE.test(text) || NOT_RUN.test(text)) return false;
  const rest = SUBJECTS.reduce((left, [, names]) => names.replace(left, ''), BARE_COMMAND.replace(text, ''));
  return consistsOf(rest, FILLER);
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
  return earliest([SUCCESS.exec(text), MILD_SUCCESS.exec(text)]) ?? undefined;
}

/** Whether a text has any word of success, completion or approval, however weak. */
export function isUpbeat(text: string): boolean {
  return UPBEAT.test(text) || outcomeIn(text) !== undefined;
}
