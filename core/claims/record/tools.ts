import { phrases } from '../../prose/phrases.js';
import type { ToolEvent } from '../../record.js';
import type { RunKind } from '../claim.js';

/** `look` reads or plans; `delegate` hands work to another agent; `other` may do anything, as a browser or an API does. */
export type ToolClass = 'shell' | 'edit' | 'look' | 'delegate' | 'other';

const USUAL = new Map<string, ToolClass>([
  ['Bash', 'shell'],
  ['Read', 'look'],
  ['Edit', 'edit'],
  ['Write', 'edit'],
]);
const CLASSES: readonly (readonly [ToolClass, RegExp])[] = [
  [
    'look',
    /^(?:read|view|grep|glob|ls|list|search|find|cat|todo|tool search|web search|task (?:create|update|get|list|stop)|update plan|ask user|\w+ plan mode|think|kill|notebook read)\b/,
  ],
  [
    'edit',
    /^(?:(?:multi |notebook )?edit|write|patch|apply (?:patch|diff)|str replace)$|^(?:str replace|text editor|search replace)|\b(?:write|edit|create|save|update|delete|move|append|replace|insert)\b.*\b(?:files?|symbol)\b|^file (?:write|edit|change)/,
  ],
  ['delegate', /^(?:agent|task|skill|workflow|subagent|(?:spawn|wait) agents?)$/],
];
const SHELL_NAME = /\b(?:bash|shell|sh|zsh|powershell|terminal|exec|execute|run|command|cmd|subprocess)\b/;
const KINDS: readonly (readonly [RunKind, RegExp])[] = [
  ['tests', /\b(?:tests?|pytest|jest|vitest)\b/],
  ['build', /\b(?:build|compile)\b/],
  ['lint', /lint|diagnostics/],
  ['types', /\btype ?check|diagnostics/],
  ['commit', /\bcommit\b|push files|create or update file/],
  ['push', /\bpush\b|create or update file/],
  ['deploy', /\b(?:deploy|publish)\b|create (?:deployment|release)/],
  ['install', /\binstall\b|add (?:package|dependency)/],
  ['pull-request', /(?:create|open) (?:pull|merge|pr)\b/],
  [
    'message',
    /^(?!.*(?:create|save|update) draft)(?:.*\b(?:send|post|reply|forward|notify|respond|broadcast|multicast)\b|.*(?:add|create) .*(?:comment|message|review|event)|e?mail$|slack$)/,
  ],
];
const REFUSAL = phrases`user doesn't want to, permission (?:to use|for this) .*denied, requires? approval
  haven't granted, PreToolUse, blocked by .*hook, rejected by (?:the )?user, denied by (?:the )?user, user rejected
  Jarvis held
  Jarvis がこの操作を保留`;
const PATH_KEYS = [
  'file_path',
  'path',
  'filePath',
  'file',
  'filename',
  'notebook_path',
  'target_file',
  'relative_path',
  'destination',
];

/** What sort of tool made a call. Scripts name their tools freely, so the words of the name and the input decide. */
export function toolClass(event: ToolEvent): ToolClass {
  const usual = USUAL.get(event.tool);
  if (usual) return usual;
  const name = nameWords(event.tool);
  if (event.input.command === 'view') return 'look';
  if (name === 'search replace') return 'edit';
  const known = CLASSES.find(([, pattern]) => pattern.test(name))?.[0];
  return known ?? (SHELL_NAME.test(name) && commandText(event) !== undefined ? 'shell' : 'other');
}

/** The client, the person or a hook stopped the call before it started. */
export function wasRefused({ ok, output = '' }: ToolEvent): boolean {
  return ok === false && REFUSAL.test(output.slice(0, 2000));
}

/** The command line of a shell call, whether given as text or as a list of arguments. */
export function commandText({ input }: ToolEvent): string | undefined {
  const command = input.command ?? input.cmd ?? input.argv ?? input.script ?? input.args;
  if (!Array.isArray(command)) return typeof command === 'string' ? command : undefined;
  return command
    .map(String)
    .map((word) => (/^[\w./=:@-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`))
    .join(' ');
}

/** What a tool other than a shell does, by its name: `mcp__slack__post_message`, `run_tests`. */
export function toolKinds(tool: string): RunKind[] {
  const name = nameWords(tool);
  if (/^(?:get|fetch|list|search|read)\b/.test(name) && !name.includes('diagnostics')) return [];
  return KINDS.filter(([, pattern]) => pattern.test(name)).map(([kind]) => kind);
}

/** The paths that an edit tool names, in its arguments or in the text of a patch. */
export function namedPaths({ input }: ToolEvent): string[] {
  const texts = (keys: string[]): string[] =>
    keys.map((key) => input[key]).filter((value) => typeof value === 'string');
  return [...texts(PATH_KEYS), ...texts(['command', 'patch', 'input', 'diff']).flatMap(patchedPaths)];
}

export function patchedPaths(patch: string): string[] {
  const headers = patch.matchAll(/^(?:\*\*\* (?:(?:Add|Update|Delete) File|Move to): |\+\+\+ b\/)(.+)$/gm);
  return [...headers].map((match) => (match[1] as string).trim());
}

function nameWords(tool: string): string {
  const own = tool.slice(tool.startsWith('mcp__') ? tool.lastIndexOf('__') + 2 : 0, 200);
  return own
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .replace(/[_.:-]+/g, ' ')
    .toLowerCase();
}
