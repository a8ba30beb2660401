import type { Command } from 'commander';

export function defineDoctor(_program: Command): void {}
