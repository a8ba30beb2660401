import { maskSecrets } from '../secrets.js';
import { clip, printable } from '../text.js';

/** Markup that is known to be safe. Only `html` makes it from text, so nothing reaches the page unescaped. */
export interface Html {
  readonly markup: string;
}

export type Content = Html | string | number | false | undefined | readonly Content[];

const TEXT_LIMIT = 300;
/** Masking reads this far past the cut, so that it sees the whole of a secret which the cut would split. */
const MASK_MARGIN = 4000;

/** A template whose values are escaped, for elements and quoted attributes alike. */
export function html(parts: TemplateStringsArray, ...values: Content[]): Html {
  return { markup: parts.map((part, index) => part.replace(/\n\s*/g, '\n') + markupOf(values[index])).join('') };
}

/** Text from an agent, a model or a person: bounded, masked, and without characters that reorder what is around it. */
export function plain(text: string, limit: number = TEXT_LIMIT): string {
  return clip(maskSecrets(printable(text.slice(0, limit + MASK_MARGIN))).trim(), limit);
}

/** The same, with what stands between backticks set as code. */
export function prose(text: string, limit?: number): Content {
  return plain(text, limit)
    .split(/`([^`\n]+)`/)
    .map((part, index) => (index % 2 === 1 ? html`<code>${part}</code>` : part));
}

function markupOf(value: Content): string {
  if (value === false || value === undefined) return '';
  if (typeof value !== 'object') return String(value).replace(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`);
  return 'markup' in value ? value.markup : value.map(markupOf).join('');
}
