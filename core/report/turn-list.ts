import { localDay } from '../time.js';
import { OUTCOMES, type Outcome, type ReportFacts } from './facts.js';
import { type Html, html, plain } from './html.js';
import { card, nothing, pill } from './parts.js';
import { outcomeOf } from './tally.js';
import { timeline } from './timeline.js';
import type { Voice } from './voice.js';

const TASK_LIMIT = 140;

/** The turns by day, each opening into its timeline. The filter is radio buttons and CSS: the page runs no script. */
export function turnList({ stories, turns, held, recoveries }: ReportFacts, voice: Voice): Html {
  const { list: say, states } = voice.say;
  const days = new Map<string, Html[]>();
  const outcomes: Outcome[] = [];
  for (const story of stories) {
    const { id, startedAt, task, agent } = story.history.turn;
    const outcome = outcomeOf(story.result);
    const day = localDay(new Date(startedAt));
    const holds = held.filter(({ turn }) => turn === id);
    const undos = recoveries.filter((each) => each.turns.includes(id));
    const marks = [
      holds.length > 0 && html`<span class="pill warn">${say.held}</span>`,
      undos[0] && pill(voice, undos[0].outcome),
      pill(voice, outcome),
    ];
    const row = html`<details class="turn is-${outcome}"><summary><time>${voice.time(startedAt)}</time>
      <span class="task">${plain(task, TASK_LIMIT) || say.noTask}</span><span class="marks">${marks}</span></summary>
      ${timeline(story, holds, undos, voice)}<p class="note id">${plain(agent)} · <code>${id}</code></p></details>`;
    if (!days.get(day)?.push(row)) days.set(day, [row]);
    outcomes.push(outcome);
  }
  if (outcomes.length === 0) return card('turns', say.title, say.note, nothing(voice.say.turns.none));
  const filters = (['all', ...OUTCOMES] as const).map((name) => {
    const count = outcomes.filter((outcome) => name === 'all' || outcome === name).length;
    return (
      count > 0 &&
      html`<label><input type="radio" name="show" id="show-${name}" ${name === 'all' && 'checked'}>${name === 'all' ? say.all : states[name]} <b>${count}</b></label>`
    );
  });
  const note =
    outcomes.length < turns.length ? say.cut(voice.number(outcomes.length), voice.number(turns.length)) : say.note;
  return card('turns', say.title, note, [
    html`<div class="filter" role="radiogroup" aria-label="${say.filter}">${filters}</div>`,
    [...days].map(([day, rows]) => html`<div class="day"><h3>${voice.day(day, 'weekday')}</h3>${rows}</div>`),
  ]);
}
