import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import { findProject, type Project, projectAt } from '../../store/project.js';
import { currentCheckout } from './checkout.js';

/** The fields that Jarvis reads from Claude Code's and Codex's hook payloads. */
export interface Payload {
  hook_event_name: string;
  session_id?: string;
  transcript_path?: string | null;
  cwd?: string;
  /** Present inside a subagent. */
  agent_id?: string;
  source?: string;
  prompt?: string;
  tool_name?: string;
  tool_input?: Record<string, unknown>;
  tool_use_id?: string;
  tool_response?: unknown;
  error?: string;
  tool_calls?: { tool_use_id?: string; tool_response?: unknown }[];
  last_assistant_message?: string | null;
  background_tasks?: { id?: string; type?: string; status?: string; command?: string }[];
}

export interface HookInput {
  client: 'claude' | 'codex';
  payload: Payload;
  /** This is the Stop hook that waits in the background. */
  wake: boolean;
}

/** One hook call, placed in its project and conversation. */
export interface Hook extends HookInput {
  /** Where the agent works: `origin`, or a worktree of it that the conversation has moved to. */
  project: Project;
  /** Where the conversation started. Its settings hold throughout. */
  origin: Project;
  session: string;
  /** The turn of the `jarvis run` that this client runs under. Its hooks join that turn, and leave the checking to it. */
  joined: string | undefined;
  /** Whether a person is at the terminal. */
  attended: boolean;
}

export function placeHook(input: HookInput): Hook {
  const { JARVIS_TURN, JARVIS_PROJECT, CLAUDE_PROJECT_DIR, CLAUDE_CODE_SESSION_ATTENDED } = process.env;
  const joined = JARVIS_PROJECT && JARVIS_TURN ? JARVIS_TURN : undefined;
  const claude = input.client === 'claude';
  const session = String(input.payload.session_id ?? 'unknown');
  // In Claude Code `cwd` follows the agent's `cd`, and the project does not.
  const origin =
    joined && JARVIS_PROJECT
      ? projectAt(JARVIS_PROJECT)
      : findProject(surviving((claude && CLAUDE_PROJECT_DIR) || input.payload.cwd || '.'));
  return {
    ...input,
    project: joined ? origin : currentCheckout(origin, session),
    origin,
    session,
    joined,
    attended: claude && CLAUDE_CODE_SESSION_ATTENDED === '1',
  };
}

/** The agent may have removed the folder that it stands in. */
function surviving(folder: string): string {
  return existsSync(folder) || folder === dirname(folder) ? folder : surviving(dirname(folder));
}
