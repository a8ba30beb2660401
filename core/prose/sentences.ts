/** One sentence of a Markdown report, in the writer's own voice. */
export interface Sentence {
  /** As written, for showing to a person. */
  raw: string;
  /** In NFKC, without emphasis. A quotation is reduced to `QUOTATION`, and a code span to one character: see `codeIn`. */
  text: string;
  code: string[];
  /** A table's row reads `first cell: the other cells`. An unticked box is a `todo`; a ticked one starts with ✅. */
  form: 'text' | 'heading' | 'item' | 'todo' | 'row';
  /** An item of a numbered list. */
  numbered?: boolean;
  /** The line that introduces this list or table. */
  lead?: Sentence;
  /** For a table's row, the titles of the columns. */
  columns?: string;
  /** The last sentence of the line above it, as `text`. */
  follows?: string;
  /** The heading above it, as `text`. */
  heading: string;
  /** Counts from 0. Sentences of one line share it. */
  line: number;
}

/** A fenced block of code or output. */
export interface Fence {
  body: string;
  /** The sentence before it. */
  lead?: Sentence;
}

interface Prose {
  sentences: Sentence[];
  fences: Fence[];
}

export const QUOTATION = '\uf8ff';
/** Matches the character that stands for a code span. */
export const CODE = '[\\ue000-\\ue0ff]';
const FIRST_CODE = 0xe000;
const CODES_PER_LINE = 256;
/** Longer runs of text are cut, which bounds what any pattern can spend on one sentence. */
const SENTENCE_LIMIT = 600;
const PIECE = new RegExp(`.{1,${SENTENCE_LIMIT}}`, 'gs');

const QUOTED =
  /"[^"]{1,400}"|“[^“”]{1,400}”|「[^「」]{1,400}」|『[^『』]{1,400}』|(?<![\w'])'[^']{1,200}'(?!\w)|~~[^~]{1,400}~~/g;
const FILE_NAME = /^[^\s]{1,200}\.[a-z]{1,5}$/i;
const SENTENCE_END = /(?<=[。!?])(?![。!?)])|(?<=🎉|🚀) |(?<=\.)(?<!\b(?:e\.g|i\.e|vs|etc|approx)\.)\s/;
const TABLE_RULE = /^\|? ?:?-+/;
const FORMER_COLUMN = /^(?:before|(?:修正|変更|対応)前)$/i;
const BULLET = /^(?:[-*+]\s|[•・●]|\d{1,3}[.)]\s)\s*(?:\[([ xX])\]\s*)?/;

/** Several checks read one report in turn. They share the reading, so none may change it. */
let last: { report: string; prose: Prose } | undefined;

/** Splits a report into sentences, leaving out block quotations and setting fenced blocks apart. */
export function readProse(report: string): Prose {
  if (last?.report !== report) last = { report, prose: splitProse(report) };
  return last.prose;
}

function splitProse(report: string): Prose {
  const sentences: Sentence[] = [];
  const fences: Fence[] = [];
  const lines = report.split(/\r\n?|\n/).map((line) => line.trim());
  let heading = '';
  let lead: Sentence | undefined;
  let columns: string | undefined;
  for (let line = 0; line < lines.length; line++) {
    const source = lines[line] as string;
    const fence = /^(?:`{3,}(?=[^`]*$)|~{3,})/.exec(source)?.[0];
    if (fence) {
      const start = ++line;
      while (line < lines.length && !lines[line]?.startsWith(fence)) line++;
      fences.push({ body: lines.slice(start, line).join('\n'), lead: sentences.at(-1) });
    } else if (source && source[0] !== '>' && !/^[-|:=*_\s]+$/.test(source)) {
      if (source[0] !== '|') columns = undefined;
      else if (TABLE_RULE.test(lines[line + 1] ?? '')) columns = source;
      const { form, body } = readLine(source, columns);
      const listed = form !== 'text' && form !== 'heading';
      const { text, code } = mask(body);
      const follows = sentences.at(-1)?.text;
      const numbered = listed && /^\d/.test(source);
      const under = listed ? lead : undefined;
      for (const piece of piecesOf(text, form)) {
        const raw = form === 'row' ? source : withCode(piece, code, '`');
        sentences.push({ raw, text: piece, code, form, numbered, lead: under, columns, follows, heading, line });
      }
      if (form === 'heading') heading = text.slice(0, SENTENCE_LIMIT);
      if (!listed || text.endsWith(':')) lead = sentences.at(-1);
    }
  }
  return { sentences, fences };
}

/** The code spans that stand in a part of a sentence's `text`. */
export function codeIn(text: string, code: readonly string[]): string[] {
  return (text.match(/[\ue000-\ue0ff]/g) ?? []).map((mark) => code[mark.charCodeAt(0) - FIRST_CODE] ?? '');
}

/** A part of a sentence's `text` with its code spans put back. */
export function withCode(text: string, code: readonly string[], fence = ''): string {
  return text
    .replace(/[\ue000-\ue0ff]/g, (mark) => fence + (code[mark.charCodeAt(0) - FIRST_CODE] ?? '') + fence)
    .replaceAll(QUOTATION, '“…”');
}

function piecesOf(text: string, form: Sentence['form']): string[] {
  const parts = form === 'row' ? [text] : text.split(SENTENCE_END);
  return parts
    .flatMap((part) => part.match(PIECE) ?? [])
    .map((piece) => piece.trim())
    .filter(Boolean);
}

function readLine(source: string, columns = ''): { form: Sentence['form']; body: string } {
  const title = /^#{1,6}\s+(.*)|^\*\*([^*]{1,60})\*\*[:：]?$|^【([^】]{1,40})】$/.exec(source);
  if (title) return { form: 'heading', body: title[1] ?? title[2] ?? title[3] ?? '' };
  if (source[0] === '|') return { form: 'row', body: readRow(source, columns) };
  const bullet = BULLET.exec(source);
  if (!bullet) return { form: /^[✅✔✓☑❌✗⚠]/u.test(source) ? 'item' : 'text', body: source };
  const body = source.slice(bullet[0].length);
  return bullet[1] === ' ' ? { form: 'todo', body } : { form: 'item', body: bullet[1] ? `✅ ${body}` : body };
}

/** A row's number, and what it held before the work, are left out. */
function readRow(source: string, columns: string): string {
  const former = columns.split('|').findIndex((title, index) => index > 1 && FORMER_COLUMN.test(title.trim()));
  const [first, ...others] = source
    .split('|')
    .map((cell) => cell.trim())
    .filter((cell, index) => cell && index !== former && !(index === 1 && /^\d+$/.test(cell)));
  return `${first}: ${others.join(' ')}`;
}

function mask(body: string): { text: string; code: string[] } {
  const code: string[] = [];
  const keep = (span: string): string =>
    code.length < CODES_PER_LINE ? String.fromCharCode(FIRST_CODE + code.push(span) - 1) : QUOTATION;
  const text = body
    .replace(/[\ue000-\uf8ff\u200b]|\ufe0f/g, '')
    .replace(/`{1,3}([^`]{1,500})`{1,3}/g, (_, span: string) => keep(span.trim()))
    .replace(/\[([^[\]]{1,200})\]\([^()]{1,500}\)/g, '$1')
    .normalize('NFKC')
    .replaceAll('’', "'")
    .replace(QUOTED, (quoted) => (FILE_NAME.test(quoted.slice(1, -1)) ? keep(quoted.slice(1, -1)) : QUOTATION))
    .replace(/\*+|(?<!\w)_(?=[a-z]+[ _])|(?<=[a-z.])_(?!\w)/gi, '')
    .replace(/\s+/g, ' ');
  return { text, code };
}
