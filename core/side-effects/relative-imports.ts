import { posix } from 'node:path';
import type { TimeLimit } from '../syntax/verdict.js';

/** An import as written, and the paths that would satisfy it. One that ends in a slash is a folder of Python files. */
export interface RelativeImport {
  name: string;
  targets: string[];
}

const SCRIPT = /\.(?:[cm]?[jt]s|[jt]sx)$/;
const ENDINGS = ['.ts', '.tsx', '.d.ts', '.js', '.jsx', '.mts', '.mjs', '.cts', '.cjs', '.json', '.vue', '.svelte'];
const PYTHON_ENDINGS = ['.py', '.pyi', '.pyx', '/__init__.py', '/'];
const PYTHON_IMPORT = /^[ \t]{0,80}from (\.+)([\w.]*) import (\([^)]{0,5000}|.*)/gm;

export function canImport(path: string): boolean {
  return SCRIPT.test(path) || path.endsWith('.py');
}

/** The word that any import of this file must hold. */
export function importWord(path: string): string {
  const stem = posix.basename(path).replace(/(?<=.)\..*/, '');
  return stem === 'index' || stem === '__init__' ? posix.basename(posix.dirname(path)) : stem;
}

/** A file's relative imports, each resolved as if the file stood at `path`. */
export async function relativeImports(text: string, path: string, limit: TimeLimit): Promise<RelativeImport[]> {
  if (path.endsWith('.py')) return pythonImports(text, posix.dirname(path));
  const { scriptImports } = await import('../syntax/script.js');
  return (limit(() => scriptImports(text, path)) ?? [])
    .filter((name) => /^\.\.?(?:\/|$)/.test(name))
    .map((name) => {
      const base = posix.join(posix.dirname(path), name.replace(/\/?(?:\?.*)?$/, ''));
      // TypeScript imports `a.ts` as `a.js`.
      const bare = base.replace(/\.[cm]?jsx?$/, '');
      const folder = ENDINGS.map((ending) => posix.join(base, `index${ending}`));
      return {
        name,
        targets: [base, ...ENDINGS.map((ending) => bare + ending), ...folder, posix.join(base, 'package.json')],
      };
    });
}

function pythonImports(text: string, folder: string): RelativeImport[] {
  const code = text.replace(/("""|''')[\s\S]*?(?:\1|$)|#.*/g, '').replace(/^[ \t]{0,80}try:\n.*/gm, '');
  return [...code.matchAll(PYTHON_IMPORT)].flatMap(([, dots = '.', module = '', names = '']) => {
    const members = names.split(',').flatMap((part) => /\w+/.exec(part)?.[0] ?? []);
    return (module ? [module, ...members.map((member) => `${module}.${member}`)] : members).map((name) => {
      const base = posix.join(folder, '../'.repeat(dots.length - 1), name.replaceAll('.', '/'));
      return { name: dots + name, targets: PYTHON_ENDINGS.map((ending) => base + ending) };
    });
  });
}
