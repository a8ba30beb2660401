import { maskSecrets } from '../../core/secrets.js';
import { type Attempt, STEPS, type Step, stepName } from '../../core/steps.js';
import { clipMiddle } from '../../core/text.js';
import type { RepairRequest, StepCheck, StepReport, Turn, TurnResult } from '../../core/turn.js';
import { REPAIRED_UPDATE } from '../../core/workflow-names.js';
import { post } from '../../store/outbox.js';
import type { Project } from '../../store/project.js';
import { type TurnFiles, turnFiles } from '../../store/turns.js';
import { send } from '../engine/index.js';
import { checkStep } from './check.js';
import { startLetter } from './open.js';

// The repairer's side of the one repair handoff, shared by a command, a hook and a callback:
// claim a step, do it, report it, tell the workflow, and wait for its next request or its result.

const REPORT_LIMIT = 200_000;

/** Where a turn stands, as far as its repairer is concerned. */
export type Standing =
  | { is: 'finished'; result: TurnResult }
  /** The workflow asks for an attempt that nobody has claimed. */
  | { is: 'requested'; step: Attempt; request: RepairRequest }
  /** Claimed, and not yet reported and checked. */
  | { is: 'underway'; step: Step }
  | { is: 'checked'; step: Step; check: StepCheck }
  | { is: 'new' };

export function standingOf(files: TurnFiles): Standing {
  const result = files.result.read();
  if (result) return { is: 'finished', result };
  for (const step of STEPS.toReversed()) {
    const check = files.done(step).read() && files.check(step).read();
    if (check) return { is: 'checked', step, check };
    if (files.claim(step).read()) return { is: 'underway', step };
    const request = files.request(step).read();
    if (request && step.round !== 0) return { is: 'requested', step, request };
  }
  return { is: 'new' };
}

/** True for exactly one caller, ever. */
export function claimStep(files: TurnFiles, step: Step): boolean {
  return files.claim(step).create({ pid: process.pid, at: Date.now() });
}

/** Stores a step's report, unless it has one, and checks the step in this process. */
export function reportStep(
  project: Project,
  turn: Turn,
  step: Step,
  report: StepReport,
  signal?: AbortSignal,
): Promise<StepCheck> {
  const text = maskSecrets(clipMiddle(report.text, REPORT_LIMIT));
  turnFiles(project, turn.id)
    .report(step)
    .create({ ...report, text });
  return checkStep(project, turn, step, { env: process.env, signal });
}

/** Tells the turn's workflow of a checked step. The update's id names the step, so a resend spends nothing. */
export function tellWorkflow(project: Project, turn: Turn, step: Step): void {
  if (step.round === 0) send(project, startLetter(turn));
  else {
    post(project, startLetter(turn));
    send(project, {
      kind: 'update',
      workflow: 'turn',
      id: turn.id,
      name: REPAIRED_UPDATE,
      updateId: stepName(step),
      argument: step,
    });
  }
}
