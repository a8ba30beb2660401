// npm runs this before it packs Jarvis, and when it installs Jarvis from a checkout or a git URL.
import { existsSync } from 'node:fs';
import { join } from 'node:path';

// Under --global, npm fetches no build tools for a git URL or a bare checkout, and links to a clone that it then deletes.
if (process.env.npm_config_global === 'true' && !existsSync(join(import.meta.dirname, '..', 'node_modules'))) {
  console.error(
    'npm cannot build Jarvis during a global install. Pack it first:\n' +
      '  from a git URL:  npm install --global "./$(npm pack --silent GIT_URL)"\n' +
      '  from a checkout: npm ci && npm install --global "./$(npm pack --silent)"',
  );
  process.exit(1);
}
await import('./build.mjs');
