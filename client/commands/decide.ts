import type { Command } from 'commander';

export function defineDecide(_program: Command): void {}
