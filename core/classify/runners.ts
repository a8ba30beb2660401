import { programName, type SimpleCommand } from '../shell/command.js';
import { firstOperand, flagValues, hasFlag, listed, operands } from '../shell/options.js';
import { isHeavy } from './kinds.js';
import { findPhrases, judgeName } from './programs.js';
import type { Deed, Judge, Scene } from './scene.js';
import { rerun } from './scripts.js';
import { isVerb } from './words.js';

/** Programs that are often handed to a wrapper, and whose names are seldom a subcommand of anything else. */
const OFTEN_WRAPPED = `git aws gcloud az kubectl helm terraform psql mysql dropdb redis-cli npm npx pnpm yarn docker prisma rails
  bundle python python3 bash sh curl rsync`;
/** A wrapper's own words are few. */
const OWN_WORDS = 6;

/** Toolchains that build one of the project's programs and run it. It is judged by its name and arguments. */
export const RUNNER_JUDGES: Record<string, Judge> = {
  go: (command, [verb, ...args]) => {
    const [path = '', ...rest] = args.slice(firstOperand(args, '-tags -ldflags'));
    return verb === 'run' ? ifHeavy(programName(path), rest, command) : undefined;
  },
  'cargo dotnet': (command, [verb, ...args]) => {
    const [name = ''] = flagValues(args, '--bin', '--project');
    const rest = args.includes('--') ? args.slice(args.indexOf('--') + 1) : [];
    return verb === 'run' ? ifHeavy(programName(name), rest, command) : undefined;
  },
  composer: (command, args) => {
    const [verb = '', name = ''] = operands(args);
    return listed(verb, 'run run-script') ? ifHeavy(name, [], command) : undefined;
  },
};

/**
 * A program that no table knows may be a wrapper, as in `with-secrets prod -- terraform destroy`. That is a guess, so only
 * what is heavy in the wrapped command counts.
 */
export function judgeAsWrapper(command: SimpleCommand, scene: Scene): Deed[] {
  const args = command.argv.slice(1);
  for (const [index, word] of args.slice(0, OWN_WORDS).entries()) {
    const afterDashes = args[index - 1] === '--';
    // Without those signs, `rm` is as likely a subcommand.
    const deletes = word === 'rm' && (afterDashes || hasFlag(args.slice(index + 1, index + 2), '-r', '-R'));
    if (deletes || listed(word, OFTEN_WRAPPED) || (afterDashes && findPhrases(word)))
      return rerun(args.slice(index), command, scene).filter(({ kind }) => isHeavy(kind));
    if (isVerb(word)) break;
  }
  return [];
}

function ifHeavy(name: string, args: string[], command: SimpleCommand): Deed[] | undefined {
  const deed = judgeName(name, args, `${command.program} run ${name}`.trim(), command);
  return isHeavy(deed.kind) ? [deed] : undefined;
}
