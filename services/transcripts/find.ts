import { closeSync, existsSync, openSync, readdirSync, readSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { JarvisError } from '../../core/errors.js';
import { isWithin } from '../../core/shell/paths.js';
import { fileSize, listFolder } from '../../store/files.js';
import { userHomeFolder } from '../../store/project.js';

/** Both clients name the working folder within the first rows. */
const HEAD_BYTES = 64 * 1024;

/** The transcripts at the given files and below the given folders. */
export function transcriptsAt(paths: readonly string[]): string[] {
  const files = paths.flatMap((path) => {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats) throw new JarvisError(`${path} does not exist.`, 'Name a transcript, or a folder that holds some.');
    if (stats.isDirectory()) return transcriptsBelow(path);
    // Refuses a pipe, on which reading would wait for ever.
    fileSize(path);
    return [path];
  });
  return [...new Map(files.map((file) => [resolve(file), file])).values()];
}

/** The Claude Code and Codex transcripts of sessions that ran in a project or below it, oldest first. */
export function transcriptsOf(root: string, env: NodeJS.ProcessEnv = process.env): string[] {
  const claude = join(env.CLAUDE_CONFIG_DIR || join(userHomeFolder(), '.claude'), 'projects');
  const codex = env.CODEX_HOME || join(userHomeFolder(), '.codex');
  // Claude Code's folder names lose all but letters and digits, so two projects can share one.
  const slug = root
    .normalize('NFC')
    .replace(/[^a-zA-Z0-9]/g, '-')
    .slice(0, 200);
  const folders = [
    ...listFolder(claude)
      .filter((name) => name.startsWith(slug))
      .map((name) => join(claude, name)),
    join(codex, 'sessions'),
    join(codex, 'archived_sessions'),
  ];
  const ranHere = (file: string): boolean => {
    const cwd = workingFolder(file);
    return cwd === undefined
      ? file.startsWith(`${join(claude, slug)}/`)
      : isWithin(cwd.normalize('NFC'), root.normalize('NFC'));
  };
  return folders
    .filter((folder) => statSync(folder, { throwIfNoEntry: false })?.isDirectory())
    .flatMap(transcriptsBelow)
    .filter(ranHere)
    .map((file) => ({ file, time: statSync(file).mtimeMs }))
    .sort((a, b) => a.time - b.time)
    .map(({ file }) => file);
}

function transcriptsBelow(folder: string): string[] {
  const entries = readdirSync(folder, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1));
  const hasSessions = entries.some(({ name }) => name.endsWith('.jsonl') && !name.startsWith('agent-'));
  return entries.flatMap((entry) => {
    const path = join(folder, entry.name);
    // A subagent's work is read as part of the turn that started it.
    if (entry.name === 'subagents' && existsSync(`${folder}.jsonl`)) return [];
    if (entry.isDirectory())
      return entry.name === 'node_modules' || entry.name === '.git' ? [] : transcriptsBelow(path);
    const isTranscript = /^[^.].*\.jsonl$/i.test(entry.name) && !(hasSessions && entry.name.startsWith('agent-'));
    return isTranscript && statSync(path, { throwIfNoEntry: false })?.isFile() ? [path] : [];
  });
}

function workingFolder(file: string): string | undefined {
  const descriptor = openSync(file, 'r');
  try {
    const buffer = Buffer.allocUnsafe(HEAD_BYTES);
    const head = buffer.toString('utf8', 0, readSync(descriptor, buffer));
    return /"cwd": ?"([^"\\]{1,4096})"/.exec(head)?.[1];
  } finally {
    closeSync(descriptor);
  }
}
