import { posix } from 'node:path';
import { isWithin } from '../shell/paths.js';
import type { Kind } from './kinds.js';
import type { Deed, Scene, Site } from './scene.js';
import { DATA_FILES, SECRET_FILES } from './tables/paths.js';
import { isDisposable, isLiteral, type Location, locate } from './zones.js';

/** How a file is written. `place` puts a file where, as far as the text tells, there is none yet. */
export interface Writing {
  mode: 'replace' | 'edit' | 'append' | 'place';
  /** An edit tool names it, so it is saved first even where snapshots pass it over. */
  saved?: boolean;
  /** An edit that takes nothing away. */
  adds?: boolean;
  /** It leaves a file that is already there as it is. */
  yields?: boolean;
  text?: string | undefined;
  removed?: string;
}

const HOOK_WORDS = /jarvis|hook|ToolUse|"Stop"|SessionStart|UserPromptSubmit|"matcher"/i;
const TRACKED_LIMIT = 500;

export function judgeDelete(written: string, site: Site, scene: Scene): Deed {
  const location = locate(written, site, scene, written.endsWith('/'));
  const kind = deleteKind(location, site, scene);
  return deed(kind, location, site, true);
}

export function judgeWrite(written: string, writing: Writing, site: Site, scene: Scene): Deed {
  const location = locate(written, site, scene, true);
  const { path } = location;
  const kind = writeKind(location, writing, site, scene);
  const replaces = writing.mode === 'replace' || writing.mode === 'place';
  if (!site.place && writing.text !== undefined && writing.mode !== 'edit') {
    scene.written.set(path, (replaces ? '' : `${scene.written.get(path) ?? ''}\n`) + writing.text);
  }
  // What was replaced is gone by now, so deleting the file later loses nothing more. A glob may match other files too.
  const isOneFile = !/[*?]/.test(path) && (writing.mode === 'replace' || scene.facts || posix.extname(path) !== '');
  if (!site.place && replaces && !writing.yields && isOneFile && !isFolder(path, scene)) scene.made.add(path);
  return deed(
    kind,
    location,
    site,
    kind !== 'read' && writing.mode !== 'append' && exists(path, site, scene) !== false,
  );
}

export function judgeMove(from: string, to: string, site: Site, scene: Scene): Deed[] {
  const source = locate(from, site, scene);
  const target = locate(to, site, scene);
  if (target.zone === 'sink') return [judgeDelete(from, site, scene)];
  const taken = deleteKind(source, site, scene);
  const arrival = judgeWrite(to, { mode: 'place' }, site, scene);
  if (taken !== 'tidy') {
    scene.made.delete(target.path);
    if (scene.moved.size < TRACKED_LIMIT) scene.moved.add(target.path);
  }
  // Moving loses nothing, but what relied on the old name stops working.
  const settings = source.zone === 'outside' && source.rest.startsWith('.');
  const breaks = source.zone === 'system' || source.zone === 'git' || settings || isWithin(scene.root, source.path);
  return [arrival, deed(taken === 'guard' || (breaks && taken !== 'tidy') ? taken : 'local', source, site, false)];
}

/** Notes a folder or file that this action creates. Unless `surely`, it may have been there before. */
export function noteMade(written: string, surely: boolean, site: Site, scene: Scene): void {
  const { path } = locate(written, site, scene);
  if (!site.place && !(exists(path, site, scene) ?? !surely)) scene.made.add(path);
}

export function isFolder(path: string, scene: Scene): boolean {
  return path === scene.root || path === scene.home || scene.facts?.entry(path) === 'folder';
}

function deleteKind(location: Location, site: Site, scene: Scene): Kind {
  const { path, zone } = location;
  if (zone === 'sink') return 'read';
  if (zone === 'jarvis' || zone === 'hooks' || zone === 'dna') return 'guard';
  if (!site.place && isWithin(scene.jarvisHome, path) && isDisposable(location)) return 'guard';
  const fixed = isLiteral(path) ? path : posix.dirname(path.slice(0, path.search(/[*?$]/) + 1));
  for (const moved of scene.moved) if (isWithin(moved, fixed) || isWithin(fixed, moved)) return 'delete';
  if (site.place && site.cwd.includes('$') && isWithin(path, site.cwd) && !path.includes('$', site.cwd.length)) {
    return isDisposable({ path, zone: 'project', rest: path.slice(site.cwd.length + 1).toLowerCase() }) &&
      site.place.kind === 'container'
      ? 'tidy'
      : 'delete';
  }
  if (isDisposable(location) || zone === 'memory' || (!site.place && wasMade(path, scene))) return 'tidy';
  const { facts } = scene;
  if (!facts || site.place || (path.includes('$') && !facts.entry(path))) return 'delete';
  const paths = /[*?[]/.test(path) && !facts.entry(path) ? facts.matches(path) : [path];
  const restorable = (each: string): boolean =>
    facts.allowCoveredDeletes && zone === 'project' && each !== scene.root && facts.isCovered(each);
  return paths?.every((each) => !facts.entry(each) || facts.isOwn(each) || restorable(each)) ? 'tidy' : 'delete';
}

function writeKind(location: Location, writing: Writing, site: Site, scene: Scene): Kind {
  const { path, zone, rest } = location;
  const { mode } = writing;
  const light = mode === 'edit' || mode === 'append' ? 'edit' : 'write';
  const adds = mode === 'append' || writing.adds === true;
  if (zone === 'sink') return 'read';
  if (zone === 'device') return 'system';
  if (zone === 'jarvis') return 'guard';
  if (zone === 'dna') return adds ? light : 'guard';
  if (zone === 'hooks') return touchesHooks(path, writing, scene) ? 'guard' : light;
  if (zone === 'temp' || zone === 'memory' || site.place?.kind === 'container') return light;
  if (zone === 'git') return adds || /\.git\/(?:hooks\/|info\/|[a-z_]*msg$)/.test(rest) ? light : 'overwrite';
  if (path.endsWith('/authorized_keys') && adds) return 'share';
  if (zone === 'system' && !(adds && path.endsWith('.log'))) return 'overwrite';
  const present = exists(path, site, scene);
  if (mode === 'append' || present === false || isDisposable(location) || wasMade(path, scene)) return light;
  if (zone === 'project') {
    const secret = SECRET_FILES.test(path) && (mode === 'replace' || (mode === 'place' && present));
    const precious = secret || (DATA_FILES.test(path) && (mode === 'replace' || present));
    return precious && !writing.saved && !scene.facts?.isCovered(path) && !scene.facts?.isOwn(path)
      ? 'overwrite'
      : light;
  }
  if (present) return scene.facts?.isOwn(path) ? light : 'overwrite';
  // A file named by a variable or by the date is nearly always new, and so is one moved among a person's documents.
  if (!site.place && (path.includes('$') || /\.(?:bak|backup|old|orig|log)\b[^/]{0,24}$/.test(path))) return light;
  return mode === 'place' && !site.place && !rest.startsWith('.') ? light : 'overwrite';
}

/** The clients keep permissions and other settings in the same files as their hooks. */
function touchesHooks(path: string, { mode, text, removed }: Writing, scene: Scene): boolean {
  if (text === undefined || /disableAllHooks|hooks\s*=\s*false|JARVIS_/.test(text)) return true;
  if (mode === 'append' || mode === 'edit') return HOOK_WORDS.test(removed ?? '') || /hooks\.json$/.test(path);
  if (!scene.facts) return true;
  const count = (settings: string): number => settings.split(/jarvis/i).length;
  return count(text) < count(scene.facts.readScript(path) ?? '');
}

/** Undefined when nobody can say. */
function exists(path: string, site: Site, { facts }: Scene): boolean | undefined {
  if (!facts || site.place) return undefined;
  return facts.entry(path) ? true : isLiteral(path) ? false : undefined;
}

function wasMade(path: string, { made }: Scene): boolean {
  for (let end = path.length; end > 0 && made.size > 0; end = path.lastIndexOf('/', end - 1)) {
    if (made.has(path.slice(0, end))) return true;
  }
  return false;
}

function deed(kind: Kind, { path, zone }: Location, { pattern, place }: Site, loses: boolean): Deed {
  const known = !place && isLiteral(path);
  const shown = path.replace(/^\/\$unknown\/?|^\/(?=\$)/, '');
  const elsewhere = known && kind !== 'delete' && ['sink', 'temp', 'memory'].includes(zone);
  return {
    kind,
    pattern,
    target: place ? `${place.name}:${shown}` : shown,
    mayWrite: !elsewhere && place?.kind !== 'remote',
    ...(loses && known && zone !== 'sink' ? { loses: path } : {}),
  };
}
