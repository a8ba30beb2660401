import type { Command } from 'commander';

export function defineUndo(_program: Command): void {}
