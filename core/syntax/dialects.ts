import type { Format } from './formats.js';

interface Dialect {
  formats: Format[];
  /** The line at which the parser stopped, trimmed. */
  line: RegExp;
  /** What the file must hold besides. */
  file?: RegExp;
}

/** What some reader of a format accepts and Jarvis's parser does not. */
const DIALECTS: Record<string, Dialect> = {
  "Python's json module": { formats: ['JSON', 'JSON Lines'], line: /(?:^|[:,[] ?)-?(?:NaN|Infinity)(?:[,\]}]|$)/ },
  envsubst: { formats: ['JSON'], line: /: ?\$[A-Z_]/ },
  Jekyll: { formats: ['JSON'], line: /^---$/, file: /^---\n/ },
  "libyaml's alias as a key": { formats: ['YAML'], line: /^\*[\w-]+:/ },
  'recent Flow': {
    formats: ['JavaScript'],
    line: /\b(?:component|hook) \w+[(<]| as \S|\b(?:keyof|renders|infer) |\btype .* extends /,
    file: /@flow\b/,
  },
  "Node's type stripping": { formats: ['JavaScript'], line: /./, file: /^#!.*-types\b/ },
  'QML and ExtendScript': { formats: ['JavaScript'], line: /^(?:\.(?:pragma|import)|#(?:target|include)\w*) / },
  mongosh: { formats: ['JavaScript'], line: /^use \w+;?$/ },
  'a template engine': {
    formats: ['JavaScript', 'shell'],
    line: /<%[=-]? |\{%-? |(?<![$=])\{\{ ?[\w.]+(?: ?\}\}| \|)/,
  },
  IPython: { formats: ['Python'], line: /^[%!]\w|\bawait /, file: /^# (?:%%|In\[|Databricks)/m },
};
const LINE_LIMIT = 1000;

/** Whether a text that does not parse may be right for the program that it was written for. */
export function mayBeDialect(format: Format, text: string, line: number = 1): boolean {
  const stoppedAt = text.split('\n', line).at(-1)?.trim().slice(0, LINE_LIMIT) ?? '';
  return Object.values(DIALECTS).some(
    (dialect) => dialect.formats.includes(format) && dialect.line.test(stoppedAt) && (dialect.file?.test(text) ?? true),
  );
}
