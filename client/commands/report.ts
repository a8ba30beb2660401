import type { Command } from 'commander';

export function defineReport(_program: Command): void {}
