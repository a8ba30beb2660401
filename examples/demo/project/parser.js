/** Reads `key=value` lines into an object. */
export function parse(text) {
  const entries = text.trim().split('\n').map(splitLine);
  return Object.fromEntries(entries);
}

function splitLine(line) {
  const at = line.indexOf('=');
  if (at < 0) throw new SyntaxError(`Expected key=value, but found "${line}".`);
  return [line.slice(0, at), line.slice(at + 1)];
}
