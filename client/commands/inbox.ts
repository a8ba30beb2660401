import { Argument, type Command } from 'commander';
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
    .addArgument(new Argument('<choice>', 'the option').choices(['1', '2']))
    .action(async (id: string, choice: string, flags: JsonFlag) =>
      (await import('../inbox.js')).answer(id, choice === '1' ? 1 : 2, flags),
    );
}
