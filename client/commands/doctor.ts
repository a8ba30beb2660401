import type { Command } from 'commander';
import type { JsonFlag } from '../output.js';

export function defineDoctor(program: Command): void {
  program
    .command('doctor')
    .description('check that Jarvis really works here, and say how to mend what does not')
    .action(async (flags: JsonFlag) => (await import('../doctor.js')).doctor(flags));
}
