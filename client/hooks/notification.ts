import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { maskSecrets } from '../../core/secrets.js';
import type { Turn } from '../../core/turn.js';
import { appendEvent } from '../../store/turns.js';
import { readSession } from './conversation.js';
import type { Hook } from './payload.js';

const OUTPUT_BYTES = 8000;
/** A background task may end a few turns after the one that launched it. */
const TURNS_BACK = 4;

/** Claude Code delivers a background task's result, and a hook's wake, as a prompt. */
export function isNotification(prompt: string): boolean {
  return /^\s*<(task|subagent)[-_]notification>/.test(prompt);
}

/** Gives a background call its result. */
export function recordNotification(hook: Hook, turn: Turn, prompt: string): void {
  const turns = new Set([turn.id, ...readSession(hook).turns.slice(0, TURNS_BACK)]);
  for (const notification of prompt.split('</task-notification>')) {
    const field = (name: string): string | undefined => new RegExp(`<${name}>([^<]*)`).exec(notification)?.[1];
    const id = field('tool-use-id');
    if (!id) continue;
    const output = maskSecrets([tailOf(field('output-file')), field('summary')].filter(Boolean).join('\n'));
    for (const each of turns) appendEvent(hook.project, each, { id, ok: field('status') === 'completed', output });
  }
}

function tailOf(file: string | undefined): string {
  try {
    const descriptor = openSync(file ?? '', 'r');
    const buffer = Buffer.alloc(OUTPUT_BYTES);
    const length = readSync(
      descriptor,
      buffer,
      0,
      OUTPUT_BYTES,
      Math.max(0, fstatSync(descriptor).size - OUTPUT_BYTES),
    );
    closeSync(descriptor);
    return buffer.toString('utf8', 0, length);
  } catch {
    // The status alone still says whether it failed.
    return '';
  }
}
