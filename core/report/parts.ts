import type { Tone } from './charts.js';
import type { HeldAction, Outcome, Recovery } from './facts.js';
import { type Content, type Html, html, plain, prose } from './html.js';
import type { Voice } from './voice.js';

const NAMES_SHOWN = 6;
const NAME_LIMIT = 120;

/** The colour of every state that the page names. */
export const TONES: Record<Outcome | HeldAction['fate'] | Recovery['outcome'], Tone> = {
  passed: 'good',
  repaired: 'mended',
  escalated: 'bad',
  unfinished: 'idle',
  waiting: 'warn',
  refused: 'bad',
  redirected: 'mended',
  approved: 'good',
  proceeded: 'good',
  unanswered: 'idle',
  undone: 'mended',
  partial: 'warn',
  redone: 'idle',
};

export function card(id: string, title: string, note: string, body: Content): Html {
  return html`<section id="${id}"><h2>${title}</h2><p class="note">${prose(note)}</p>${body}</section>`;
}

export function nothing(text: string): Html {
  return html`<p class="empty">${prose(text)}</p>`;
}

/** A state in words as well as in colour. */
export function pill({ say }: Voice, state: keyof typeof TONES): Html {
  return html`<span class="pill ${TONES[state]}">${say.states[state]}</span>`;
}

/** A few paths or calls, and a count of the rest. */
export function names({ say }: Voice, all: readonly string[]): Html {
  const shown = all.slice(0, NAMES_SHOWN).map((name) => html`<code>${plain(name, NAME_LIMIT)}</code> `);
  return html`${shown}${all.length > NAMES_SHOWN && say.more(all.length - NAMES_SHOWN)}`;
}
