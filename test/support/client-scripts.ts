import { CLAUDE, CODEX } from './real-clients.js';

/** How to run each real client unattended, and how its model asks for a shell command. */
export const REAL_CLIENTS = {
  claude: {
    argv: [CLAUDE, '-p', '--permission-mode', 'acceptEdits', '--allowedTools', 'Bash'],
    shell: (command) => ({ tool: 'Bash', input: { command } }),
  },
  codex: {
    // The flag vouches for hooks that automation has installed itself.
    argv: [CODEX, 'exec', '--dangerously-bypass-hook-trust', '-s', 'workspace-write'],
    shell: (cmd) => ({
      tools: [
        { namespace: 'functions', name: 'exec', input: `text(await tools.exec_command(${JSON.stringify({ cmd })}))` },
      ],
    }),
  },
};

/** Codex reads a project's hooks only if the project is trusted. */
export function codexConfig(box) {
  return `approval_policy = "never"\nprojects.${JSON.stringify(box.root)}.trust_level = "trusted"`;
}
