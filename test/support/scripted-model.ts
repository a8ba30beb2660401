import { onTestFinished } from 'vitest';
import { startModelServer } from './model-server.mjs';

/** A scripted model server that closes when the test ends. model-server.mjs describes the script. */
export async function scriptedModel(script = []) {
  const server = await startModelServer(script);
  onTestFinished(server.close);
  return server;
}
