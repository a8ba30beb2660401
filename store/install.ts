import { readFileSync } from 'node:fs';
import { join } from 'node:path';

/** The installed package. This file and every bundle made from it lie one folder below it. */
const PACKAGE_ROOT: string = join(import.meta.dirname, '..');

/** A file that ships with Jarvis, such as a prompt or a bundle. */
export function shippedFile(...parts: string[]): string {
  return join(PACKAGE_ROOT, ...parts);
}

/** Names the build on disk now, which may be newer than the one that this process loaded. */
export function buildId(): string {
  return readFileSync(shippedFile('dist', 'build-id'), 'utf8');
}
