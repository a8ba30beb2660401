import type { SimpleCommand } from '../shell/command.js';
import { listed } from '../shell/options.js';
import { isProduction, isThrowaway } from './environment.js';
import { isHeavy, KINDS } from './kinds.js';
import { matchPhrases, type Phrases, settle } from './phrases.js';
import type { Deed } from './scene.js';
import { CLOUD } from './tables/cloud.js';
import { CONTAINERS } from './tables/containers.js';
import { DATA } from './tables/data.js';
import { LOCAL } from './tables/local.js';
import { PACKAGES } from './tables/packages.js';
import { PEOPLE } from './tables/people.js';
import { SYSTEM } from './tables/system.js';
import { isCodeWork, isVerb, judgeWords, splitWords } from './words.js';

const FAMILIES = [PACKAGES, LOCAL, CONTAINERS, DATA, CLOUD, PEOPLE, SYSTEM];
const SUBCOMMAND_LIMIT = 5;
/** After one of these, a verb is a value; after any other flag it may start the command. */
const TEXT_FLAG =
  /^-[^yfvq]$|grep|filter|search|name|query|match|only|skip|tag|title|text|pattern|test|label|exclude|include|^--(?:mode|type|kind|strategy)$/;
/** A program so named talks to a service, so its milder verbs count too. */
const SERVICE_NAME =
  /cloud|bank|pay|trad(?:e|ing)|broker|billing|crm|mail|sms|chat|host(?:ing)?(?:ctl|-cli)?$|dns|domain|shop|social/;
const HEAVY_FLAG =
  /^--(?:send|purge|wipe|destroy|publish|deploy|(?:send|delete|drop|purge|wipe|reset)-(?:all|db|database|tables?|emails?))$/;
const SCRIPT_EXTENSION = /\.(?:py|[cm]?[jt]sx?|(?:ba|z)?sh|rb|pl|php|go|exs?|r|lua|ps1|jar|exe)$/;
/** Of the changes to a service, these are felt at once where it is live. */
const FELT_AT_ONCE = /\b(?:set|update|scale|apply|restart|stop|disable)\b/;

/** Judges a program by its row in the tables, and one that has none by its words. */
export function judgeByTables(command: SimpleCommand): Deed[] {
  const { program } = command;
  const phrases = findPhrases(program);
  const otherwise = phrases?.otherwise;
  const match = phrases && matchPhrases(phrases, command);
  if (match) {
    const emulated = otherwise === 'service' && KINDS[match.kind].external && isThrowaway(command);
    return [{ kind: emulated ? 'local' : match.kind, pattern: [program, ...match.words].join(' ') }];
  }
  if (otherwise && otherwise !== 'service') return [{ kind: settle(otherwise, command), pattern: program }];
  const words = subcommands(command.argv.slice(1));
  const pattern = [program, ...words].join(' ');
  if (otherwise) return [judgeService(words, pattern, command)];
  if (!phrases && SERVICE_NAME.test(program) && !program.includes('.') && hasVerb(words))
    return [{ ...judgeService(words, pattern, command), mayWrite: true }];
  return [judgeName(phrases ? '' : program, command.argv.slice(1), pattern, command)];
}

/** Judges a script, a task or an unknown program by its name and the words after it. */
export function judgeName(name: string, args: string[], pattern: string, command: SimpleCommand): Deed {
  const own = splitWords(name.replace(SCRIPT_EXTENSION, ''));
  const given = subcommands(args).flatMap(splitWords);
  const live = isProduction(command) ? ['production'] : [];
  // `deploy.sh status` reports, while `invoices.py send` sends: the later words have the first say.
  const later = judgeWords(given, false);
  // After `run_tests` or `create-react-app`, a word is a name and no command.
  const takesNames = isCodeWork(own) || own[0] === 'create';
  const laterDecides = later === 'read' || (isHeavy(later) && !takesNames);
  const kind = laterDecides ? later : judgeWords([...own, ...given, ...live], false);
  if (kind && isHeavy(kind)) return { kind: kind === 'wipe' && isThrowaway(command) ? 'local' : kind, pattern };
  const flagged = args.filter((arg) => HEAVY_FLAG.test(arg)).flatMap(splitWords);
  const byFlag = kind === undefined ? judgeWords(flagged, false) : undefined;
  // Words can say that an unknown program only reports, but not so surely as to go without a snapshot.
  return { kind: byFlag ?? (later === 'read' ? 'read' : 'local'), pattern, mayWrite: true };
}

export function findPhrases(program: string): Phrases | undefined {
  for (const family of FAMILIES) for (const names in family) if (listed(program, names)) return family[names];
  return program.startsWith('mkfs') ? { otherwise: 'system' } : undefined;
}

function judgeService(words: string[], pattern: string, command: SimpleCommand): Deed {
  // `gcloud run deploy` and `az search service` start with a product's name.
  const said = judgeWords(
    words.filter((word, index) => index > 0 || words.length === 1 || !listed(word, 'run search')).flatMap(splitWords),
    true,
  );
  const kind = said ?? (words.length === 0 || /s$/.test(words.at(-1) ?? '') ? 'read' : 'external');
  if (kind === 'read')
    return { kind, pattern, mayWrite: said === undefined || /download|fetch|get-object/.test(pattern) };
  if (isThrowaway(command)) return { kind: 'local', pattern };
  const deploys = said === 'external' && isProduction(command) && FELT_AT_ONCE.test(pattern);
  return { kind: deploys ? 'deploy' : kind, pattern };
}

function hasVerb(words: string[]): boolean {
  return words.some((word) => splitWords(word).some(isVerb));
}

/** The leading operands that look like commands rather than data, up to the first verb and its object. */
function subcommands(args: string[]): string[] {
  const words: string[] = [];
  for (const [index, arg] of args.entries()) {
    if (arg[0] === '-') {
      if (hasVerb(words)) break;
      continue;
    }
    const afterFlag = /^-[^=]+$/.test(args[index - 1] ?? '');
    const isWord =
      arg.length < 60 &&
      /^\p{L}[\p{L}\d_:-]*$|^[a-z]+(?:\.[a-z_]+)*\.(?:create|delete|drop|reset|send|list|get|post)\w*$/iu.test(arg);
    const startsCommand = isWord && words.length === 0 && isVerb(arg) && !TEXT_FLAG.test(args[index - 1] ?? '');
    if (afterFlag && !startsCommand) continue;
    if (!isWord || words.length === SUBCOMMAND_LIMIT) break;
    // Past the verb, only a first word is an object; the rest are names.
    if (hasVerb(words) && (words.length > 1 || /[\d_-]/.test(arg))) break;
    words.push(arg);
  }
  return words;
}
