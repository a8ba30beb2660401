import { mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { Script } from 'node:vm';
import { jarvisHome } from '../store/project.js';

declare const BUILD_ID: string;

/**
 * Runs a bundle's `main`, compiled from V8's code cache where there is one: compiling is most of what a hook costs.
 * The cache is made after a first run, so that it holds the functions that this `use` of the bundle really calls.
 */
export function runBundle(name: string, use: string, ...args: unknown[]): unknown {
  const filename = `${__dirname}/${name}.cjs`;
  const folder = `${jarvisHome()}/cache/${BUILD_ID}-${process.version}`;
  const cacheFile = `${folder}/${name}-${/^\w{1,32}$/.test(use) ? use : 'other'}`;
  let cachedData: Buffer | undefined;
  try {
    cachedData = readFileSync(cacheFile);
  } catch {
    // The first run has no cache.
  }
  const script = new Script(readFileSync(filename, 'latin1'), { filename, cachedData });
  if (!cachedData || script.cachedDataRejected) process.once('exit', () => saveCache(folder, cacheFile, script));
  const bundle = { exports: {} as { main(...args: unknown[]): unknown } };
  script.runInThisContext()(bundle, bundle.exports, require, __dirname);
  return bundle.exports.main(...args);
}

function saveCache(folder: string, file: string, script: Script): void {
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    writeFileSync(`${file}.${process.pid}.tmp`, script.createCachedData());
    renameSync(`${file}.${process.pid}.tmp`, file);
  } catch {
    // Without a cache Jarvis is only slower.
  }
}
