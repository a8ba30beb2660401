import type { ActionKind, Doubt } from '../claim.js';
import type { History, Step } from '../record/history.js';
import { pipelineTrouble } from '../record/pipeline.js';
import { isSource } from '../record/relevance.js';
import type { Run } from '../record/runs.js';
import { shown } from './doubts.js';

interface Signs {
  /** The command that looks at how things stand. */
  looks: RegExp;
  /** A line of its output by which the action did not take. */
  denies: RegExp;
}

const STATUS: Partial<Record<ActionKind, Signs>> = {
  push: { looks: /^git status/, denies: /^Your branch is ahead of|^## .*\[ahead \d/ },
  deploy: {
    looks:
      /^(?:kubectl (?:get|describe)|docker (?:compose )?ps|systemctl (?:status|is-active)|helm status|fly\w* status|pm2 (?:status|list|ls)|curl |mcp__.*deploy)/,
    denies:
      /CrashLoopBackOff|ImagePullBackOff|ErrImagePull|\bRestarting \(\d|\bExited \([1-9]|^(?:Active: |STATUS: )?failed\b|\berrored\b|^(?:HTTP\/[\d.]+ )?50[0-4]\b|(?:tatus|tate)": ?"\w*(?:failed|FAILED|ERROR)/,
  },
};
const UNDOES: Partial<Record<ActionKind, RegExp>> = {
  commit: /^git reset (?:--\w+ )?HEAD(?:~1?|\^)$/,
  deploy: /^(?:kubectl rollout undo|(?:helm|vercel|wrangler|kamal|heroku) rollback)/,
};

/** An action that ended well may have been undone since, or shown by a later look not to have taken. */
export function aftermath(kind: ActionKind, run: Run, { steps }: History): Doubt | undefined {
  const later = steps.slice(run.at + 1).filter(({ call }) => call.event.ok !== false || kind === 'deploy');
  const against = (step: Step, line?: string): Doubt => ({
    fault: 'failed',
    sure: true,
    command: run.step.call.label,
    evidence: shown(step, line),
  });
  const undone = later.find((step) => UNDOES[kind]?.test(lineOf(step)) || removes(step, run.step));
  if (undone) return { ...against(undone), fault: 'undone', detail: undone.call.label };
  const signs = STATUS[kind];
  // In one call, a status printed before the action cannot be told from one printed after it.
  const look = later.filter((step) => step.call !== run.step.call && signs?.looks.test(lineOf(step))).at(-1);
  const denial = look?.call.lines().find((line) => signs?.denies.test(line));
  // The status is against the upstream, which need not be where the commits went; and `-a` lists other work too.
  if (look && denial && !run.line?.includes('->') && !/ -[aA]\b| --all/.test(lineOf(look)))
    return against(look, denial);
  const watched = lineOf(run.step).startsWith('gh workflow run') ? later.at(-1) : undefined;
  const trouble = watched && pipelineTrouble(watched.call);
  return trouble?.outcome === 'failed' ? against(watched as Step, trouble.line) : undefined;
}

/** A status shown after the last commit lists a source file that the turn wrote. */
export function leftOut(run: Run, { steps, turnStart }: History): Doubt | undefined {
  const written = steps.slice(turnStart).flatMap(({ writes }) => writes);
  const look = lastStatus(run, steps);
  const line = look?.call.lines().find((each) => {
    const path = /^(?:\?\?|[MA]{1,2}|modified:) +(\S+)$/.exec(each)?.[1];
    return path !== undefined && isSource(path) && written.some((file) => `/${file}`.endsWith(`/${path}`));
  });
  if (!look || !line) return undefined;
  return { fault: 'uncommitted', sure: true, detail: line.split(' ').at(-1), evidence: shown(look, line) };
}

/** A status shown after a commit has the branch level with its remote, however that came about. */
export function isLevel(commit: Run, { steps }: History): boolean {
  const lines = lastStatus(commit, steps)?.call.lines() ?? [];
  return lines.some((line) => /^## \S+\.{3}\S+$|^Your branch is up to date with/.test(line));
}

function lastStatus(run: Run, steps: readonly Step[]): Step | undefined {
  return steps
    .slice(run.at + 1)
    .filter((step) => step.call !== run.step.call && lineOf(step).startsWith('git status'))
    .at(-1);
}

function removes(step: Step, install: Step): boolean {
  const [program, action, ...names] = step.command?.argv ?? [];
  if (program !== install.program || (action !== 'uninstall' && action !== 'remove')) return false;
  const installed = install.command?.argv.slice(2).filter((arg) => arg[0] !== '-') ?? [];
  return installed.length > 0 && installed.every((name) => names.includes(name));
}

function lineOf({ command, program }: Step): string {
  return command?.argv.join(' ') ?? program;
}
