import { isSecretName, maskSecrets } from './secrets.js';
import type { Turn } from './turn.js';

type Environment = Record<string, string | undefined>;

/** Variables that choose a toolchain or a locale. Only these are stored: any other might be a secret. */
const TOOLCHAIN =
  /^(\w*PATH|\w+_(HOME|ROOT|PREFIX|VERSION|DIR)|HOME|USER|SHELL|TMPDIR|TZ|LANG|LC_\w+|CI|CC|CXX|VIRTUAL_ENV|CONDA_DEFAULT_ENV|NODE_(ENV|OPTIONS)|GO(ROOT|FLAGS|TOOLCHAIN)|RUSTUP_TOOLCHAIN|(RAILS|MIX)_ENV)$/;
/** Variables that differ from one shell to the next, and mean nothing to a build. */
const INCIDENTAL = /^(_|SHLVL|(OLD)?PWD|(JARVIS|CLAUDE|CODEX|TERM|ITERM|TMUX|SSH|VSCODE|GIT)\w*|npm_\w+)$/;

export function freezeEnvironment(env: Environment): Turn['env'] {
  const frozen: Turn['env'] = { toolchain: {}, otherNames: [] };
  for (const [name, value = ''] of Object.entries(env)) {
    if (INCIDENTAL.test(name)) continue;
    if (TOOLCHAIN.test(name) && !isSecretName(name) && maskSecrets(value) === value) frozen.toolchain[name] = value;
    else frozen.otherNames.push(name);
  }
  return frozen;
}

/** The environment for a turn's commands in another process, and the variables that this process cannot supply. */
export function thawEnvironment(frozen: Turn['env'], own: Environment): { env: Environment; missing: string[] } {
  const present = frozen.otherNames.filter((name) => name in own);
  return {
    env: { ...Object.fromEntries(present.map((name) => [name, own[name]])), ...frozen.toolchain },
    missing: frozen.otherNames.filter((name) => !(name in own)),
  };
}
