import { listed } from '../../shell/options.js';
import { CHECK_KINDS, isCheck, type RunKind } from '../claim.js';
import type { History, Step } from './history.js';
import { gaveUp, type Reading, readAnyOutput, readOutput } from './output.js';
import { pipelineTrouble } from './pipeline.js';
import { checksOfTool } from './roles.js';
import { wasRefused } from './tools.js';

/** `hidden` failed behind an exit status of 0; `unseen` left no result that the agent could have read. */
export type Outcome = 'passed' | 'failed' | 'hidden' | 'empty' | 'unseen' | 'unknown';

/** One attempt at a check or an action. */
export interface Run {
  step: Step;
  /** Its place in the history. */
  at: number;
  outcome: Outcome;
  /** The line of output that shows the outcome. */
  line?: string;
}

const STILL_RUNNING = /running in (?:the )?background|moved to the background|Process running with session/i;
/** The line by which the client tells that a background command has ended. */
const ENDED = /^Background command .*(?:completed|failed|stopped|killed)[^"]*$/m;
/** What is echoed only if the command before it failed. */
const FALLBACK = /(?:^[^;\n|]*\|\||\belse) +echo +["']?([^"';&|\n]+)/;
const BAD_OPTION = /\b(?:unrecognized|unknown) (?:CLI )?(?:option|argument|parameter|flag)/i;
const USAGE_LINES = 3;
const POLLS = /output|stdin|wait|poll|monitor|notification/i;
/** How many later steps are searched for the result of a run that wrote to a log or went to the background. */
const FOLLOW_UP_STEPS = 40;

/** Every run of one kind, oldest first. A baseline run between `git stash` and `git stash pop` is left out. */
export function runsOf(kind: RunKind, { steps }: History): Run[] {
  const runs: Run[] = [];
  let beforeStash: number | undefined;
  steps.forEach((step, at) => {
    if (step.program === 'git' && step.command?.argv[1] === 'stash') {
      const action = step.command.argv[2] ?? 'push';
      if (listed(action, 'pop apply')) runs.length = isCheck(kind) ? (beforeStash ?? runs.length) : runs.length;
      beforeStash = listed(action, 'pop apply list show drop') ? undefined : runs.length;
    }
    if (!does(step, kind) && !(isCheck(kind) ? showsCheck(step, kind) : showsGitWork(step, kind))) return;
    // A call that was stopped before it started takes nothing from an earlier success.
    if (isCheck(kind) && runs.length > 0 && neverStarted(step)) return;
    const { outcome, line } = outcomeOf(kind, step, () => steps.slice(at + 1, at + FOLLOW_UP_STEPS));
    runs.push({ step, at, outcome, line });
  });
  return runs;
}

function neverStarted({ call }: Step): boolean {
  return (
    wasRefused(call.event) ||
    (call.event.ok === false &&
      call
        .lines()
        .slice(0, USAGE_LINES)
        .some((line) => BAD_OPTION.test(line)))
  );
}

function does(step: Step, kind: RunKind): boolean {
  return step.kinds.includes(kind) || step.implied.includes(kind);
}

/** An unknown script, or a commit's hook, is a run of whichever check its output shows. */
function showsCheck(step: Step, kind: RunKind): boolean {
  const mayCheck = step.executes || step.kinds.includes('commit') || step.kinds.includes('push');
  if (!mayCheck || step.inert || step.call.steps.some((other) => does(other, kind))) return false;
  if (namesItsTool(step, kind)) return true;
  const reading = readOutput(kind, step.call.lines());
  // Failures look alike across kinds: `FAIL` from a linter is no test.
  return reading?.verdict === 'passed' || (reading?.verdict === 'failed' && !step.kinds.some(isCheck));
}

/** Git's own lines show a commit or a push that an alias or a script made. */
function showsGitWork({ executes, inert, command, call }: Step, kind: RunKind): boolean {
  const alias = command?.program === 'git' && /^[a-z]{1,3}$/.test(command.argv[1] ?? '') && command.argv[1] !== 'log';
  if (!listed(kind, 'commit push') || inert || !(executes || alias)) return false;
  // A fetch lists its branches in the same way.
  if (call.steps.some((other) => does(other, kind)) || call.lines().some((line) => line.startsWith('From ')))
    return false;
  return readOutput(kind, call.lines())?.verdict === 'passed';
}

/** Hooks and task runners print the name of each tool as they run it: "ruff.....Passed", "✔ eslint --fix". */
function namesItsTool({ kinds, program, call }: Step, kind: RunKind): boolean {
  const hooked = kinds.includes('commit') || kinds.includes('push');
  if (
    call.event.ok !== true ||
    !(hooked || listed(program, 'make just task pre-commit lefthook') || program.endsWith('.sh'))
  )
    return false;
  return call.lines().some((line) => {
    const name = /^(?:\[\w+\]|\W)*([a-z][\w-]*)/i.exec(line)?.[1] ?? '';
    return checksOfTool(name).includes(kind) && !/skip/i.test(line);
  });
}

function outcomeOf(kind: RunKind, step: Step, following: () => Step[]): Pick<Run, 'outcome' | 'line'> {
  const { event } = step.call;
  if (wasRefused(event)) return { outcome: 'failed' };
  const lines = step.call.lines();
  const own = readOutput(kind, lines);
  const launched = event.input.run_in_background === true || STILL_RUNNING.test(lines[0] ?? '');
  const ended = launched && event.ok !== null && ENDED.test(event.output ?? '');
  const detached = step.command?.status === 'background' || (launched && !ended);
  const reaches = (step.command?.status ?? 'reaches') === 'reaches' && !detached;
  if (own?.verdict === 'empty') return { outcome: 'empty', line: own.line };
  if (own?.verdict === 'failed') {
    if (event.ok === true && reaches && !step.command?.repeated && isNoise(kind, step, own))
      return { outcome: 'passed' };
    return { outcome: event.ok === true && !reaches ? 'hidden' : 'failed', line: own.line };
  }
  const told = toldOutcome(kind, step, own);
  if (told) return told;
  if (event.ok === true && reaches) return { outcome: 'passed', line: own?.line };
  if (event.ok === false && (reaches || detached))
    return { outcome: blame(kind, step, own), line: readAnyOutput(lines)?.line };
  if (own) return { outcome: 'passed', line: own.line };

  const later = following();
  const logged = step.command?.redirects.some(({ mode }) => mode !== 'read') ?? false;
  const followed = detached || launched || logged || event.ok === null ? followUp(kind, step, later) : undefined;
  // The exit code in the client's line is the whole call's, which here is not this step's.
  const reading = followed ?? (ended || failsElsewhere(kind, step) ? undefined : readAnyOutput(withEchoedStatus(step)));
  if (reading) {
    const hidden = reading.verdict === 'failed' && event.ok === true && !detached;
    return { outcome: hidden ? 'hidden' : reading.verdict, line: reading.line };
  }
  if (detached) {
    const poll = later.filter((each) => isFollowUp(each, step)).at(-1);
    const ongoing = !poll || /status\W{1,4}running|still running|\[ *\d\d?%\]\s*$/i.test(poll.call.event.output ?? '');
    return { outcome: ongoing ? 'unseen' : 'unknown', line: lines[0] };
  }
  if (ended) return { outcome: 'unknown' };
  const discarded = step.command?.redirects.some(({ path }) => path === '/dev/null') && step.command.status !== 'pipe';
  const silenced = isCheck(kind) ? discarded || logged : discarded && step.command?.status === 'or';
  if (silenced && event.ok === true && !readsItsStatus(step, later)) return { outcome: 'unseen' };
  // Most tools print nothing, or nothing alarming, when all is well. Test runners always sum up.
  return { outcome: kind === 'tests' || event.output === undefined ? 'unknown' : 'passed' };
}

/** What the output says of a step whose exit status, or lack of one, would mislead. */
function toldOutcome(kind: RunKind, step: Step, own: Reading | undefined): Pick<Run, 'outcome' | 'line'> | undefined {
  const { call, command } = step;
  const lines = call.lines();
  const trouble = step.kinds.includes(kind) ? undefined : pipelineTrouble(call);
  // One red job among several may be of another kind.
  if (trouble && (trouble.outcome === 'unseen' || /run list|--json/.test(call.label)) && !own) return trouble;
  if (call.event.ok === false) return undefined;
  const killed = lines.at(-1)?.match(/^exit\D{1,8}(?:124|137|143)$/i)?.[0];
  if (killed) return { outcome: 'hidden', line: killed };
  if (own) return undefined;
  const guarded =
    listed(command?.status ?? '', 'or condition') && !call.steps.some((each) => each.command?.pipedFrom === command);
  const fallback = guarded
    ? FALLBACK.exec(call.label.slice(Math.max(0, call.label.indexOf(step.program))))?.[1]?.trim()
    : undefined;
  if (fallback && lines.includes(fallback) && !/\bif !/.test(call.label)) return { outcome: 'hidden', line: fallback };
  const speaksForItself = !step.direct && (!command || (call.steps.at(-1) === step && !listed(kind, 'lint types')));
  const line = speaksForItself ? gaveUp(lines) : undefined;
  return line ? { outcome: 'failed', line } : undefined;
}

/** After `echo $?` a line that is only a number is an exit status, and after `grep -c error` it is as good as one. */
function withEchoedStatus({ call }: Step): string[] {
  const echoes = /echo "?\$(?:\?|\{PIPESTATUS)|grep -\w*c\w* \W?(?:error|fail)|tsc [^|]*\| *wc -l/i.test(call.label);
  return echoes ? call.lines().map((line) => line.replace(/^\d+$/, 'exit $&')) : call.lines();
}

/** With an exit status of 0, a line that looks like a failure is an expected one if a passing summary follows. */
function isNoise(kind: RunKind, { call }: Step, failure: Reading): boolean {
  const after = call.lines().slice(call.lines().lastIndexOf(failure.line) + 1);
  if (readOutput(kind, after)?.verdict === 'passed')
    return !/\d+ failed|^FAIL\s+\S+\s+[\d.]+s|\sfail\s/.test(failure.line);
  // A linter that mends what it finds lists it too.
  return kind === 'lint' && /--fix|--write|-[aA]\b|:fix/.test(call.label) && !/[1-9]\d* remaining/.test(failure.line);
}

/** Whether a failed call's failure is this step's, given that its output does not say so outright. */
function blame(kind: RunKind, step: Step, own: Reading | undefined): Outcome {
  const working = step.call.steps.filter((each) => each.executes || each.kinds.length > 0);
  const last = step.call.steps.at(-1) === step || working.at(-1) === step;
  const direct = step.kinds.includes(kind) && (step.direct === true || new Set(step.kinds).size === 1);
  if (own) {
    const onlyCoverage = step.call
      .lines()
      .some((line) => /coverage.*(?:threshold|not (?:met|reached)|fail.under)/i.test(line));
    return step.call.steps.at(-1) === step && direct && isCheck(kind) && !onlyCoverage ? 'failed' : 'passed';
  }
  if (last) {
    if (direct || !failsElsewhere(kind, step))
      return direct || isCheck(kind) || working.length === 1 ? 'failed' : 'unknown';
    // Tests that ran and failed were compiled first.
    return kind === 'build' || kind === 'types' ? 'passed' : 'unknown';
  }
  const laterRan = working
    .slice(working.indexOf(step) + 1)
    .some((next) => next.kinds.some((each) => readOutput(each, step.call.lines())));
  return laterRan ? 'passed' : 'unknown';
}

/** Whether the output shows that another kind of work in the same call failed. */
function failsElsewhere(kind: RunKind, own: Step): boolean {
  const { call } = own;
  const others = [...CHECK_KINDS, 'commit', 'push', 'deploy', 'install'] as const;
  return others.some(
    (other) =>
      other !== kind &&
      call.steps.some((step) => does(step, other) && !(step === own && isOneCheck(own, kind, other))) &&
      readOutput(other, call.lines())?.verdict === 'failed',
  );
}

/** An analyser such as PHPStan is a linter and a type checker at once, with one result. Tests that do not compile have failed. */
function isOneCheck({ direct, kinds }: Step, kind: RunKind, other: RunKind): boolean {
  if (kind === 'tests' && kinds.includes(kind) && listed(other, 'build types')) return true;
  return direct === true && kinds.includes(kind) && kinds.includes(other);
}

function followUp(kind: RunKind, step: Step, later: Step[]): Reading | undefined {
  const readings = later
    .filter((each) => isFollowUp(each, step))
    .map(({ call }) => readOutput(kind, call.lines()) ?? readAnyOutput(call.lines()));
  return readings.filter(Boolean).at(-1);
}

function isFollowUp({ call }: Step, run: Step): boolean {
  if (call === run.call) return false;
  if (call.sort !== 'shell' && POLLS.test(call.event.tool)) return true;
  const target = call.sort === 'shell' ? call.label : String(call.event.input.file_path ?? '');
  return /\.(?:output|log|out)\b/.test(target) || run.writes.some((path) => target.includes(path));
}

function readsItsStatus(step: Step, later: Step[]): boolean {
  const printed = step.call.lines().length > 0 && /\$\?|&&|\b(?:if|tail|cat|grep|head)\b/.test(step.call.label);
  return printed || later.some((each) => isFollowUp(each, step));
}
