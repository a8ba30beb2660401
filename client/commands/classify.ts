import type { Command } from 'commander';

export function defineClassify(_program: Command): void {}
