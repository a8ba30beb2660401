import type { Audit } from '../core/audit.js';
import type { Round } from '../core/steps.js';
import { reasonOf, show, showOutcome, step } from './steps.js';

/** An independent look at a finished turn. Whatever goes wrong here is "not audited", never a failure of the work. */
export async function audit({ id, round }: { id: string; round: Round }): Promise<Audit['verdict']> {
  let verdict: Audit['verdict'];
  try {
    show('Running the verify commands again');
    const ruled = await step('Run the verify commands again').verifyAgain(id, round);
    show('Reading the artifacts');
    verdict = ruled ?? (await step('Read the artifacts and rule on each requirement').ruleOnTurn(id, round));
  } catch (error) {
    verdict = await step('Record that it was not audited').giveUpAudit(id, round, reasonOf(error));
  }
  show(`Finished: ${verdict}`);
  showOutcome(verdict);
  return verdict;
}
