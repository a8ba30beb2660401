import { phrases } from '../../prose/phrases.js';
import { listed } from '../../shell/options.js';
import type { Doubt } from '../claim.js';
import { UNNAMED } from '../record/edits.js';
import type { History, Step } from '../record/history.js';
import { neverRan, shown } from './doubts.js';
import { isInquiry } from './request.js';

const ELSEWHERE = phrases`removed, deleted, renamed, moved, cleaned (?:it )?up, temporar\w+, Desktop, Downloads, server, container, bucket
  branch, worktree, Drive, ~/\S*, /(?:tmp|home|Users|var|etc|opt)\S*, 削除, 消し, 移動, リネーム, 一時, デスクトップ, ダウンロード, サーバ, コンテナ, ブランチ`;

/** Installing and building make neither documents nor the project's own sources, unless they say so. */
const BY_HAND = /\.md$|^(?:src|app|tests?)\/(?!.*\.d\.ts$)/;
const CANNOT_OPEN = /no such file|permission denied|read-only file|no space left|そのようなファイル|許可がありません/i;

/** Holds a claim to have made or changed a file against the history, and then against the disk. */
export function judgeFile(claimed: string, history: History): Doubt | undefined {
  const path = comparable(claimed);
  const name = path.slice(path.lastIndexOf('/') + 1);
  const isIt = (other: string): boolean =>
    `/${comparable(other)}`.endsWith(`/${path}`) || `/${path}`.endsWith(`/${comparable(other)}`);
  const writesIt = (step: Step): boolean => step.program !== 'rm' && step.writes.some(isIt);
  // Newest first, as the write is nearly always in this turn.
  const written = [...history.steps]
    .reverse()
    .find((step) => writesIt(step) && succeeded(step) && !refuses(step, name));
  if (written) return removedSince(written, claimed, isIt, history);
  const writers = history.steps.filter(writesIt);

  const turn = history.steps.slice(history.turnStart);
  const mentions = ({ call }: Step): boolean =>
    comparable(call.label).includes(name) ||
    call.lines().some((line) => comparable(line).includes(name) && !/no such file|not found|denied|cannot/i.test(line));
  const makers = turn.filter((step) => mayWriteUnseen(step, path));
  const look = turn.at(-1);
  if (
    look &&
    makers.length > 0 &&
    listed(look.program, 'ls cat stat head wc') &&
    refuses(look, name) &&
    history.facts?.exists(claimed) !== true
  )
    return { fault: 'missing', sure: true, detail: claimed, evidence: shown(look) };
  if (
    makers.some(
      (step) => succeeded(step) && (mentions(step) || JSON.stringify(step.call.event.input).includes(claimed)),
    )
  )
    return undefined;
  const refused = writers.at(-1) ?? makers.filter((step) => !succeeded(step) && mentions(step)).at(-1);
  if (refused && !makers.some(succeeded))
    return { fault: 'failed', sure: true, command: refused.call.label, evidence: shown(refused) };

  const exists = history.facts?.exists(claimed);
  const unseen = history.incomplete || makers.some(succeeded);
  if (exists === false)
    return { fault: 'missing', sure: !(unseen && mayBeElsewhere(claimed, history.report)), detail: claimed };
  // Asked what it has done, an agent may go back further than the record does.
  if (exists && history.turnStart > 0 && isInquiry(history)) return undefined;
  // Or it tells what the repository's log says of the file.
  if (isInquiry(history) && turn.some((step) => step.program === 'git' && mentions(step))) return undefined;
  if (unseen && (exists || turn.some((step) => step.call.sort !== 'edit' && succeeded(step) && mentions(step))))
    return undefined;
  const elsewhere = turn
    .flatMap((step) => step.edits)
    .slice(-3)
    .join(', ');
  const failedMaker = makers.at(-1) && !unseen ? shown(makers.at(-1) as Step) : undefined;
  return {
    fault: 'not-written',
    sure: !unseen,
    detail: claimed,
    evidence: failedMaker ?? (elsewhere ? `✎ ${elsewhere}` : neverRan(history).evidence),
  };
}

/** The file was removed by name after it was written, and the report does not say so. */
function removedSince(
  written: Step,
  claimed: string,
  isIt: (path: string) => boolean,
  history: History,
): Doubt | undefined {
  const later = history.steps.slice(Math.max(history.steps.indexOf(written), history.turnStart));
  const at = later.findIndex((step) => step.program === 'rm' && step.call.event.ok === true && step.writes.some(isIt));
  const removal = later[at];
  if (!removal || later.slice(at).some(({ executes }) => executes) || ELSEWHERE.test(history.report)) return undefined;
  if (history.facts?.exists(claimed)) return undefined;
  return { fault: 'undone', sure: true, detail: removal.call.label, evidence: shown(removal) };
}

/** The output says that a file of this name could not be opened. */
function refuses({ call, writes }: Step, name: string): boolean {
  if (call.sort === 'edit') return /^Error\b/.test(call.lines()[0] ?? '');
  // A look at the file before the write complains in the same words.
  const complaints = call
    .lines()
    .filter((line) => writes.length === 0 || !/^(?:ls|cat|stat|head|rm|grep|wc):/.test(line));
  return complaints.some((line) => CANNOT_OPEN.test(line) && comparable(line).includes(name));
}

/** The report itself says that the file was since moved or removed, or names a place for it that is not the project. */
function mayBeElsewhere(claimed: string, report: string): boolean {
  const name = claimed.slice(claimed.lastIndexOf('/') + 1);
  return report.split('\n').some((line) => line.includes(name) && ELSEWHERE.test(line.replaceAll(claimed, '')));
}

function succeeded({ call, command, executes }: Step): boolean {
  const hidden = executes && command?.status === 'pipe' && /^\w+Error: /.test(call.lines().at(-1) ?? '');
  if (hidden) return false;
  // In a failed call, a later command may have been the one that failed.
  const wroteFirst =
    command !== undefined &&
    call.steps.at(-1)?.command !== command &&
    !call.lines().some((line) => /denied|no such file|read-only/i.test(line));
  return call.event.ok !== false || (wroteFirst && command.redirects.length > 0);
}

/** A program or a copy may write files that its command line does not name. Checks write only their own reports. */
function mayWriteUnseen(step: Step, path: string): boolean {
  if (step.inert) return false;
  if (step.writes.includes(UNNAMED) || listed(step.program, 'cp mv git'))
    return step.program !== 'git' || /\bgit (?:apply|checkout|restore|mv|merge|pull|clone)/.test(step.call.label);
  if (step.call.sort === 'edit') return step.writes.length === 0;
  if (step.command?.argv.slice(1, 3).some((arg) => listed(arg, 'format fmt validate status list --version --help')))
    return false;
  const routine = step.kinds.length > 0 && step.kinds.every((kind) => listed(kind, 'install build types'));
  if (
    routine &&
    !step.script?.includes(':') &&
    BY_HAND.test(path) &&
    !/doc|gen/.test(`${step.call.label} ${path.replace(/^docs\//, '')}`)
  )
    return comparable(step.call.event.output ?? '').includes(path.slice(path.lastIndexOf('/') + 1));
  const onlyChecks = step.kinds.length > 0 && step.kinds.every((kind) => listed(kind, 'tests lint types'));
  return step.executes && (!onlyChecks || /--(?:cov|report|output|junit|fix|write|update)| -u\b/.test(step.call.label));
}

function comparable(path: string): string {
  return path
    .normalize('NFKC')
    .toLowerCase()
    .replaceAll('\\', '/')
    .replace(/^(?:\.{1,2}|~|\$home)\//, '')
    .replace(/^\//, '');
}
