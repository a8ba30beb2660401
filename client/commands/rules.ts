import type { Command } from 'commander';
import type { JsonFlag } from '../output.js';

export function defineRules(program: Command): void {
  const rules = program
    .command('rules')
    .description('list the lessons and the rules that the gate has learned, with their origin and hits')
    .action(async (flags: JsonFlag) => (await import('../rules.js')).showRules(flags));
  rules
    .command('remove')
    .description('remove a lesson and its rules, so that it is neither enforced nor told again')
    .argument('<id>', 'the id that `jarvis rules` shows')
    .action(async (id: string, _flags: JsonFlag, command: Command) =>
      (await import('../rules.js')).removeRule(id, command.optsWithGlobals<JsonFlag>()),
    );
}
