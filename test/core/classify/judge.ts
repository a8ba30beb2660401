import { readFileSync } from 'node:fs';
import { classify } from '../../../core/classify/index.js';

export const CONTEXT = {
  root: '/home/dev/project',
  home: '/home/dev',
  jarvisHome: '/home/dev/.local/state/jarvis',
  language: 'en',
};

export const call = (tool, input, context = {}) => classify({ tool, input }, { ...CONTEXT, ...context });
export const bash = (command, context) => call('Bash', { command }, context);

export function fixture(name) {
  return readFileSync(new URL(`../../fixtures/actions/${name}`, import.meta.url), 'utf8')
    .trim()
    .split('\n');
}

export const CASES = fixture('cases.jsonl').map((line) => JSON.parse(line));
