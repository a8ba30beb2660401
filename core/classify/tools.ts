import type { Action } from '../action.js';
import { listed } from '../shell/options.js';
import { expandTilde, resolvePath } from '../shell/paths.js';
import { judgeWrite } from './files.js';
import { judgeNamedTool } from './mcp.js';
import { judgePatch, patchedFiles } from './patch.js';
import type { Deed, Scene } from './scene.js';
import { commandLine, isReadOnlyTool, isShellTool, patchText } from './tool-names.js';

const EDIT_TOOLS = 'Write Edit MultiEdit NotebookEdit';
/** The clients' own tools whose names sound weightier than they are. */
const SESSION_TOOLS = 'CronCreate CronDelete TeamCreate TeamDelete EnterWorktree ExitWorktree write_stdin';

/** What a tool call does. */
export function judgeTool({ tool, input }: Action, cwd: string, scene: Scene): Deed[] {
  if (isReadOnlyTool(tool)) return [{ kind: 'read', pattern: tool }];
  // Codex's own tool of this name talks to a subagent.
  if (tool === 'send_message' && 'target' in input) return [{ kind: 'read', pattern: tool }];
  const site = { cwd, pattern: tool };
  if (isShellTool(tool)) {
    const line = commandLine(input);
    if (line === undefined) return [{ kind: 'syntax', pattern: tool }];
    return scene.judgeScript(line, { cwd: typeof input.workdir === 'string' ? resolvePath(cwd, input.workdir) : cwd });
  }
  if (tool === 'apply_patch') return judgePatch(patchText(input), site, scene);
  if (listed(tool, SESSION_TOOLS)) return [{ kind: 'local', pattern: tool }];
  if (!listed(tool, EDIT_TOOLS)) return judgeNamedTool(tool, input, cwd, scene);
  const path = editedPath(input);
  if (path === undefined) return [{ kind: 'syntax', pattern: tool }];
  if (tool === 'Write')
    return [judgeWrite(path, { mode: 'replace', saved: true, text: text(input.content) }, site, scene)];
  const edits: Record<string, unknown>[] = Array.isArray(input.edits) ? input.edits.filter(Boolean) : [input];
  const [before, after] = [edits.map((edit) => text(edit.old_string)), edits.map((edit) => text(edit.new_string))];
  const adds = before.every((old, index) => after[index]?.includes(old));
  const change = { mode: 'edit', saved: true, adds, removed: before.join('\n'), text: after.join('\n') } as const;
  return [judgeWrite(path, change, site, scene)];
}

/** The absolute paths that an edit tool names. */
export function editedPaths({ tool, input }: Action, cwd: string, home: string): string[] {
  const patched = tool === 'apply_patch' ? patchedFiles(patchText(input)) : [];
  const named = listed(tool, EDIT_TOOLS) ? [editedPath(input)] : patched.flatMap((file) => [file.path, file.movedTo]);
  return [...new Set(named.flatMap((path) => (path ? resolvePath(cwd, expandTilde(path, home)) : [])))];
}

function editedPath(input: Record<string, unknown>): string | undefined {
  return text(input.file_path ?? input.notebook_path ?? input.path) || undefined;
}

function text(value: unknown): string {
  return typeof value === 'string' ? value : '';
}
