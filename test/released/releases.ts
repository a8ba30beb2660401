import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { REPO } from '../support/sandbox.js';

const FOLDER = join(REPO, 'test', 'fixtures', 'released');

/** What scripts/record-release.mjs has recorded, for each version. */
export const RELEASES = readdirSync(FOLDER)
  .filter((name) => !name.startsWith('.'))
  .map((version) => {
    const read = (name) => JSON.parse(readFileSync(join(FOLDER, version, name), 'utf8'));
    const histories = () =>
      readdirSync(join(FOLDER, version, 'histories'))
        .filter((name) => name.endsWith('.json'))
        .map((name) => ({ name, ...read(join('histories', name)) }));
    return { version, read, histories };
  });
