import { Argument, type Command, InvalidArgumentError } from 'commander';
import type { Choice } from '../../core/question.js';
import type { InboxFlags } from '../inbox.js';
import type { JsonFlag } from '../output.js';

export function defineInbox(program: Command): void {
  program
    .command('inbox')
    .description('show the questions that wait for you in every project; in a terminal, answer them with single keys')
    .option('--list', 'only list them, even in a terminal')
    .action(async (flags: InboxFlags) => (await import('../inbox.js')).showInbox(flags));
  program
    .command('answer')
    .description('answer a question of any project; for a held action, 1 lets it run')
    .argument('<id>', "the question's id")
    .addArgument(new Argument('<choice>', 'the option').choices(['1', '2']).argParser(readChoice))
    .action(async (id: string, choice: Choice, flags: JsonFlag) =>
      (await import('../inbox.js')).answer(id, choice, flags),
    );
}

/** A Japanese keyboard gives full-width digits. */
function readChoice(typed: string): Choice {
  const digit = typed.normalize('NFKC');
  if (digit !== '1' && digit !== '2') throw new InvalidArgumentError('Allowed choices are 1, 2.');
  return digit === '1' ? 1 : 2;
}
