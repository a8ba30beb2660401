import type { Command } from 'commander';

export function defineSample(_program: Command): void {}
