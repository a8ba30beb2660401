// A program written against 0.1.0. It is compiled and never run. Do not edit it: add one for a later release beside it.
import type * as types from 'jarvis-self-check';
import * as jarvis from 'jarvis-self-check';

declare const signal: AbortSignal;
declare function use<Expected>(value: Expected): void;

type Finding = { level: number; check: string; severity: 'block' | 'note'; message: string; path?: string };
type Result = {
  id: string;
  outcome: 'passed' | 'repaired' | 'escalated';
  attempts: number;
  audit: 'achieved' | 'partial' | 'unachieved' | 'not-audited';
  findings: Finding[];
  fixed: Finding[];
};
type Undone = { outcome: 'undone' | 'partial' | 'nothing'; reasons: Record<string, string>; summary: string } & Record<
  'restored' | 'conflicts' | 'notCovered' | 'reverted' | 'actions' | 'dependents' | 'questions' | 'drafts',
  string[]
>;

const turn = await jarvis.openTurn({
  task: 'Fix it',
  verify: ['npm test'],
  id: 'one',
  agent: 'script',
  cwd: '.',
  onExhausted: 'rollback',
  signal,
  repair: async ({ task, round, attempt, findings, tried, brief }, { aborted }) =>
    [task, round + attempt, findings[0]?.message, tried[0]?.report, brief, aborted].join(),
});
await jarvis.openTurn({ task: 'Fix it', repair: 'model' });
use<{ id: string; resumed: boolean }>(turn);
turn.record({ tool: 'Bash', input: { command: 'npm test' }, ok: true, output: '' });
const result = await turn.finish('Done.');
use<Result[]>([result, await turn.audited()]);
use<(string | undefined)[]>([result.auditReason, result.ending, result.detail, result.question, result.rolledBack]);
use<[string?, boolean?]>([result.link, result.auditPending]);

const action = { tool: 'mail.send', input: { to: 'a@example.com' } };
const sent = await turn.gate(
  { ...action, reason: 'Due', triggers: ['money'], reverse: (id) => id.toFixed(), waitSeconds: 1, signal },
  async (): Promise<number> => 1,
);
if (sent.ran) use<{ id: string; value: number }>(sent);
else use<{ outcome: 'waiting' | 'refused' | 'alternative'; question: string; message: string }>(sent);
use<{ ran: boolean }>(await jarvis.gate({ ...action, reverse: 'mail.recall()' }, () => 1, { cwd: '.', agent: 'a' }));

const request = { decision: 'Leave', reason: 'Cost', context: 'May', pattern: 'leaving', reversible: true };
use<{ id: string; outcome: string; verdict: string; answered: boolean; message: string }[]>([
  await jarvis.decide({ ...request, triggers: ['enter_exit'] }, { cwd: '.' }),
  await turn.decide({ actions: [action] }),
]);

use<{ findings: Finding[] }>(await jarvis.check({ request: 'Do', events: [{ ...action, ok: true }], report: 'Done' }));
for await (const each of jarvis.scan(['.'])) use<{ file: string; report: string; findings: Finding[] }>(each);
use<{ category: 'A' | 'B' | 'C' | null; heavy: boolean; triggers: string[]; reason: string }>(jarvis.classify(action));

const undone = await jarvis.undo({ ids: ['one'], last: 1, minutes: 1, agent: 'a', allAgents: true, dryRun: true });
use<(string | undefined)[]>([undone.id, undone.lesson, undone.diff, undone.link]);
use<Undone[]>([
  await jarvis.undo({ cwd: '.', includeAmbiguous: true, push: false, reason: 'Wrong' }),
  await jarvis.undo({ handlers: { 'mail.recall': async () => {} } }),
  await jarvis.redo({ cwd: '.', dryRun: true }),
]);

const council = await jarvis.magi(
  { topic: 'Ship?', type: 'decision', context: ['May'], constraints: 'Cheap', paths: ['src'], read: false },
  { id: 'one', cwd: '.', signal, onProgress: () => {} },
);
use<{ id: string; outcome: string; rebuttal: 'held' | 'skipped'; dissent: unknown[] }>(council);
use<{ name: string; stance: string | null; confidence: number | null }[]>(council.units);
use<(types.CouncilResult | undefined)[]>([await jarvis.resumeMagi('one', 'News'), jarvis.showCouncil('one')]);
use<{ id: string; topic: string }[]>(jarvis.listCouncils({ cwd: '.' }));
use<(result: types.CouncilResult, ...rest: never[]) => string>(jarvis.councilReport);

use<Error & { hint: string | undefined }>(new jarvis.JarvisError('Wrong', 'Try this'));
use<types.SettingsFile>({ language: 'ja', verify: ['npm test'], models: { backend: 'claude' } });

export type Names = [
  [types.Action, types.Check, types.CheckedTurn, types.Classified, types.Finding, types.ScannedTurn, types.ToolEvent],
  [types.OpenTurn, types.RepairCallback, types.RepairRequest, types.TurnInput, types.TurnOptions, types.TurnResult],
  [types.DecisionRequest, types.DecisionResult, types.GatedAction<1>, types.GateOptions, types.GateResult<1>],
  [types.RedoOptions, types.ReverseHandlers, types.Trigger, types.UndoOptions, types.UndoResult],
  [types.CallProgress, types.CouncilOptions, types.CouncilOutcome, types.CouncilRequest, types.CouncilSummary],
  [types.Stance, types.UnitName, types.UnitView],
];
