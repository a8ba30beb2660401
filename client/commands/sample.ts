import type { Command } from 'commander';
import type { JsonFlag } from '../output.js';

export interface SampleFlags extends JsonFlag {
  rate?: boolean;
}

export function defineSample(program: Command): void {
  program
    .command('sample')
    .description(
      "ask now whether some turns that the audit passed were really achieved, and show the auditor's miss rate",
    )
    .option('--rate', 'only show the miss rate')
    .action(async (flags: SampleFlags) => (await import('../sample.js')).sample(flags));
}
