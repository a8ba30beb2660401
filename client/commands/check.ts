import type { Command } from 'commander';

export function defineCheck(_program: Command): void {}
