import { ApplicationFailure, executeChild, workflowInfo } from '@temporalio/workflow';
import { type Ending, type Round, WORK } from '../core/steps.js';
import { audit } from './audit.js';
import { type Handoff, openHandoff } from './handoff.js';
import { giveUp } from './repair.js';
import { show, showOutcome, step, waitForAnswer } from './steps.js';

/** One turn of an agent: check, repair, audit, and ask the person if that was not enough. */
export async function turn({ id }: { id: string }): Promise<string> {
  const handoff = openHandoff(id);
  const ending = await checkRepairAndAudit(id, handoff).catch((error) => giveUp(id, error));
  // Started before the agent has reported. A failed workflow can be started again, and the turn is left as it is.
  if (ending === 'waiting') throw ApplicationFailure.nonRetryable('The agent has not reported yet.');
  const { outcome, question } = await step('Write the result and the log').concludeTurn(id, ending);
  showOutcome(outcome);
  const choice = question && (await waitForAnswer(question));
  show(`Finished: ${outcome}${choice ? `; the person chose to ${choice === 1 ? 'keep it' : 'roll it back'}` : ''}`);
  return outcome;
}

async function checkRepairAndAudit(id: string, handoff: Handoff): Promise<Ending | 'waiting'> {
  show('Checking the work');
  const verdict = await step('Check the work (Lv1 to Lv3)').checkStep(id, WORK);
  if (verdict === 'waiting') return verdict;
  const checked = verdict === 'failing' ? await handoff.repair(1) : verdict;
  if (checked !== 'settled') return checked;
  if (!(await step('See whether there is anything to audit').isAuditable(id))) return checked;

  // The count of failed audits lives here, out of the audited agent's reach.
  if (!(await auditFails(id, 1))) return 'settled';
  const ending = await handoff.repair(2);
  if (ending !== 'settled') return ending;
  return (await auditFails(id, 2)) ? 'audit-failed' : 'settled';
}

async function auditFails(id: string, round: Round): Promise<boolean> {
  show(`Audit ${round} of at most 2`);
  const verdict = await executeChild(audit, {
    workflowId: `${workflowInfo().workflowId}.audit-${round}`,
    staticSummary: `Independent audit ${round}`,
    typedSearchAttributes: workflowInfo().typedSearchAttributes,
    args: [{ id, round }],
  });
  return verdict === 'partial' || verdict === 'unachieved';
}
