import { localDay } from '../time.js';
import { shareBar } from './charts.js';
import type { HeldAction, Recovery, ReportFacts } from './facts.js';
import { type Content, type Html, html, plain, prose } from './html.js';
import { card, names, nothing, pill, TONES } from './parts.js';
import type { Voice } from './voice.js';

const ROWS_OPEN = 5;
const ROWS_LIMIT = 200;
const QUESTION_LIMIT = 400;
const FATES = ['refused', 'redirected', 'approved', 'proceeded', 'waiting', 'unanswered'] as const;

export function waitingQuestions({ questions }: ReportFacts, voice: Voice): Content {
  const { waiting: say } = voice.say;
  const row = ({ question }: ReportFacts['questions'][number]): Html =>
    html`<div>${prose(question, QUESTION_LIMIT)}</div>`;
  return questions.length > 0 && card('waiting', say.title(questions.length), say.note, rows(voice, questions, row));
}

export function heldActions({ held }: ReportFacts, voice: Voice): Html {
  const { held: say, states } = voice.say;
  const series = FATES.map((fate) => ({
    label: states[fate],
    tone: TONES[fate],
    count: held.filter((each) => each.fate === fate).length,
  })).filter(({ count }) => count > 0);
  const row = (each: HeldAction): Html =>
    html`<time>${voice.moment(each.at)}</time><div>${heldText(each, voice)}</div>${pill(voice, each.fate)}`;
  const body = held.length === 0 ? nothing(say.none) : [shareBar(voice, series), rows(voice, held, row)];
  return card('held', say.title, say.note, body);
}

export function recoveryList({ recoveries }: ReportFacts, voice: Voice): Html {
  const { recoveries: say } = voice.say;
  const row = (each: Recovery): Html =>
    html`<time>${voice.moment(each.at)}</time><div>${recoveryText(each, voice)}</div>${pill(voice, each.outcome)}`;
  return card(
    'recoveries',
    say.title,
    say.note,
    recoveries.length === 0 ? nothing(say.none) : rows(voice, recoveries, row),
  );
}

export function lessonList({ lessons }: ReportFacts, voice: Voice): Html {
  const { lessons: say } = voice.say;
  const row = ({ lesson, learnedAt, rules, hits }: ReportFacts['lessons'][number]): Html =>
    html`<time>${learnedAt ? voice.day(localDay(new Date(learnedAt))) : say.yours}</time>
      <div><p>${prose(lesson)}</p>${rules.length > 0 && html`<p class="note">${say.holds} ${prose(rules.join('; '))}</p>`}</div>
      <span class="pill ${hits > 0 ? 'good' : 'idle'}">${rules.length > 0 ? say.hits(hits) : say.toldOnly}</span>`;
  const ranked = lessons.toSorted((a, b) => b.hits - a.hits);
  return card('lessons', say.title, say.note, lessons.length === 0 ? nothing(say.none) : rows(voice, ranked, row));
}

export function heldText({ summary, stake, objection, checked, fate }: HeldAction, { say }: Voice): Html {
  return html`<p>${prose(summary)}</p><p class="note">${prose(stake)}</p>
    ${fate === 'proceeded' && !checked && html`<p class="note">${say.held.unchecked}</p>`}
    ${objection !== undefined && html`<p class="note">${say.held.objection} ${prose(objection)}</p>`}`;
}

export function recoveryText({ restored, left, said }: Recovery, voice: Voice): Html {
  return html`<p>${names(voice, restored)}</p>
    ${left.length > 0 && html`<p class="note">${voice.say.recoveries.left} ${names(voice, left)}</p>`}
    ${!!said && html`<p class="note"><q>${plain(said)}</q></p>`}`;
}

/** The first few rows, and the others folded away. */
function rows<Item>({ say }: Voice, items: readonly Item[], row: (item: Item) => Html): Html {
  const list = (from: number, to: number): Html =>
    html`<ul class="rows">${items.slice(from, to).map((item) => html`<li>${row(item)}</li>`)}</ul>`;
  const cut = items.length > ROWS_LIMIT && html`<p class="note">${say.notShown(items.length - ROWS_LIMIT)}</p>`;
  const folded = Math.min(items.length, ROWS_LIMIT) - ROWS_OPEN;
  return html`${list(0, ROWS_OPEN)}${
    folded > 0 &&
    html`<details class="more"><summary>${say.showMore(folded)}</summary>${list(ROWS_OPEN, ROWS_LIMIT)}</details>`
  }${cut}`;
}
