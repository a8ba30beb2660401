import { join } from 'node:path';
import { recoveryMessages } from '../../core/messages/recovery.js';
import {
  type CorrectionKind,
  correctionCall,
  correctionKind,
  draftCorrection,
} from '../../core/recovery/correction.js';
import { deedOf, NOTHING, notCovered, type Plan, type PlannedDeed, type StepResult } from '../../core/recovery/plan.js';
import { formatCall } from '../../core/recovery/reverse-call.js';
import type { Settings } from '../../core/settings/schema.js';
import { readText, writeAtomic } from '../../store/files.js';
import { shippedFile } from '../../store/install.js';
import type { Project } from '../../store/project.js';
import { draftFile, stepResults } from '../../store/recoveries.js';
import { confine, ifAllowed } from '../models/confine.js';
import { raiseQuestion } from '../questions.js';
import { stepQuestionId } from './handed-calls.js';
import { logCriticalOnce } from './record.js';

const TEMPLATE_MEGABYTES = 1;

/** For a class C action: drafts its correction and records it. Unless its files are all back, the person is asked. */
export async function correct(
  project: Project,
  settings: Settings,
  plan: Plan,
  { index, deed: id, dryRun }: { index: number; deed: string; dryRun: boolean },
): Promise<StepResult> {
  const say = recoveryMessages[plan.language];
  const deed = deedOf(plan, id);
  const results = stepResults(project, plan);
  const among = (list: 'restored' | 'notCovered'): boolean => {
    const paths = new Set(deed.paths);
    return results.some((result) => result[list].some((path) => paths.has(path)));
  };
  const lost = deed.beyond === 'irreversible' || among('notCovered');
  const left = deed.beyond === 'irreversible' ? notCovered(deed.label, say.why.irreversible) : NOTHING;
  if (dryRun || (!lost && !among('restored'))) return left;

  const text = draft(project, plan, deed, lost ? correctionKind(deed) : 'restored file');
  const question = stepQuestionId(plan.id, `correction ${id}`);
  const file = draftFile(project, question);
  writeAtomic(file, `${text}\n`);
  logCriticalOnce(project, plan, question, {
    ...deed.row,
    event: lost && deed.row?.user_confirmed !== true ? 'unconfirmed' : 'correction',
    target: deed.label,
    result: lost ? say.why.irreversible : say.restored(deed.paths.join(', ')),
    details: [say.draft(file), text],
  });
  if (!lost) return { ...NOTHING, draft: file };
  const call = correctionKind(deed) === 'mail' ? correctionCall(deed.call, text) : undefined;
  await raiseQuestion(project, settings, {
    id: question,
    kind: 'recovery',
    subject: `${plan.id} ${index}`,
    question: say.ask.irreversible(deed.label),
    options: call ? say.ask.sendOptions : say.ask.draftOptions,
    details: call ? `${text}\n→ ${formatCall(call)}` : text,
  });
  return { ...left, draft: file, question, correction: call };
}

/** From the project's template, or from the shipped one where that lacks the section. */
function draft(project: Project, { language }: Plan, deed: PlannedDeed, kind: CorrectionKind): string {
  const from = (file: string): string | undefined =>
    draftCorrection(readText(file, TEMPLATE_MEGABYTES) ?? '', kind, language, deed);
  // A cloned project's link must not put some file from elsewhere into a message.
  const own = ifAllowed(() => confine(project.root, join('.jarvis', 'templates', 'apology.md')));
  return (own && from(join(project.root, own))) || (from(shippedFile('templates', 'apology.md')) ?? '');
}
