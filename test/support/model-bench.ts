import { join } from 'node:path';
import * as z from 'zod';
import { askModel } from '../../services/models/index.js';
import { connectClients, enterSandbox } from './real-clients.js';
import { sandbox } from './sandbox.js';
import { scriptedModel } from './scripted-model.js';
import { settingsWith } from './settings.js';

export const BACKENDS = ['anthropic', 'claude', 'codex'];

/** A project whose models are the real backend against a scripted server, for services that are called in this process. */
export async function modelBench(backend, { files = {}, models = {}, script = [], codexConfig } = {}) {
  const box = sandbox({ files, git: false });
  const server = await scriptedModel(script);
  connectClients(box, server, { codexConfig });
  enterSandbox(box);
  const settings = settingsWith({ models: { backend, ...models } });
  const question = { role: 'checker', system: 'Judge.', prompt: 'Is it so?', tools: 'none' };
  const schema = z.object({ agree: z.boolean() });
  return {
    box,
    server,
    settings,
    project: box.project,
    ask: (request) => askModel({ project: box.project, settings, schema, ...question, ...request }),
    /** The turn with which a model reads a file on this backend. */
    reads: (path) =>
      ({
        anthropic: { tool: 'read_file', input: { path } },
        claude: { tool: 'Read', input: { file_path: path.startsWith('/') ? path : join(box.root, path) } },
        codex: codexCall('exec_command', { cmd: `cat '${path}'` }),
      })[backend],
    /** The turn with which a model creates a file on this backend. */
    writes: (path, line) =>
      ({
        anthropic: { tool: 'write_file', input: { path, content: `${line}\n` } },
        claude: { tool: 'Write', input: { file_path: join(box.root, path), content: `${line}\n` } },
        codex: codexCall('apply_patch', `*** Begin Patch\n*** Add File: ${path}\n+${line}\n*** End Patch`),
      })[backend],
  };
}

/** Codex's default model calls its tools from JavaScript. */
export function codexCall(tool, input) {
  return { namespace: 'functions', tool: 'exec', input: `text(await tools.${tool}(${JSON.stringify(input)}))` };
}
