import type { Command } from 'commander';

export function defineLog(_program: Command): void {}
