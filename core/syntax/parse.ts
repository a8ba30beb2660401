import type { Format } from './formats.js';
import { jsonLinesVerdict, jsonVerdict } from './json.js';
import { fenceVerdict } from './markdown.js';
import { unchecked, type Verdict } from './verdict.js';

export type ParsedFormat = Exclude<Format, 'Python' | 'shell'>;

/** Parsers load when a file needs them, to keep the Stop hook quick. */
const PARSERS: Record<ParsedFormat, (text: string, path: string, earlier?: string) => Promise<Verdict> | Verdict> = {
  JSON: jsonVerdict,
  'JSON Lines': jsonLinesVerdict,
  Markdown: fenceVerdict,
  YAML: async (text) => (await import('./yaml.js')).yamlVerdict(text),
  TOML: async (text) => (await import('./toml.js')).tomlVerdict(text),
  plist: async (text) => (await import('./plist.js')).plistVerdict(text),
  JavaScript: async (text, path) => (await import('./script.js')).scriptVerdict(text, path),
  TypeScript: async (text, path) => (await import('./script.js')).scriptVerdict(text, path),
};

/** Judges a text of any format that needs no interpreter. */
export async function parseVerdict(
  format: ParsedFormat,
  text: string,
  path: string,
  earlier?: string,
): Promise<Verdict> {
  try {
    return await PARSERS[format](text, path, earlier);
  } catch (error) {
    if (error instanceof RangeError) return unchecked('too-deep');
    throw error;
  }
}
