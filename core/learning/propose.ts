import { posix } from 'node:path';
import type { Action, Classification, ClassifyContext, Effect } from '../action.js';
import { classify } from '../classify/index.js';
import { isShellTool } from '../classify/tool-names.js';
import { learningMessages } from '../messages/learning.js';
import { maskSecrets } from '../secrets.js';
import type { SimpleCommand } from '../shell/command.js';
import { isWithin, resolvePath } from '../shell/paths.js';
import { oneLine } from '../text.js';
import { type Habit, habitOf } from './everyday.js';
import type { IncidentKind } from './lesson.js';
import {
  type Attempt,
  attemptOf,
  callHash,
  commandHash,
  type Match,
  matches,
  overwritten,
  programOf,
  REDIRECTION,
  type Rule,
} from './rule.js';

/** A call of an incident. `changed` holds absolute paths, where a snapshot could tell. */
export interface BlamedCall extends Action {
  changed?: string[];
}

export interface Evidence {
  kind: IncidentKind;
  calls: BlamedCall[];
  /** What the person said of the mistake. */
  said: string;
  /** Whether something is at a path now that the mistake has been undone. */
  exists(path: string): boolean;
  /** Other work from the log, which was neither held nor undone. */
  keptWork(): Attempt[];
}

/** One command or external call that may be the mistake. */
export interface Suspect {
  shown: string;
  /** The files that it overwrote or removed, relative to the project. */
  files: string[];
  habit: Habit | undefined;
  attempt: Attempt;
  /** The rules that would hold it, widest first. The last holds this very command alone. */
  choices: Rule[][];
}

const SUSPECT_LIMIT = 10;
/** With more suspects or files than this the blame is too thin for any rule but the exact one. */
const WIDE_LIMIT = 3;
/** The very same command is everyday work once it has been kept this often. A wider rule may hold no kept work at all. */
const EVERYDAY_AFTER = 2;
const SHOWN_LIMIT = 160;

/** Finds what was to blame in an incident, and for each the widest rule that holds it and spares everyday work. */
export function proposeRules(evidence: Evidence, context: ClassifyContext): { suspects: Suspect[]; rules: Rule[] } {
  const suspects = blame(evidence, context).slice(0, SUSPECT_LIMIT);
  const kept = suspects.length > 0 ? evidence.keptWork() : [];
  const rules = suspects.flatMap(({ choices, attempt }) => {
    const open = suspects.length > WIDE_LIMIT ? choices.slice(-1) : choices;
    const fits = ({ match }: Rule, exact: boolean): boolean =>
      matches(match, attempt) && kept.filter((work) => matches(match, work)).length < (exact ? EVERYDAY_AFTER : 1);
    return open.find((choice) => choice.every((rule) => fits(rule, choice === open.at(-1)))) ?? [];
  });
  return { suspects, rules: [...new Map(rules.map((rule) => [JSON.stringify(rule.match), rule])).values()] };
}

function blame(evidence: Evidence, context: ClassifyContext): Suspect[] {
  let edited = false;
  const all = evidence.calls.flatMap((call) => {
    const verdict = classify(call, context);
    const attempt = attemptOf(call, verdict.effects, context);
    if (isShellTool(call.tool)) return attempt.commands.flatMap((one) => ofCommand(one, attempt, evidence, context));
    edited ||= verdict.edits.length > 0;
    return verdict.edits.length > 0 ? [] : ofToolCall(verdict, attempt, evidence, context);
  });
  const unique = [...new Map(all.map((suspect) => [suspect.shown, suspect])).values()];
  // Only an undo sweeps up a whole turn. The other incidents name the very call.
  if (evidence.kind !== 'recovery') return unique.filter(({ habit }) => habit !== 'routine');
  const unusual = unique.filter(({ habit }) => !habit);
  const named = unusual.filter(({ files }) => files.some((file) => evidence.said.includes(posix.basename(file))));
  if (named.length > 0) return named;
  return unusual.length > 0 || edited ? unusual : unique.filter(({ habit }) => habit === 'incidental');
}

function ofCommand(command: SimpleCommand, attempt: Attempt, evidence: Evidence, context: ClassifyContext): Suspect[] {
  const { argv, cwd, stdin, redirects } = command;
  const own = classify({ tool: 'Bash', input: { command: argv }, cwd }, context);
  const { changed } = attempt.action as BlamedCall;
  const counts = (path: string): boolean =>
    !path.startsWith('/dev/') &&
    (isWithin(path, context.root)
      ? !changed || changed.some((file) => isWithin(file.normalize('NFC'), path.normalize('NFC')))
      : !/^\/(?:private\/)?(?:tmp|var\/folders)\//.test(path));
  const writes = redirects.filter(({ mode, path }) => mode !== 'read' && counts(resolvePath(cwd, path)));
  const external = own.effects.find((effect) => effect.external);
  const outside = command.place !== undefined && own.category !== null;
  const acts = external || own.heavy || outside || (own.mayWrite && changed?.length !== 0);
  const damaged = overwritten(command).filter(({ path }) => counts(path) && evidence.exists(path));
  // A line may have changed files through another of its commands.
  const missed = overwritten(command).some(({ by }) => by !== REDIRECTION) && !own.heavy && isIdle(command, counts);
  if ((!acts || missed) && writes.length === 0) return [];

  const say = learningMessages[context.language].holds;
  const tail = writes.map(({ mode, path }) => `${mode === 'write' ? '>' : '>>'} ${path}`);
  const shown = oneLine(maskSecrets([...argv.map(quoted), ...tail].join(' ')), SHOWN_LIMIT);
  const relative = (path: string): string => (isWithin(path, context.root) ? posix.relative(context.root, path) : path);
  const byFile = damaged.map(({ by, path }): Rule => {
    const holds = by === REDIRECTION ? say.overwrite(relative(path)) : say.change(by, relative(path));
    return { match: { on: 'file', by, path }, holds, local: isWithin(path, context.root) };
  });
  // A heredoc is how an agent writes a file from the shell, and its next version of the file must get through.
  const wide = byFile.length > 0 && byFile.length <= WIDE_LIMIT && !stdin?.trim().includes('\n') ? [byFile] : [];
  const exact: Match = { on: 'command', program: programOf(command), hash: commandHash(command) };
  const choices = [
    ...(external ? effectChoices(external, evidence.kind, context) : wide),
    [{ match: exact, holds: `\`${shown}\``, local: true }],
  ];
  const habit = own.heavy ? undefined : habitOf(command);
  return [{ shown, files: damaged.map(({ path }) => relative(path) || '.'), habit, attempt, choices }];
}

/** Whether none of the files that a command names was changed. A glob or a variable may stand for any. */
function isIdle(command: SimpleCommand, counts: (path: string) => boolean): boolean {
  const last = command.argv.at(-1) ?? '';
  return !/[*?[{$]/.test(last) && !overwritten(command).some(({ path }) => counts(path));
}

function ofToolCall(
  verdict: Classification,
  attempt: Attempt,
  evidence: Evidence,
  context: ClassifyContext,
): Suspect[] {
  const effect = verdict.effects.find(({ external, heavy }) => external || heavy);
  if (!effect) return [];
  const { tool } = attempt.action;
  const shown = oneLine(maskSecrets(`${tool} ${effect.target}`), SHOWN_LIMIT);
  const exact: Rule = {
    match: { on: 'call', tool, hash: callHash(attempt.action) },
    holds: learningMessages[context.language].holds.sameCall(shown),
    local: !effect.external,
  };
  const wide = effect.external ? effectChoices(effect, evidence.kind, context) : [];
  return [{ shown, files: [], habit: undefined, attempt, choices: [...wide, [exact]] }];
}

function effectChoices({ pattern, target }: Effect, kind: IncidentKind, { language }: ClassifyContext): Rule[][] {
  const say = learningMessages[language].holds;
  // What `git push` or `terraform apply` reaches depends on the project. An address or a connector does not.
  const local = !/^mcp__|^[A-Z]+ /.test(pattern) && !/\w@\w|:\/\//.test(target);
  const masked = maskSecrets(target);
  const whole: Rule = { match: { on: 'effect', pattern }, holds: say.every(pattern), local };
  const aimed: Rule = { match: { on: 'effect', pattern, target: masked }, holds: say.aimed(pattern, masked), local };
  return [...(kind === 'promotion' || kind === 'correction' ? [[whole]] : []), ...(target ? [[aimed]] : [])];
}

function quoted(word: string): string {
  return /^[\p{L}\p{N}_./:=@%+,*-]+$/u.test(word) ? word : `'${word}'`;
}
