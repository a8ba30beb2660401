import { Command } from 'commander';
import { defineCheck } from './commands/check.js';
import { defineClassify } from './commands/classify.js';
import { defineLog } from './commands/log.js';
import { defineScan } from './commands/scan.js';

const COMMANDS = [defineCheck, defineScan, defineClassify, defineLog];

/** The command line. Each command imports its heavy parts inside its action, so that the others start quickly. */
export function buildProgram(): Command {
  const program = new Command('jarvis')
    .description('Checks, repairs, audits and undoes the work of AI agents.')
    .showHelpAfterError('(add --help for usage)')
    .exitOverride();
  for (const define of COMMANDS) define(program);
  addJsonFlag(program);
  return program;
}

function addJsonFlag(parent: Command): void {
  for (const command of parent.commands) {
    command.option('--json', 'print JSON alone, one object a line');
    addJsonFlag(command);
  }
}
