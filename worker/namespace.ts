import { setTimeout as sleep } from 'node:timers/promises';
import { msToTs } from '@temporalio/common';
import { describeError, JarvisError } from '../core/errors.js';
import { SEARCH_ATTRIBUTES } from '../core/workflow-names.js';
import type { Temporal } from './connection.js';

const RETENTION_DAYS = 90;
const DAY_SECONDS = 86_400;
const KEYWORD_TYPE = 2;
const NOT_FOUND = 5;
const TRIES = 50;
const RETRY_MS = 200;

/** Registers what Jarvis needs on the server, or says how. Returns whether its search attributes can be used. */
export async function prepareNamespace(temporal: Temporal): Promise<boolean> {
  const { connection, namespace, server } = temporal;
  const retention = msToTs(RETENTION_DAYS * DAY_SECONDS * 1000);
  const kept = await retentionDays(temporal);
  if (kept === undefined) {
    await connection.workflowService
      .registerNamespace({ namespace, workflowExecutionRetentionPeriod: retention })
      .catch((error) => {
        throw new JarvisError(
          `Temporal has no namespace "${namespace}", and Jarvis could not make it (${describeError(error)}).`,
          `Run: temporal operator namespace create --namespace ${namespace} --retention ${RETENTION_DAYS}d`,
        );
      });
  } else if (server && kept < RETENTION_DAYS) {
    await connection.workflowService.updateNamespace({
      namespace,
      config: { workflowExecutionRetentionTtl: retention },
    });
  }
  return addSearchAttributes(temporal);
}

/** Undefined if there is no such namespace. A server that has just started makes its own a moment after it listens. */
async function retentionDays({ connection, namespace, server }: Temporal): Promise<number | undefined> {
  for (let left = TRIES; ; left--) {
    try {
      const { config } = await connection.workflowService.describeNamespace({ namespace });
      return Number(config?.workflowExecutionRetentionTtl?.seconds ?? 0) / DAY_SECONDS;
    } catch (error) {
      if (!server && (error as { code?: number }).code === NOT_FOUND) return undefined;
      if (left === 1) throw error;
      await sleep(RETRY_MS);
    }
  }
}

async function addSearchAttributes({ connection, namespace }: Temporal): Promise<boolean> {
  const names = Object.values(SEARCH_ATTRIBUTES);
  try {
    const { customAttributes } = await connection.operatorService.listSearchAttributes({ namespace });
    const missing = names.filter((name) => !(name in customAttributes));
    const searchAttributes = Object.fromEntries(missing.map((name) => [name, KEYWORD_TYPE]));
    if (missing.length > 0) await connection.operatorService.addSearchAttributes({ namespace, searchAttributes });
    return true;
  } catch (error) {
    // Temporal Cloud has no operator service; there the user adds them, and vouches for them with this variable.
    if (process.env.JARVIS_SEARCH_ATTRIBUTES === '1') return true;
    console.error(
      `Going on without search attributes (${describeError(error)}). To filter by them, add the Keyword attributes ` +
        `${names.join(', ')} to the namespace ${namespace}, and set JARVIS_SEARCH_ATTRIBUTES=1.`,
    );
    return false;
  }
}
