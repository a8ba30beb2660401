import { setTimeout as sleep } from 'node:timers/promises';
import { Client } from '@temporalio/client';
import { loadClientConnectConfig } from '@temporalio/envconfig';
import { NativeConnection } from '@temporalio/worker';
import { describeError, JarvisError } from '../core/errors.js';
import { engineMessages } from '../core/messages/engine.js';
import type { Settings } from '../core/settings/schema.js';
import { oneLine } from '../core/text.js';
import { ensureServer, LOOPBACK } from '../services/engine/server.js';
import { outsideTarget } from '../services/engine/worker-process.js';
import type { ServerRecord } from '../store/engine.js';
import type { Project } from '../store/project.js';

const TRIES = { embedded: 100, outside: 10 };
const RETRY_MS = 200;

export interface Temporal {
  connection: NativeConnection;
  client: Client;
  address: string;
  namespace: string;
  ui: string | null;
  /** The embedded server; undefined for an outside one. */
  server: ServerRecord | undefined;
}

/** Connects to the server that Temporal's standard settings name, or else to the embedded one, which it starts. */
export async function connectToTemporal(project: Project, settings: Settings): Promise<Temporal> {
  const server = outsideTarget() ? undefined : await ensureServer(project.home, settings);
  const { connectionOptions, namespace = 'default' } = server
    ? { connectionOptions: { address: `${LOOPBACK}:${server.port}` } }
    : loadClientConnectConfig();
  const address = connectionOptions.address ?? 'localhost:7233';
  const ui = server
    ? `http://${LOOPBACK}:${server.uiPort}`
    : process.env.JARVIS_TEMPORAL_UI?.replace(/\/$/, '') || null;
  for (let left = server ? TRIES.embedded : TRIES.outside; ; left--) {
    try {
      const connection = await NativeConnection.connect(connectionOptions);
      return { connection, client: new Client({ connection, namespace }), address, namespace, ui, server };
    } catch (error) {
      const detail = oneLine(describeError(error), 160);
      if (left === 1) throw new JarvisError(engineMessages[settings.language].unreachable(address, detail));
      await sleep(RETRY_MS);
    }
  }
}
