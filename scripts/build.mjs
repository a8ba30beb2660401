// Bundles the command line and its launcher into dist/.
import { createHash } from 'node:crypto';
import { chmodSync, mkdirSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';

const common = {
  bundle: true,
  platform: 'node',
  target: 'node20.19',
  format: 'cjs',
  mainFields: ['module', 'main'],
  external: ['@temporalio/*', '@anthropic-ai/sdk', '@modelcontextprotocol/sdk'],
  supported: { 'dynamic-import': false },
  outdir: 'dist',
  outExtension: { '.js': '.cjs' },
  logLevel: 'warning',
};
const define = { 'import.meta.dirname': '__dirname' };
const { outputFiles } = await build({ ...common, define, write: false, entryPoints: { cli: 'client/cli.ts' } });
const hash = createHash('sha256');
mkdirSync('dist', { recursive: true });
for (const file of outputFiles) {
  hash.update(file.contents);
  writeFileSync(file.path, file.contents);
}
await build({
  ...common,
  entryPoints: { jarvis: 'client/launcher.ts' },
  banner: { js: '#!/usr/bin/env node' },
  define: { ...define, BUILD_ID: JSON.stringify(hash.digest('hex').slice(0, 12)) },
});
chmodSync('dist/jarvis.cjs', 0o755);
