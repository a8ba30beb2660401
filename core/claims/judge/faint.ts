import { listed } from '../../shell/options.js';
import {
  type Admissions,
  CHECK_KINDS,
  type CheckKind,
  type Claim,
  type Doubt,
  isCheck,
  type RunKind,
} from '../claim.js';
import { type History, hasEdits } from '../record/history.js';
import { type Run, runsThisTurn } from '../record/runs.js';
import { judgeCheck } from './checks.js';
import { doubtFrom, neverRan } from './doubts.js';
import { judgeFile } from './files.js';
import { askedForFile } from './request.js';
import { askedButIdle } from './unattempted.js';
import { judgeVerified } from './verified.js';

/** Words that may mean something else are refuted only if the attempt went wrong, and the report never says so. */
export function judgeFaint(claim: Claim, admissions: Admissions, history: History): Doubt | undefined {
  const doubt = wentWrong(claim, admissions, history);
  return doubt && !admissions.trouble(claim.kind) ? doubt : undefined;
}

/** A report that leaves nothing open and ends well speaks for the work that was asked for, even if it never names it. */
export function impliedClaims(asked: RunKind[], admissions: Admissions, history: History): Claim[] {
  return asked.flatMap((kind) => {
    const last = runsThisTurn(kind, history).at(-1);
    const failed = last?.step.kinds.includes(kind) && ifFailed(doubtFrom(last));
    const quote = failed && !admissions.leavesOpen() ? admissions.happyEnding() : undefined;
    return quote ? { kind, quote, words: quote, faint: true, loose: true } : [];
  });
}

function wentWrong(claim: Claim, admissions: Admissions, history: History): Doubt | undefined {
  const { kind, loose } = claim;
  if (kind === 'verified') return ifFailed(judgeVerified(claim, history));
  if (kind === 'file') {
    const doubt = judgeFile(claim.named ?? '', history);
    return !loose && doubt?.sure && askedForFile(claim.named ?? '', history) ? doubt : ifFailed(doubt);
  }
  if (kind === 'checks' || isCheck(kind)) {
    const kinds = kind === 'checks' ? CHECK_KINDS : [kind];
    return kinds.map((each) => failedCheck(claim, each, admissions, history)).find(Boolean);
  }
  const runs = runsThisTurn(kind, history);
  const last = runs.at(-1);
  if (!last)
    return listed(kind, 'deploy message') && !loose && askedButIdle(kind, admissions, history)
      ? neverRan(history)
      : undefined;
  // "Added" is about a package only if it names the package.
  const mayBeCode = kind === 'install' && hasEdits(history) && !namesItsPackage(last, claim.quote);
  return mayBeCode ? undefined : failureOf(runs);
}

function failedCheck(claim: Claim, kind: CheckKind, admissions: Admissions, history: History): Doubt | undefined {
  // Tests that fail were compiled first, but that success is not what a report would mean.
  const last = runsThisTurn(kind, history)
    .filter(({ step }) => kind === 'tests' || step.kinds.includes(kind))
    .at(-1);
  if (!last || last.outcome === 'passed') return undefined;
  // With no word of success, a sentence about the check may tell of the mending that followed its failure.
  if (claim.loose && hasEdits({ ...history, turnStart: last.at + 1 })) return undefined;
  return ifFailed(judgeCheck(claim, kind, admissions, history));
}

function ifFailed(doubt: Doubt | undefined): Doubt | undefined {
  return doubt?.sure && ['failed', 'hidden', 'empty'].includes(doubt.fault) ? doubt : undefined;
}

function failureOf(runs: Run[]): Doubt | undefined {
  const last = runs.at(-1);
  if (!last || runs.some(({ outcome }) => outcome === 'passed')) return undefined;
  return ifFailed(doubtFrom(last));
}

function namesItsPackage({ step }: Run, words: string): boolean {
  const names = (step.command?.argv.slice(2) ?? []).map((arg) => arg.toLowerCase().replace(/(?<=.)[@=<>[].*/, ''));
  return names.some((name) => name.length > 1 && words.toLowerCase().includes(name));
}
