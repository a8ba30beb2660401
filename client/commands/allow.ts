import type { Command } from 'commander';

export function defineAllow(_program: Command): void {}
