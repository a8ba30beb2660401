import { judgeDelete, judgeMove, judgeWrite } from './files.js';
import type { Deed, Scene, Site } from './scene.js';

interface PatchedFile {
  change: string;
  path: string;
  movedTo?: string;
  added: string[];
  removed: string[];
}

/** What a patch in Codex's format does. */
export function judgePatch(patch: string, site: Site, scene: Scene): Deed[] {
  const files = patchedFiles(patch);
  if (files.length === 0) return [{ kind: 'local', pattern: site.pattern }];
  const added = new Set(files.filter((file) => file.change === 'Add').map((file) => file.path));
  return files.flatMap((file) => {
    // Deleting a file and adding it again is how Codex rewrites one.
    if (file.change === 'Delete') return added.has(file.path) ? [] : judgeDelete(file.path, site, scene);
    const [text, removed] = [file.added.join('\n'), file.removed.join('\n')];
    const mode = file.change === 'Add' ? 'replace' : 'edit';
    const adds = mode === 'edit' && file.removed.length === 0;
    const written = judgeWrite(file.path, { mode, saved: true, adds, text, removed }, site, scene);
    return file.movedTo ? [written, ...judgeMove(file.path, file.movedTo, site, scene)] : written;
  });
}

export function patchedFiles(patch: string): PatchedFile[] {
  const files: PatchedFile[] = [];
  for (const line of patch.split('\n')) {
    const [, change, path] = /^\*\*\* (Add|Update|Delete|Move) (?:File|to): (.+)/.exec(line.trim()) ?? [];
    const file = files.at(-1);
    if (file && path && change === 'Move') file.movedTo = path.trim();
    else if (change && path) files.push({ change, path: path.trim(), added: [], removed: [] });
    else if (line[0] === '+') file?.added.push(line.slice(1));
    else if (line[0] === '-') file?.removed.push(line.slice(1));
  }
  return files;
}
