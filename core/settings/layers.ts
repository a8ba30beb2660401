type Json = Record<string, unknown>;

/** Keys that run nothing and loosen nothing, so they apply from a project file that nobody has trusted yet. */
const HARMLESS_KEYS = new Set(['$schema', 'language', 'slips', 'checks.protected', 'gate.hold']);

/** The project's settings over the user's: sections merge, lists add up, and other values replace. */
export function mergeLayers(under: Json, over: Json): Json {
  const merged = new Map(Object.entries(under));
  for (const [key, value] of Object.entries(over)) {
    const old = merged.get(key);
    if (Array.isArray(old) && Array.isArray(value)) merged.set(key, withoutRepeats([...old, ...value]));
    else merged.set(key, isSection(old) && isSection(value) ? mergeLayers(old, value) : value);
  }
  return Object.fromEntries(merged);
}

/** Divides a project's file into what always applies and what needs trust. */
export function splitByTrust(layer: Json, prefix: string = ''): { harmless: Json; privileged: Json } {
  const harmless: Json = {};
  const privileged: Json = {};
  for (const [key, value] of Object.entries(layer).sort(([a], [b]) => (a < b ? -1 : 1))) {
    if (HARMLESS_KEYS.has(prefix + key)) harmless[key] = value;
    else if (isSection(value)) {
      const inner = splitByTrust(value, `${prefix}${key}.`);
      if (Object.keys(inner.harmless).length > 0) harmless[key] = inner.harmless;
      if (Object.keys(inner.privileged).length > 0) privileged[key] = inner.privileged;
    } else if (!Array.isArray(value) || value.length > 0) privileged[key] = value;
  }
  return { harmless, privileged };
}

function withoutRepeats(items: unknown[]): unknown[] {
  return [...new Map(items.map((item) => [JSON.stringify(item), item])).values()];
}

function isSection(value: unknown): value is Json {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
