import type { NamingRule } from '../settings/slips.js';

type Kind = Exclude<NamingRule['of'], 'file' | 'folder'>;

interface Syntax {
  extensions: RegExp;
  /** Comments and strings that span lines, in which a declaration is only text. */
  ignored: RegExp;
  /** Declarations whose names the language, a framework or a parent class dictates. */
  dictated?: RegExp[];
  /** Each is tried on the start of a line, and the first that fits decides. Its group is the name. */
  declarations: [Kind, RegExp][];
}

const BLOCK_TEXT = /^[ \t]{0,80}\/\*[\s\S]*?(?:\*\/|(?![\s\S]))|`[^`]*`/gm;
const SYNTAXES: Syntax[] = [
  {
    extensions: /\.(?:[cm]?[jt]sx?|vue|svelte)$/,
    ignored: BLOCK_TEXT,
    dictated: [
      /^export (?:async )?(?:function|const) (?:GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS)\b/gm,
      /^export const (?:dynamic|revalidate|runtime|maxDuration|prerender|ssr) =/gm,
      /\bconst [A-Z]\w* = (?:React\.)?(?:createContext|styled|memo|forwardRef|lazy|dynamic)\b/g,
    ],
    declarations: [
      [
        'type',
        /^\s*(?:export )?(?:default |declare |abstract |const )*(?:class|interface|enum|type(?= \w+ ?[=<])) (?!extends\b)([\w$]+)/,
      ],
      ['function', /^\s*(?:export )?(?:default )?(?:async )?function[ *]+([\w$]+)/],
      [
        'function',
        /^\s*(?:export )?const ([\w$]+)(?:: [^=]+)? = (?:async )?(?:function\b|(?:\([^()]*\)(?:: [^=]+)?|\w+) =>)/,
      ],
      ['constant', /^(?:export )?const ([\w$]+)(?:: [^=]+)? = (?:-?\d[\w.]*|'[^']*'|"[^"]*"|true|false);?$/],
      ['variable', /^\s*(?:export )?(?:const|let|var) (?![A-Z][A-Z\d_]*\b)([\w$]+)\b(?! = require)/],
    ],
  },
  {
    extensions: /\.pyi?$/,
    ignored: /"""[\s\S]*?"""|'''[\s\S]*?'''/g,
    dictated: [
      /@(?:typing\.)?override\s{1,80}(?:async )?def \w+/g,
      /\bdef (?:(?:async)?(?:[sS]etUp|[tT]earDown)\w*|do_[A-Z]\w*|visit_[A-Z]\w*|[a-z]\w*Event(?=\(self))/g,
      /^[A-Z]\w* = (?:typing\.)?(?:NewType|TypeVar|namedtuple|declarative_base|sessionmaker|[A-Za-z]+\[)/gm,
      // A keyword argument on a line of its own.
      /^[ \t]{1,80}\w+ = .{0,300},\r?$/gm,
    ],
    declarations: [
      ['type', /^\s*class (\w+)/],
      ['function', /^\s*(?:async )?def (\w+)/],
      ['constant', /^(\w+)(?:: [^=]+)? = (?:-?\d[\w.]*|'[^']*'|"[^"]*"|True|False)$/],
      ['variable', /^\s*(?![A-Z][A-Z\d_]*\b)(\w+)(?:: [^=]+)? = /],
    ],
  },
  {
    extensions: /\.go$/,
    ignored: BLOCK_TEXT,
    // A capital exports the name.
    dictated: [/^func (?:\([^()\n]*\) )?(?:Test\w*|[A-Z][A-Za-z\d]*\b)/gm],
    declarations: [
      ['type', /^\s*type (\w+)/],
      ['function', /^func (?:\([^()]*\) )?(\w+)/],
      ['constant', /^\s*const (\w+)/],
      ['variable', /^\s*(?:var |(?=\w+ :=))(\w+)/],
    ],
  },
  {
    extensions: /\.rs$/,
    ignored: BLOCK_TEXT,
    declarations: [
      ['type', /^\s*(?:pub(?:\(\w+\))? )?(?:struct|enum|trait|type) (\w+)/],
      ['function', /^\s*(?:pub(?:\(\w+\))? )?(?:const |async |unsafe )*fn (\w+)/],
      ['constant', /^\s*(?:pub(?:\(\w+\))? )?(?:const|static(?: mut)?) (\w+)/],
      ['variable', /^\s*let (?:mut )?(\w+) ?[:=]/],
    ],
  },
  {
    extensions: /\.rb$/,
    ignored: /^=begin[\s\S]*?(?:^=end|(?![\s\S]))/gm,
    declarations: [
      ['type', /^\s*(?:class|module) (\w+)/],
      ['function', /^\s*def (?:self\.)?(\w+)/],
      ['constant', /^\s*([A-Z]\w*) = /],
      ['variable', /^\s*@?(\w+) = /],
    ],
  },
  {
    extensions: /\.(?:java|kts?|swift|cs|php|scala)$/,
    ignored: BLOCK_TEXT,
    dictated: [/@Composable\s{1,80}(?:[a-z]+ )?fun \w+/g],
    declarations: [
      ['type', /^\s*(?:[a-z]+ ){0,4}(?:class|interface|enum(?! class)|struct|protocol|record|trait) (?!func|var)(\w+)/],
      ['function', /^\s*(?:(?!override)[a-z]+ ){0,4}(?:fun|func|function|def) (\w+) ?[(<]/],
    ],
  },
];
/** JSX takes a tag for a component only by its capital. */
const COMPONENT = /^[A-Z][a-z][A-Za-z\d]*$/;
const LINE_LIMIT = 300;

/** The names of one kind that a source text declares. A language that is not in the table declares none. */
export function declaredNames(path: string, text: string, kind: Kind): Set<string> {
  const syntax = SYNTAXES.find(({ extensions }) => extensions.test(path));
  const names = new Set<string>();
  if (!syntax) return names;
  const code = [syntax.ignored, ...(syntax.dictated ?? [])].reduce((left, part) => left.replace(part, '""'), text);
  const hasComponents = kind === 'function' && /\.[jt]sx$/.test(path);
  for (const whole of code.split('\n')) {
    const line = whole.slice(0, LINE_LIMIT).trimEnd();
    const [found, declaration] = syntax.declarations.find(([, pattern]) => pattern.test(line)) ?? [];
    const name = found === kind && declaration?.exec(line)?.[1];
    if (name && !(hasComponents && COMPONENT.test(name))) names.add(name);
  }
  return names;
}
