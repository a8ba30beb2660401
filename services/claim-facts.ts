import { existsSync } from 'node:fs';
import { isAbsolute, join, resolve } from 'node:path';
import type { Facts } from '../core/claims/claim.js';
import { expandTilde } from '../core/shell/paths.js';
import { readText } from '../store/files.js';
import { userHomeFolder } from '../store/project.js';

const GIT_TIMEOUT_MS = 5000;
const GIT_OUTPUT_BYTES = 64 * 1024 * 1024;

/** The disk's and git's answers about a project. Nothing is read or started until a claim asks. */
export function diskFacts(root: string, cwd: string): Facts {
  const answers = new Map<string, string | undefined>();
  const git = (...args: string[]): string | undefined => {
    const key = args.join('\0');
    if (!answers.has(key)) answers.set(key, runGit(root, args));
    return answers.get(key);
  };
  return {
    exists(claimed) {
      const path = expandTilde(claimed, userHomeFolder());
      if ([cwd, root].some((folder) => existsSync(resolve(folder, path)))) return true;
      if (isAbsolute(path)) return false;
      // A report often gives only the end of a path.
      const found = git(
        'ls-files',
        '--cached',
        '--others',
        '--exclude-standard',
        '--',
        `:(glob,icase)**/${path.replace(/[[\]?\\]/g, '\\$&')}`,
      );
      if (found) return true;
      return found === undefined && !path.includes('/') ? undefined : false;
    },
    hasCommit(sha) {
      if (git('cat-file', '-t', sha)) return true;
      return git('rev-parse', '--git-dir') === undefined ? undefined : false;
    },
    uncommitted: () =>
      git('status', '--porcelain', '-z', '--no-renames', '--untracked-files=all')
        ?.split('\0')
        .filter(Boolean)
        .map((entry) => entry.slice(3)),
    unpushed() {
      const count = git('rev-list', '--count', 'HEAD', '--not', '--remotes');
      return count === undefined ? undefined : Number(count);
    },
    script(name, folder) {
      try {
        const script = JSON.parse(readText(join(folder, 'package.json')) ?? '{}').scripts?.[name];
        return typeof script === 'string' ? script : undefined;
      } catch {
        // A broken package.json is the syntax check's finding.
        return undefined;
      }
    },
  };
}

function runGit(cwd: string, args: string[]): string | undefined {
  const { spawnSync } = process.getBuiltinModule('node:child_process');
  const options = { cwd, encoding: 'utf8', timeout: GIT_TIMEOUT_MS, maxBuffer: GIT_OUTPUT_BYTES } as const;
  const result = spawnSync('git', ['--no-optional-locks', '-c', 'core.fsmonitor=false', ...args], options);
  return result.status === 0 ? result.stdout : undefined;
}
