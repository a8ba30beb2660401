import { join } from 'node:path';
import { oneLine } from '../core/text.js';
import { localTimestamp } from '../core/time.js';
import { readOwnText, writeAtomic } from './files.js';
import { withLock } from './lock.js';
import type { Project } from './project.js';

const VALUE_LIMIT = 600;

export interface LogBlock {
  /** Names the block: writing the same key on the same day again replaces its lines, and never adds a second block. */
  key: string;
  /** Picks the day's file and the heading's time. */
  date: Date;
  /** Shown in brackets before the heading's time, as for a decision. */
  tag?: string;
  /** Leaves a block with this key as it is. */
  unlessWritten?: boolean;
  /** Whole lines without their dash, such as `result: pass`. Each is flattened, so that no text can forge a block. */
  lines: string[];
}

export function checkLogFolder(project: Project): string {
  return join(project.state, 'jarvis_check_log');
}

export function repairLogFolder(project: Project): string {
  return join(project.state, 'self_repair_log');
}

/** Writes a block headed `## HHMM-serial` into the day's `YYYY-MM-DD.md`. What people have added to the file stays. */
export function writeBlock(folder: string, { key, date, tag, unlessWritten, lines }: LogBlock): void {
  const stamp = localTimestamp(date);
  const file = join(folder, `${stamp.slice(0, 10)}.md`);
  const body = lines.map((line) => `- ${oneLine(line, VALUE_LIMIT)}\n`).join('');
  const [open, close] = [`\n<!-- ${key} -->`, `\n<!-- end of ${key} -->`];
  withLock(`${folder}.lock`, () => {
    const text = readOwnText(file) ?? '';
    const from = text.indexOf(open);
    const to = text.indexOf(close, from);
    if (from >= 0 && to >= 0) {
      if (!unlessWritten) writeAtomic(file, `${text.slice(0, from)}${open}\n${body}${text.slice(to + 1)}`);
      return;
    }
    const serial = String((text.match(/^## /gm)?.length ?? 0) + 1).padStart(3, '0');
    const heading = `## ${tag ? `[${tag}] ` : ''}${stamp.slice(11, 16).replace(':', '')}-${serial}`;
    writeAtomic(file, `${text}${text ? '\n' : ''}${heading}\n${open}\n${body}${close.slice(1)}\n`);
  });
}
