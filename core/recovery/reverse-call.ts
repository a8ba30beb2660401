/** A named operation with literal arguments: `calendar.delete_event(eventId='evt_1')`. */
export interface ReverseCall {
  name: string;
  args: Record<string, unknown>;
}

/** What a `reverse` text says. `words` is anything that only a person can act on. */
export type Reverse =
  | { kind: 'revert'; sha: string }
  | { kind: 'call'; call: ReverseCall }
  | { kind: 'none' }
  | { kind: 'words'; text: string };

const LENGTH_LIMIT = 100_000;
const DEPTH_LIMIT = 20;
const REVERT = /^git\s+revert\s+(?:--no-edit\s+)?([0-9a-f]{7,64})(?:\s+--no-edit)?$/i;
const TOKEN = /\s*('(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|[\w.+-]+|[()[\]{},=:])/sy;
const CONSTANTS = new Map<string, unknown>([
  ['true', true],
  ['false', false],
  ['null', null],
  ['none', null],
]);
const ESCAPES: Record<string, string> = { n: '\n', r: '\r', t: '\t', b: '\b', f: '\f' };

/** Reads a `reverse` text. Nothing in it is evaluated. */
export function parseReverse(text: string = ''): Reverse {
  const trimmed = text.trim();
  if (/^(?:none(?![\w.(-])|$)/i.test(trimmed)) return { kind: 'none' };
  const sha = REVERT.exec(trimmed)?.[1];
  if (sha) return { kind: 'revert', sha: sha.toLowerCase() };
  try {
    return { kind: 'call', call: readCall(tokensOf(trimmed)) };
  } catch (error) {
    if (error instanceof SyntaxError) return { kind: 'words', text: trimmed };
    throw error;
  }
}

export function formatCall({ name, args }: ReverseCall): string {
  const literal = (value: unknown): string =>
    typeof value === 'string'
      ? `'${JSON.stringify(value).slice(1, -1).replaceAll('\\"', '"').replaceAll("'", "\\'")}'`
      : JSON.stringify(value);
  const key = (text: string): string => (/^[\w-]+$/.test(text) ? text : literal(text));
  const pairs = Object.entries(args).map(([each, value]) => `${key(each)}=${literal(value)}`);
  return `${name}(${pairs.join(', ')})`;
}

/** The server and the tool in `mcp__calendar__delete_event` or `calendar.delete_event`. */
export function splitTool(name: string): { server: string; tool: string } {
  const [head = '', ...rest] = name.startsWith('mcp__') ? name.slice('mcp__'.length).split('__') : name.split('.');
  if (rest.length === 0) return { server: '', tool: name };
  return { server: head, tool: rest.join(name.startsWith('mcp__') ? '__' : '.') };
}

/** Clients respell the dots and dashes in a tool's name. */
export function sameName(one: string, other: string): boolean {
  const plain = (name: string): string => name.replace(/^mcp__/, '').replace(/[-._]+/g, '_');
  return plain(one) === plain(other);
}

/** Last first, so that reading is `pop`. */
function tokensOf(text: string): string[] {
  const tokens: string[] = [];
  expect(text.length <= LENGTH_LIMIT);
  for (TOKEN.lastIndex = 0; TOKEN.lastIndex < text.length; ) {
    const token = TOKEN.exec(text)?.[1];
    expect(token !== undefined);
    tokens.push(token);
  }
  return tokens.reverse();
}

function readCall(tokens: string[]): ReverseCall {
  const name = tokens.pop() ?? '';
  expect(/^\w[\w.-]*$/.test(name) && tokens.pop() === '(');
  const args = Object.fromEntries(readList(tokens, ')', () => readPair(tokens, '=', 0)));
  expect(tokens.length === 0);
  return { name, args };
}

function readList<Item>(tokens: string[], close: string, readItem: () => Item): Item[] {
  const items: Item[] = [];
  while (tokens.at(-1) !== close) {
    items.push(readItem());
    if (tokens.at(-1) !== close) expect(tokens.pop() === ',');
  }
  tokens.pop();
  return items;
}

function readPair(tokens: string[], separator: string, depth: number): [string, unknown] {
  const key = textOf(tokens.pop());
  expect(tokens.pop() === separator);
  return [key, readValue(tokens, depth)];
}

function readValue(tokens: string[], depth: number): unknown {
  const token = tokens.pop() ?? '';
  expect(depth < DEPTH_LIMIT);
  if (token === '[') return readList(tokens, ']', () => readValue(tokens, depth + 1));
  if (token === '{') return Object.fromEntries(readList(tokens, '}', () => readPair(tokens, ':', depth + 1)));
  if (CONSTANTS.has(token.toLowerCase())) return CONSTANTS.get(token.toLowerCase());
  // An id with more digits than a number holds, or with a leading zero, stays text.
  return /\d/.test(token) && String(Number(token)) === token ? Number(token) : textOf(token);
}

/** A quoted text, or a bare word. A bare word with a dot, such as `result.id`, is an expression. */
function textOf(token: string = ''): string {
  if (/^[\w-]+$/.test(token)) return token;
  expect(/^['"]/.test(token));
  return token
    .slice(1, -1)
    .replace(/\\(?:u([0-9a-fA-F]{4})|(.))/gs, (_, code: string | undefined, letter: string) =>
      code ? String.fromCharCode(Number.parseInt(code, 16)) : (ESCAPES[letter] ?? letter),
    );
}

function expect(holds: boolean): asserts holds {
  if (!holds) throw new SyntaxError('Not a call with literal arguments.');
}
