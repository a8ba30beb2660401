const bytes = (content) => (typeof content === 'string' ? Buffer.from(content) : (content ?? null));
const state = (content) => (content === undefined ? { kind: 'absent' } : { kind: 'file', blob: '', mode: 0o644 });

/** The changes between two trees, each a map from path to text or bytes. */
export function changesBetween(before, after) {
  return [...new Set([...Object.keys(before), ...Object.keys(after)])]
    .filter((path) => before[path] !== after[path])
    .map((path) => ({
      path,
      before: state(before[path]),
      after: state(after[path]),
      ambiguous: false,
      beforeBytes: bytes(before[path]),
      afterBytes: bytes(after[path]),
    }));
}
