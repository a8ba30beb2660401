import { join } from 'node:path';
import { callWindow } from '../core/action-id.js';
import { classify } from '../core/classify/index.js';
import type { ToolEvent } from '../core/record.js';
import { maskSecrets, maskValue } from '../core/secrets.js';
import { clipMiddle } from '../core/text.js';
import type { Turn } from '../core/turn.js';
import { listFolder } from '../store/files.js';
import { type Project, userHomeFolder } from '../store/project.js';
import { appendEvent, type Fact, factAt, turnFiles } from '../store/turns.js';

/** Of a call's output and of each text in its input, this much is recorded. */
const TEXT_LIMIT = 16_000;

/** A tool call, from a hook or from a script. */
export interface Call {
  id: string;
  tool: string;
  input: Record<string, unknown>;
  cwd: string;
  subagent?: string | undefined;
}

/** What is remembered between the start of a call and its end. Calls that only read leave none. */
interface OpenCall {
  call: Call;
  window: boolean;
}

/** Saves what a call may change, and records that it began. */
export async function beginCall(project: Project, turn: Turn, call: Call): Promise<void> {
  const context = {
    root: project.root,
    home: userHomeFolder(),
    jarvisHome: project.home,
    language: turn.settings.language,
  };
  const { category, mayWrite, edits, deletes } = classify(call, context);
  if (category === null && !mayWrite) return;
  const outside = [...edits, ...deletes].some((path) => !path.startsWith(`${project.root}/`));
  recordEvent(project, turn, {
    ...call,
    ok: null,
    external: category === 'B' || (category === 'C' && (outside || !mayWrite)) || undefined,
  });
  const window = mayWrite || edits.length > 0;
  openCall(project, turn, call.id).replace({ call: { ...call, input: {} }, window });
  if (!window) return;
  const { openWindow } = await import('./windows.js');
  const owns = edits.length > 0 && call.tool !== 'Bash' ? edits : undefined;
  openWindow(project, turn.settings.snapshots, {
    id: callWindow(call.id),
    turn: turn.id,
    agent: turn.agent,
    owns,
    alsoSave: owns ? [] : deletes,
  });
}

/** Records a call's result and what it changed. Without a result, nobody saw it end. */
export async function endCall(
  project: Project,
  turn: Turn,
  call: Call,
  result: Pick<ToolEvent, 'ok' | 'output'> | undefined,
): Promise<void> {
  const fact = openCall(project, turn, call.id);
  const open = fact.read();
  if (!open) return recordEvent(project, turn, { ...call, ok: null, ...result });
  const { closeWindow } = open.window ? await import('./windows.js') : {};
  const changes = closeWindow?.(
    project,
    turn.settings.snapshots,
    { id: callWindow(call.id), turn: turn.id },
    { late: !result },
  );
  const output = result?.output && recordedText(result.output);
  appendEvent(project, turn.id, {
    id: call.id,
    ok: result?.ok ?? null,
    output,
    changed: changes?.map(({ path }) => path),
  });
  fact.remove();
}

/** Ends a call that began and never ran. */
export async function dropCall(project: Project, turn: Turn, id: string, why: string): Promise<void> {
  const fact = openCall(project, turn, id);
  if (!fact.read()) return;
  (await import('./windows.js')).discardWindow(project, turn.settings.snapshots, { id: callWindow(id), turn: turn.id });
  appendEvent(project, turn.id, { id, ok: false, output: recordedText(why) });
  fact.remove();
}

export function openCalls(project: Project, turn: Turn): Call[] {
  const folder = join(turnFiles(project, turn.id).folder, 'calls');
  return listFolder(folder).flatMap((name) => factAt<OpenCall>(join(folder, name)).read()?.call ?? []);
}

/** Adds a call to a turn's record, bounded and with secrets masked. */
export function recordEvent(
  project: Project,
  turn: Turn,
  { id, tool, input, ok, output, external, subagent }: ToolEvent,
): void {
  const bounded = Object.entries(input).map(([name, value]) => [
    name,
    typeof value === 'string' ? clipMiddle(value, TEXT_LIMIT) : value,
  ]);
  const masked = maskValue(Object.fromEntries(bounded)) as ToolEvent['input'];
  appendEvent(project, turn.id, {
    id,
    tool,
    input: masked,
    ok,
    output: output && recordedText(output),
    external,
    subagent,
  });
}

function recordedText(text: string): string {
  return maskSecrets(clipMiddle(text, TEXT_LIMIT));
}

function openCall(project: Project, turn: Turn, id: string): Fact<OpenCall> {
  return factAt(join(turnFiles(project, turn.id).folder, 'calls', `${callWindow(id)}.json`));
}
