import type { Command } from 'commander';

export function defineRules(_program: Command): void {}
