// Runs Jarvis's main job on a throwaway copy of the small project beside this file. It needs no key.
import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const here = import.meta.dirname;
const cwd = join(mkdtempSync(join(tmpdir(), 'jarvis-demo-')), 'demo');
cpSync(join(here, 'project'), cwd, { recursive: true });
execFileSync('git', ['init', '-q'], { cwd });

// A state folder of its own keeps the demo away from your settings, so it never calls a model.
const env = { ...process.env, JARVIS_HOME: process.env.JARVIS_DEMO_HOME ?? join(here, '..', '..', '.cache', 'demo') };
const task = 'make the parser accept empty files';
console.log(`$ jarvis run --task "${task}" --verify "npm test" -- node scripted-agent.mjs\n`);
const jarvis = [join(here, '..', '..', 'dist', 'jarvis.cjs'), 'run', '--task', task, '--verify', 'npm test'];
const agent = [process.execPath, join(here, 'scripted-agent.mjs')];
const { status } = spawnSync(process.execPath, [...jarvis, '--agent', 'scripted-agent', '--', ...agent], {
  cwd,
  env,
  stdio: 'inherit',
});
console.log(`\nThe demo's project is in ${cwd}. Its engine stops by itself after ten idle minutes.`);
process.exitCode = status ?? 1;
