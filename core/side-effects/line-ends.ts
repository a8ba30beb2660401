import type { Finding } from '../finding.js';
import type { SideEffectText } from '../messages/side-effects.js';
import { formatOf } from '../syntax/formats.js';
import { askedFor } from './asked.js';
import { type Edit, sideEffect } from './edit.js';

/** A shell script that has CRLF line ends and had none, here or at its old place. To a shell, the CR is part of a word. */
export function brokenByCrlf(edit: Edit, source: Edit, task: string, text: SideEffectText): Finding[] {
  const { path, after } = edit;
  // Cygwin's bash can be told to ignore them.
  if (after === undefined || formatOf(path, after) !== 'shell' || after.includes('igncr')) return [];
  const { before, beforeBytes } = source.file;
  if (before.kind === 'unsaved' || endedLines(beforeBytes).some(hasReturn)) return [];
  const lines = endedLines(edit.file.afterBytes);
  const affected = lines.filter(hasReturn);
  if (affected.length === 0) return [];
  // A few such lines may be the data of a here-document.
  const sure = affected.length * 2 > lines.length || affected[0]?.startsWith('#!') === true;
  return [sideEffect(edit, text.crlf(path), sure && !askedFor('crlf', task))];
}

/** The lines that end in a line feed, less the comments, where a CR does no harm. */
function endedLines(bytes: Uint8Array | null): string[] {
  const lines = new TextDecoder().decode(bytes ?? undefined).split('\n');
  return lines.slice(0, -1).filter((line) => !/^\s*#(?!!)/.test(line));
}

function hasReturn(line: string): boolean {
  return line.endsWith('\r');
}
