import { posix } from 'node:path';
import type { ChangedFile } from '../change.js';
import type { ToolEvent } from '../record.js';
import { commandOf } from './turn.js';

/** A file that the turn wrote. From tool calls alone, `before` and `after` hold only the edited parts. */
export interface WrittenFile {
  path: string;
  created: boolean;
  before: string;
  after: string;
  /** False where the change may be someone else's, or the record cannot show what was there before or is there now. */
  certain: boolean;
}

const TEXT_LIMIT_BYTES = 1024 * 1024;
/** Made by tools, so no rule of the user's is about them. */
const GENERATED =
  /(?:^|\/)(?:node_modules|\.git|\.venv|venv|__pycache__|dist|coverage|\.next)\/|(?:\.lock|-lock\.(?:json|yaml)|\.min\.js)$/;

/** What the turn wrote inside the project: from its snapshots, or else as far as its edit tools show. */
export function writtenFiles(
  events: readonly ToolEvent[],
  changes?: readonly ChangedFile[],
  root?: string,
): WrittenFile[] {
  const files = changes ? changes.flatMap(fromChange) : fromEvents(events, root);
  return files.filter(({ path }) => !posix.isAbsolute(path) && !path.startsWith('../') && !GENERATED.test(path));
}

function fromChange({ path, before, after, beforeBytes, afterBytes, ambiguous }: ChangedFile): WrittenFile[] {
  if (after.kind === 'absent' || after.kind === 'folder') return [];
  const created = before.kind === 'absent';
  const [old, now] = [created ? '' : textOf(beforeBytes), textOf(afterBytes)];
  const readable = old !== undefined && now !== undefined;
  return [{ path, created, before: readable ? old : '', after: readable ? now : '', certain: !ambiguous }];
}

function textOf(bytes: Uint8Array | null): string | undefined {
  return bytes && bytes.length <= TEXT_LIMIT_BYTES && !bytes.includes(0) ? new TextDecoder().decode(bytes) : undefined;
}

function fromEvents(events: readonly ToolEvent[], root: string | undefined): WrittenFile[] {
  const files = new Map<string, WrittenFile>();
  const fileAt = (named: string): WrittenFile => {
    const path = root ? posix.relative(root, posix.resolve(root, named)) : posix.normalize(named);
    if (!files.has(path)) files.set(path, { path, created: false, before: '', after: '', certain: true });
    return files.get(path) as WrittenFile;
  };
  for (const event of events.filter(({ ok }) => ok === true)) {
    const { tool, input, output = '' } = event;
    const named = typeof input.file_path === 'string' ? input.file_path : undefined;
    if (tool === 'Write' && named) {
      const file = fileAt(named);
      file.created ||= !/has been updated|"type": ?"update"/.test(output) && file.after === '';
      file.certain &&= file.created && (file.after !== '' || /created successfully|"type": ?"create"/.test(output));
      Object.assign(file, { before: '', after: String(input.content ?? '') });
    } else if (/^(?:Multi)?Edit$/.test(tool) && named) {
      for (const edit of Array.isArray(input.edits) ? input.edits : [input]) {
        fileAt(named).before += `\n${edit?.old_string ?? ''}`;
        fileAt(named).after += `\n${edit?.new_string ?? ''}`;
        if (edit?.replace_all) fileAt(named).certain = false;
      }
    } else if (tool === 'apply_patch') {
      readPatch(String(input.command ?? input.input ?? input.patch ?? ''), fileAt, (file) => files.delete(file.path));
    } else if (/\b(?:mv|rm|sed|perl|checkout|restore)\b/.test(commandOf(event) ?? '')) {
      for (const file of files.values()) file.certain = false;
    }
  }
  return [...files.values()];
}

function readPatch(patch: string, fileAt: (path: string) => WrittenFile, remove: (file: WrittenFile) => void): void {
  let file: WrittenFile | undefined;
  for (const line of patch.split(/\r?\n/)) {
    const [, verb, path = ''] = /^\*\*\* (Add File|Update File|Delete File|Move to): (.+)/.exec(line) ?? [];
    if (verb === 'Move to' && file) {
      remove(file);
      file = Object.assign(fileAt(path), { created: true, before: file.before, after: file.after });
    } else if (verb) {
      file = fileAt(path);
      file.created ||= verb === 'Add File';
      if (verb === 'Delete File') remove(file);
    } else if (file && line[0] === '+') file.after += `\n${line.slice(1)}`;
    else if (file && line[0] === '-') file.before += `\n${line.slice(1)}`;
  }
}
