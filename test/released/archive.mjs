// A folder as one JSON file. As loose files, git would drop their modes, obey the state folder's .gitignore, and might
// change their line endings.
import { isUtf8 } from 'node:buffer';
import { chmodSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

/** Each entry is `{ path, mode }`, and for a file `text` or `base64`. `rename` is applied to paths and texts. */
export function pack(folder, { leaveOut, rename }) {
  return readdirSync(folder, { recursive: true })
    .filter((path) => !leaveOut.test(path))
    .sort()
    .map((path) => {
      const stats = statSync(join(folder, path));
      const entry = { path: rename(path), mode: (stats.mode & 0o777).toString(8) };
      if (stats.isDirectory()) return entry;
      const bytes = readFileSync(join(folder, path));
      const isText = isUtf8(bytes) && !bytes.includes(0);
      return { ...entry, ...(isText ? { text: rename(bytes.toString()) } : { base64: bytes.toString('base64') }) };
    });
}

export function unpack(entries, folder, rename) {
  for (const { path, mode, text, base64 } of entries) {
    const target = join(folder, rename(path));
    if (text !== undefined) writeFileSync(target, rename(text));
    else if (base64 !== undefined) writeFileSync(target, base64, 'base64');
    else mkdirSync(target, { recursive: true });
    chmodSync(target, mode);
  }
}
