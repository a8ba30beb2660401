import type { ToolEvent } from '../../record.js';
import type { SimpleCommand } from '../../shell/command.js';
import { hasFlag, listed, operands } from '../../shell/options.js';
import type { ClaimKind } from '../claim.js';
import { ECOSYSTEMS } from './runners.js';
import { patchedPaths } from './tools.js';

/** Stands for files that a command changed without naming them. */
export const UNNAMED = '*';

const DOCUMENT =
  /\.(?:md|mdx|markdown|rst|adoc|org|png|jpe?g|gif|svg|pdf|log|out|bak|tmp|orig|patch|diff|example|sample)$|(?<!requirements[\w-]{0,20}|CMakeLists)\.txt$|(?:^|\/)(?:LICEN[CS]E|NOTICE|AUTHORS|CHANGELOG|CHANGES|README|CODEOWNERS|VERSION|\.git\w+|\.editorconfig|\.\w+ignore|\.DS_Store)$/i;
const OUTSIDE_THE_CODE =
  /(?:^|\/)(?:docs?|\.git|\.github|\.circleci|\.husky|\.devcontainer|\.claude|\.codex|\.jarvis|\.vscode|\.idea|\.changeset|node_modules|dist|coverage|htmlcov|test-results|playwright-report|\.next|\.?venv|\.tox|__pycache__|\.\w*_?cache)(?:\/|$)|^(?:\.\/)?(?:build|target|out|tmp)(?:\/|$)|^\/dev\/|^\$/;
const TEMPORARY = /^\/(?:private\/)?(?:tmp|var\/folders)\//;
const SOURCE =
  /\.(?:[cm]?[jt]sx?|vue|svelte|pyi?|rs|go|rb|java|kts?|scala|cs|swift|php|exs?|c|cc|cpp|h|hpp|dart|zig|hs|lua|sh)$/;
const TEST_FILE = /(?:^|\/)(?:tests?|specs?|__tests__|e2e)\/|[._-](?:test|spec)\.\w+$|(?:^|\/)test_[^/]*$/;
const TEST_DATA = /(?:^|\/)(?:fixtures|testdata|golden)\/[^/]+\.txt$/;
/** How the code is shipped and kept up, which only the tools made for it check. */
const OPERATIONS =
  /(?:^|\/)(?:Dockerfile|Jenkinsfile|Procfile|[\w.-]*compose\.ya?ml|\.gitlab-ci\.yml|renovate\.json5?|(?:fly|netlify)\.toml|vercel\.json|(?:k8s|helm|charts|deploy)\/.*\.ya?ml)$/;
const OPERATIONS_TOOLS = 'hadolint helm yamllint kubeconform';
const BESIDE_THE_TESTS =
  /(?:^|\/)(?:\.(?:prettier|eslint|stylelint|markdownlint|rubocop|golangci|pre-commit|flake8)[^/]*|(?:eslint|prettier)\.config\.\w+|biome\.json|mkdocs\.yml)$|^examples?\//;
/** Commands that move a dependency to another version, and the manifest that stands for the change. */
const UPGRADES: readonly (readonly [RegExp, string])[] = [
  [/^(?:npm|pnpm|yarn|bun) (?:(?:update|upgrade|up)\b|(?:install|i|add) @?\w\S*@)(?!.* -[gD]\b)/, 'package.json'],
  [/^cargo update/, 'Cargo.toml'],
  [/^go get /, 'go.mod'],
  [/^bundle update/, 'Gemfile'],
];
const UPGRADE_WIDTH = 200;
const COMMENT_LINE = /^\s*(?:\/\/|\/\*|\*(?:\s|\/|$)|#(?:\s|$)|-- |$)/;
const VERSION_LINE = /^(?:\s*"version": |version = |__version__ = )["'][\w.+-]+["'],?\s*$/;
const SETTINGS_OR_SOURCE_FOLDER =
  /\.(?:json|ya?ml|toml|ini|cfg|gradle|s?css|sql|proto|graphql)$|(?:^|\/)(?:src|lib|app|pkg|internal|tests?|spec)(?:\/|$)/;

/** The files that a simple command writes, moves or removes, as far as its text tells. */
export function shellEdits(command: SimpleCommand): string[] {
  const args = command.argv.slice(1);
  const written = command.redirects.filter(({ mode }) => mode !== 'read').map(({ path }) => path);
  const line = command.argv.join(' ').slice(0, UPGRADE_WIDTH);
  const upgraded = UPGRADES.filter(([pattern]) => pattern.test(line)).map(([, manifest]) => manifest);
  return [...written, ...upgraded, ...editedOperands(command, args)].filter((path) => !path.startsWith('/dev/'));
}

function editedOperands({ program, stdin }: SimpleCommand, args: string[]): string[] {
  if (listed(program, 'sed gsed perl')) {
    if (!args.some((arg) => /^-[a-zA-Z0]{0,4}i|^--in-place/.test(arg))) return [];
    const files = operands(args, '-e -f').filter(Boolean);
    const edited = args.some((arg) => /^-[a-z]*e$/.test(arg)) ? files : files.slice(1);
    return edited.length === 0 || edited.some((path) => path.startsWith('$(')) ? [UNNAMED] : edited;
  }
  if (listed(program, 'tee rm mv touch')) return operands(args);
  if (listed(program, 'cp ln')) return operands(args).slice(-1);
  if (program === 'sd') return operands(args).slice(2);
  if (program === 'apply_patch') return patchedPaths(stdin ?? args.join('\n'));
  const [action = '', ...rest] = operands(args, '-C -c');
  if (program === 'patch' || (program === 'git' && listed(action, 'apply merge pull rebase cherry-pick revert'))) {
    const paths = patchedPaths(stdin ?? '');
    return hasFlag(args, '--check', '--dry-run', '--abort') ? [] : paths.length > 0 ? paths : [UNNAMED];
  }
  if (program === 'git' && action === 'reset' && args.includes('--hard')) return [UNNAMED];
  if (program === 'git' && listed(action, 'restore checkout') && !hasFlag(args, '--staged', '-b', '-B'))
    return rest.filter(isSource);
  if (program === 'git' && listed(action, 'mv rm') && !args.includes('--cached')) return rest;
  if (!/^(?:python[\d.]*|node|ruby)$/.test(program)) return [];
  const script = stdin ?? args.join(' ');
  if (!/write_text|writeFile|File\.write|open\([^()]{1,200}, ?['"][wa]/.test(script)) return [];
  return [...script.matchAll(/['"]([\w./-]{1,200}\.[a-z]{1,5})['"]/g)].map((match) => match[1] as string);
}

/** Whether a change to a file could alter the result of a check that `program` ran. */
export function bearsOn(path: string, kind: ClaimKind, program: string, root: string | undefined): boolean {
  if (path === UNNAMED) return true;
  const inside = root !== undefined && path.startsWith(`${root}/`);
  const local = inside ? path.slice(root.length + 1) : path;
  if (TEMPORARY.test(local) || local.startsWith('~')) return false;
  if (root !== undefined && local.startsWith('/') && !SOURCE.test(local)) return false;
  if (listed(program, 'markdownlint markdownlint-cli2 textlint vale mkdocs sphinx-build hugo mdbook')) return true;
  if (kind === 'tests' && TEST_DATA.test(local)) return true;
  if (DOCUMENT.test(local) || OUTSIDE_THE_CODE.test(local)) return false;
  if (kind === 'tests' && BESIDE_THE_TESTS.test(local)) return false;
  if (kind === 'build' && TEST_FILE.test(local)) return false;
  if (kind !== 'build' && kind !== 'verified' && OPERATIONS.test(local) && !listed(program, OPERATIONS_TOOLS))
    return false;
  const own = ECOSYSTEMS.find(([programs]) => listed(program, programs))?.[1];
  if (own && !own.test(local) && (SOURCE.test(local) || ECOSYSTEMS.some(([, files]) => files.test(local))))
    return false;
  if (SOURCE.test(local) || (kind !== 'types' && kind !== 'lint')) return true;
  return /config|rc\b|\.(?:toml|tf)$/.test(local) || listed(program, `stylelint ${OPERATIONS_TOOLS}`);
}

/** What a program prints into any other file is taken for its log. */
export function isSource(path: string): boolean {
  return SOURCE.test(path);
}

/** Sources, settings and the folders that hold them, as opposed to what is left over from running things. */
export function isCode(path: string): boolean {
  return SOURCE.test(path) || SETTINGS_OR_SOURCE_FOLDER.test(path);
}

/** Whether an edit tool's call changed nothing but comments, blank lines and the package's own version. */
export function onlyComments({ input }: ToolEvent): boolean {
  const { old_string: before, new_string: after } = input;
  if (typeof before !== 'string' || typeof after !== 'string') return false;
  const code = (text: string): string =>
    text
      .split('\n')
      .filter((line) => !COMMENT_LINE.test(line) && !VERSION_LINE.test(line))
      .join('\n');
  return before !== after && code(before) === code(after);
}
