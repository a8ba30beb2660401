import { spawn } from 'node:child_process';
import { turnMessages } from '../../core/messages/turn.js';
import type { StepReport, Turn } from '../../core/turn.js';
import type { Project } from '../../store/project.js';
import { turnFiles } from '../../store/turns.js';
import { killGroup } from '../command.js';
import type { Performer } from './supervise.js';

const OUTPUT_LIMIT = 1_000_000;
/** How long an interrupted agent has to end by itself. */
const GRACE_MS = 3000;
/** A server that the agent left running may hold its output open; this is how long that gets to drain. */
const DRAIN_MS = 200;

/**
 * Runs the user's agent command for a step, in a process group of its own, and copies its output to `echo`.
 * The task, and for a repair the findings, also go to its standard input, which is where `claude -p` and `codex exec` look.
 */
export function agentCommand(
  project: Project,
  turn: Turn,
  [program, ...args]: readonly [string, ...string[]],
  echo: (text: string) => void,
): Performer {
  const files = turnFiles(project, turn.id);
  return (step, request, signal) =>
    new Promise<StepReport>((resolve) => {
      files.lastMessage.remove();
      const env = {
        ...process.env,
        JARVIS_TASK: turn.task,
        JARVIS_ATTEMPT: String(step.attempt),
        JARVIS_FINDINGS: request && files.request(step).file,
        // These make a hooked client join this turn instead of opening its own.
        JARVIS_TURN: turn.id,
        JARVIS_PROJECT: project.root,
      };
      const child = spawn(program, args, { cwd: turn.cwd, env, detached: true, stdio: ['pipe', 'pipe', 'inherit'] });
      files.claim(step).replace({ pid: process.pid, at: Date.now(), group: child.pid });
      const say = turnMessages[turn.settings.language];
      child.stdin
        .on('error', () => {})
        .end(request ? `${request.brief}\n\n${say.brief.task}\n${turn.task}\n` : `${turn.task}\n`);

      let output = '';
      child.stdout.setEncoding('utf8').on('data', (text: string) => {
        echo(text);
        output += text;
        if (output.length > 2 * OUTPUT_LIMIT) output = output.slice(-OUTPUT_LIMIT);
      });
      const interrupt = (): void => {
        killGroup(child.pid, 'SIGTERM');
        setTimeout(() => killGroup(child.pid, 'SIGKILL'), GRACE_MS).unref();
      };
      signal.addEventListener('abort', interrupt);
      const settle = (code: number | null, killedBy: string | null): void => {
        signal.removeEventListener('abort', interrupt);
        if (signal.aborted) killGroup(child.pid, 'SIGKILL');
        child.stdout.destroy();
        resolve({
          text: files.lastMessage.read() ?? output,
          ...(code !== 0 && { crash: killedBy ?? `exit code ${code}` }),
        });
      };
      child.on('error', (error) => settle(null, error.message));
      child.on('exit', (code, killedBy) => setTimeout(() => setImmediate(settle, code, killedBy), DRAIN_MS).unref());
      child.on('close', settle);
    });
}
