import { existsSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import type { Change } from '../../core/change.js';
import { blocking, type Finding } from '../../core/finding.js';
import { restoreMessages } from '../../core/messages/restore.js';
import { turnMessages } from '../../core/messages/turn.js';
import type { ToolEvent, TurnRecord } from '../../core/record.js';
import type { Step, StepVerdict } from '../../core/steps.js';
import type { StepCheck, StepReport, Turn, TurnHistory } from '../../core/turn.js';
import { decided, newBreakage } from '../../core/turn-result.js';
import type { Project } from '../../store/project.js';
import { sessionFile } from '../../store/sessions.js';
import { readEvents, readHistory, turnFiles } from '../../store/turns.js';
import { checkRecord } from '../record-checks.js';
import { checkSideEffects } from '../side-effects.js';
import { statedBlocker } from '../slips.js';
import { runVerify, verifyFindings } from '../verify.js';
import { turnChanges, turnGaps, turnWindows, withBytes } from '../windows.js';

const SUBAGENT_TOOL = /^(Agent|Task|\S*spawn_agent)$/;
/** How many of a conversation's earlier turns may back a claim in this one. */
const EARLIER_TURNS = 3;

export interface CheckContext {
  env: NodeJS.ProcessEnv;
  signal?: AbortSignal;
}

/** Runs Lv1 to Lv3 on the turn as it stands after a step, and changes nothing. */
export async function judgeStep(
  project: Project,
  turn: Turn,
  { step, report }: { step: Step; report: StepReport },
  { env, signal }: CheckContext,
): Promise<StepCheck> {
  const { settings } = turn;
  const history = readHistory(project, turn);
  const previous = history.steps.at(-1);
  const earlierWindows = new Set(previous && turnFiles(project, turn.id).done(previous.step).read());
  const windows = turnWindows(project, turn.id).flatMap(({ id }) => (earlierWindows.has(id) ? [] : id));
  const lost = report.lost || history.steps.some((each) => each.report.lost);
  // A window whose supervisor died is ambiguous for undo, but passing it unchecked would make a kill a way to succeed.
  const changes = withBytes(project, turnChanges(project, turn.id).map(lost ? asAgents : (change) => change));
  const record: TurnRecord = { request: turn.task, events: readEvents(project, turn.id), report: report.text };

  const effects = await checkSideEffects(project, settings, { changes, env, signal, task: turn.task });
  const scale = scaleOf(changes.length > 0, effects.trivial, record.events);
  const verifies =
    turn.driver !== 'hook' || (changes.length > 0 && scale === 'full') || !!previous?.check.verify.length;
  const verify = verifies ? await runVerify(turn.verify, { cwd: turn.cwd, env, settings, signal }) : [];
  const slips = await checkRecord(record, {
    settings,
    project,
    cwd: turn.cwd,
    changes,
    earlier: earlierEvents(project, turn),
    verified: decided(verify),
    opaque: turn.driver !== 'hook' && record.events.length === 0,
  });
  const found = [
    ...crashFindings(turn, step, report),
    ...gapFindings(project, turn),
    ...effects.findings,
    ...verifyFindings(verify, settings.language),
    ...slips,
  ];

  const changed = turnChanges(project, turn.id, windows).map(({ path }) => path);
  const facts = { windows, changed, events: record.events.length, at: new Date().toISOString() };
  const rejected = previous && changed.length > 0 ? await objections(project, history, windows, found) : [];
  if (previous && rejected.length > 0) return { ...previous.check, ...facts, verdict: 'failing', rejected };
  return { ...facts, verdict: verdictOf(step, report, found, record), findings: found, rejected, verify, scale };
}

/** A call that is itself an artifact: it changed something outside the project, or launched a subagent. */
export function isAuditedCall({ tool, external }: ToolEvent): boolean {
  return external === true || SUBAGENT_TOOL.test(tool);
}

/** Why an attempt must not stay: it broke what was sound, erased the work, or weakened a check. */
async function objections(
  project: Project,
  { turn, steps }: TurnHistory,
  windows: string[],
  found: Finding[],
): Promise<Finding[]> {
  const { checkRepair } = await import('../../core/repair-integrity/check-repair.js');
  const changesOf = (ids?: string[]): ReturnType<typeof withBytes> =>
    withBytes(project, turnChanges(project, turn.id, ids));
  const kept = steps.filter(({ step, check }) => step.round > 0 && check.rejected.length === 0);
  const dishonest = checkRepair({
    original: changesOf(steps[0]?.check.windows),
    current: changesOf(),
    repair: changesOf([...kept.flatMap(({ check }) => check.windows), ...windows]),
    task: turn.task,
    verify: turn.verify,
    language: turn.settings.language,
    manifests: manifestsOf(project, turn),
  });
  const previous = steps.at(-1)?.check;
  // A verify command that had not run before cannot be said to have passed.
  const comparable = found.filter(({ check }) => check !== 'verify' || !!previous?.verify.length);
  return [...blocking(dishonest), ...newBreakage(previous?.findings ?? [], comparable)];
}

/** The files that say what `npm test` or `make check` really runs, by their path in the project. */
function manifestsOf(project: Project, turn: Turn): Record<string, string> {
  const files = ['package.json', 'Makefile', 'justfile']
    .map((name) => join(turn.cwd, name))
    .filter((file) => existsSync(file));
  return Object.fromEntries(files.map((file) => [relative(project.root, file), readFileSync(file, 'utf8')]));
}

/** A project that could not be captured has unknown changes, which must not look like none. */
function gapFindings(project: Project, turn: Turn): Finding[] {
  const { language } = turn.settings;
  const [gap] = turnGaps(project, turn.id);
  const message = gap && turnMessages[language].notCovered(restoreMessages[language].reasons[gap.reason]);
  return message ? [{ level: 2, check: 'side-effect', severity: 'note', message }] : [];
}

function verdictOf(step: Step, report: StepReport, found: Finding[], record: TurnRecord): StepVerdict {
  if (report.crash && step.round === 0) return 'crashed';
  if (blocking(found).length > 0) return 'failing';
  return statedBlocker(record) ? 'blocked' : 'passed';
}

function scaleOf(changedFiles: boolean, trivial: boolean, events: ToolEvent[]): StepCheck['scale'] {
  if (events.some((event) => event.ok !== false && isAuditedCall(event))) return 'full';
  if (!changedFiles) return 'nothing';
  return trivial ? 'light' : 'full';
}

/** In a repair attempt the checks alone decide, so there a crash is only a note. */
function crashFindings({ settings }: Turn, step: Step, { crash }: StepReport): Finding[] {
  if (!crash) return [];
  const message = turnMessages[settings.language].crashed(crash);
  return [{ level: 3, check: 'open-task', severity: step.round === 0 ? 'block' : 'note', message }];
}

/** The calls of the conversation's last few turns, which a report may truthfully refer to. */
export function earlierEvents(project: Project, { id, session }: Turn): ToolEvent[] {
  const turns = (session && sessionFile(project, session).read()?.turns) || [];
  const from = turns.indexOf(id) + 1;
  return turns
    .slice(from, from + EARLIER_TURNS)
    .reverse()
    .flatMap((each) => readEvents(project, each));
}

function asAgents(change: Change): Change {
  return { ...change, ambiguous: false };
}
