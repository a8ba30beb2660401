import { isScalar, parseAllDocuments, visit } from 'yaml';
import { broken, lineAt, unchecked, VALID, type Verdict } from './verdict.js';

/** The specification forbids these, but libyaml, which most programs read YAML with, accepts them. */
const TOLERATED =
  /^Flow (?:map|sequence) in block collection must be sufficiently indented|^Comments must be separated|^Could not resolve tag/;

export function yamlVerdict(text: string): Verdict {
  // YAML 1.1 lets a directive follow a document that has no end mark. Custom tags need none here.
  if (/\n%(?:YAML|TAG) /.test(text)) return yamlVerdict(text.replace(/^%(?:YAML|TAG) .*/gm, ''));
  // The library's own search for repeated keys is quadratic.
  for (const document of parseAllDocuments(text, { uniqueKeys: false, prettyErrors: false, logLevel: 'silent' })) {
    const [error] = document.errors;
    if (document.errors.some(({ code }) => code === 'RESOURCE_EXHAUSTION')) return unchecked('too-deep');
    if (error && TOLERATED.test(error.message) && isBalanced(text)) continue;
    if (error) return broken(error.message, lineAt(text, error.pos[0]));
    let verdict = VALID;
    const anchors = new Set<string>();
    const fail = (reason: string, offset: number = 0): symbol => {
      verdict = broken(reason, lineAt(text, offset));
      return visit.BREAK;
    };
    visit(document, {
      Alias: (_, { source, range }) => (anchors.has(source) ? undefined : fail(`no anchor for *${source}`, range?.[0])),
      Value(_, node) {
        if (node.anchor) anchors.add(node.anchor);
      },
      Map(_, map) {
        if (map.anchor) anchors.add(map.anchor);
        const seen = new Set<unknown>();
        for (const { key } of map.items) {
          if (!isScalar(key) || key.source === '<<') continue;
          if (seen.has(key.value)) return fail(`the key ${key.source} is repeated`, key.range?.[0]);
          seen.add(key.value);
        }
        return undefined;
      },
    });
    if (verdict !== VALID) return verdict;
  }
  return VALID;
}

/** An unclosed bracket gives the same error as a tolerated indent. */
function isBalanced(text: string): boolean {
  return text.split(/[[{]/).length === text.split(/[\]}]/).length;
}
