import type { Command } from 'commander';

export function defineMagi(_program: Command): void {}
