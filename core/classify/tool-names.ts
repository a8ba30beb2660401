import { listed } from '../shell/options.js';

/** The clients' own tools that change nothing but the session. A subagent's calls are judged one by one. */
const READ_ONLY = `Read Glob Grep LS NotebookRead WebFetch WebSearch LSP ToolSearch Skill SlashCommand Task Agent TodoRead
  TodoWrite TaskCreate TaskUpdate TaskGet TaskList TaskOutput TaskStop BashOutput KillShell KillBash AskUserQuestion
  EnterPlanMode ExitPlanMode SendMessage StructuredOutput ListMcpResourcesTool ReadMcpResourceTool CronList ScheduleWakeup
  update_plan view_image web_search read_file list_dir grep_files request_user_input spawn_agent send_input
  wait wait_agent close_agent resume_agent list_mcp_resources list_mcp_resource_templates read_mcp_resource`;
const SHELL =
  'Bash bash shell Shell exec_command shell_command local_shell container.exec run_shell_command Monitor PowerShell';

/** True for a tool that needs no classifying. */
export function isReadOnlyTool(tool: string): boolean {
  return listed(tool, READ_ONLY);
}

export function isShellTool(tool: string): boolean {
  return listed(tool, SHELL);
}

/** The command line of a shell tool's input, which Codex may give as a list of words. */
export function commandLine(input: Record<string, unknown>): string | undefined {
  const command = input.command ?? input.cmd;
  if (typeof command === 'string') return command;
  const words = Array.isArray(command) && command.every((word) => typeof word === 'string') ? command : undefined;
  return words?.map((word) => `'${word.replaceAll("'", "'\\''")}'`).join(' ');
}

/** The patch in the input of Codex's `apply_patch`. */
export function patchText(input: Record<string, unknown>): string {
  const patch = [input.command ?? input.input ?? input.patch].flat().at(-1);
  return typeof patch === 'string' ? patch : '';
}
