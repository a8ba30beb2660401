import type { ToolEvent } from '../../core/record.js';
import type { HookInput } from './payload.js';

/** What became of a call, from a PostToolUse or PostToolUseFailure payload. Neither client gives an exit code. */
export function toolResult({ client, payload }: HookInput): Pick<ToolEvent, 'ok'> & { output: string } {
  if (payload.hook_event_name === 'PostToolUseFailure') return { ok: false, output: String(payload.error ?? '') };
  const response = Object(payload.tool_response) as Record<string, unknown>;
  const output = textOf(payload.tool_response);
  // Codex reports a failed command just like one that worked; its transcript tells them apart at the Stop.
  const unknown =
    (client === 'codex' && payload.tool_name === 'Bash') ||
    response.backgroundTaskId ||
    response.status === 'async_launched';
  return { ok: response.isError || response.interrupted ? false : unknown ? null : true, output };
}

export function textOf(response: unknown): string {
  if (typeof response !== 'object' || response === null) return String(response ?? '');
  if (Array.isArray(response)) return response.map((block) => block?.text ?? JSON.stringify(block)).join('\n');
  const { stdout, stderr, content, filePath, file } = response as Record<string, unknown>;
  if (typeof stdout === 'string') return stderr ? `${stdout}\n${stderr}` : stdout;
  // Reads and edits echo whole files, which say nothing about what happened.
  if (filePath || file) return '';
  return Array.isArray(content) ? textOf(content) : JSON.stringify(response);
}
