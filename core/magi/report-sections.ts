import { magiMessages } from '../messages/magi.js';
import type { UnitView } from './minutes.js';
import type { CouncilResult } from './result.js';
import { tally } from './rules.js';

/** A unit's reasons beyond these are in the JSON. A dissenter's are never cut. */
const REASONS_SHOWN = 2;

export interface Item {
  label?: string;
  text: string;
  details?: Item[];
}

export interface Section {
  heading?: string;
  paragraphs?: string[];
  items?: Item[];
}

/** What the report says below its table, in order, without the sections that have nothing in them. */
export function reportSections(result: CouncilResult): Section[] {
  const say = magiMessages[result.language];
  const { headings } = say;
  const { outcome, synthesis, units, dissent } = result;
  if (outcome === 'direct') return [{ paragraphs: [say.direct, synthesis?.conclusion ?? ''] }];

  const conclusion = [synthesis?.conclusion || say.noSynthesis];
  // In a split every view is a minority's, and is given whole once rather than twice.
  const setApart = dissent.length < units.length ? dissent : [];
  const whole = !synthesis?.conclusion || dissent.length === units.length;
  const blindSpot = synthesis && tally(units).unanimous ? [synthesis.blindSpot || say.noBlindSpot] : [];
  const opening: Section[] =
    outcome === 'inquiry'
      ? [
          { heading: headings.facts, items: agreements(result) },
          { heading: headings.readings, items: disagreements(result) },
          { heading: headings.integrated, paragraphs: conclusion },
          { heading: headings.open, items: plain(synthesis?.openQuestions) },
        ]
      : [
          { heading: headings.conclusion, paragraphs: conclusion },
          { heading: headings.points, items: [...agreements(result), ...disagreements(result)] },
          { heading: headings.deciding, items: plain(result.decidingConditions) },
        ];
  const sections: Section[] = [
    ...(outcome === 'failed' ? [{ paragraphs: [say.noQuorum] }] : opening),
    { heading: headings.dissent, items: setApart.map((view) => viewItem(result, view, true)) },
    { heading: headings.blindSpot, paragraphs: blindSpot },
    { heading: headings.changes, items: changes(result) },
    { heading: headings.next, items: plain(synthesis?.nextSteps) },
    { heading: headings.failures, items: failures(result) },
    {
      heading: headings.views,
      items: units.map((view) => {
        const item = viewItem(result, view, whole);
        return setApart.some(({ name }) => name === view.name) ? { ...item, details: [] } : item;
      }),
    },
  ];
  return sections.filter(({ paragraphs = [], items = [] }) => paragraphs.length + items.length > 0);
}

function agreements({ language, synthesis }: CouncilResult): Item[] {
  const { labels } = magiMessages[language];
  return (['agreed', 'converged'] as const).flatMap((key) =>
    (synthesis?.[key] ?? []).map((text) => ({ label: labels[key], text })),
  );
}

function disagreements({ language, synthesis }: CouncilResult): Item[] {
  const { labels, kinds } = magiMessages[language];
  const items = (synthesis?.disagreements ?? []).map(({ issue, kind, positions, ruling }) => ({
    label: issue,
    text: kinds[kind],
    details: [...positions.flatMap(({ unit, view }) => labelled(unit, view)), ...labelled(labels.ruling, ruling)],
  }));
  return [...items, ...labelled(labels.finding, synthesis?.finding)];
}

function viewItem({ language, type }: CouncilResult, view: UnitView, whole: boolean): Item {
  const say = magiMessages[language];
  const vote = `${say.stances[type][view.stance]} (${say.confidence(view.confidence)})`;
  return {
    label: view.name,
    text: view.summary ? `${vote} — ${view.summary}` : vote,
    details: [
      ...plain(whole ? view.arguments : view.arguments.slice(0, REASONS_SHOWN)),
      ...labelled(say.labels.conditions, view.conditions.join(' / ')),
      ...labelled(say.labels.rebuttal, whole ? view.rebuttal : ''),
    ],
  };
}

function changes({ language, type, changes: all }: CouncilResult): Item[] {
  const { stances, noReason } = magiMessages[language];
  return all.map(({ name, from, to, reason }) => ({
    label: name,
    text: `${stances[type][from]} → ${stances[type][to]} — ${reason || noReason}`,
  }));
}

function failures({ language, absent, problems }: CouncilResult): Item[] {
  const say = magiMessages[language];
  return [
    ...absent.map(({ name, reason }) => ({ label: name, text: `${say.absent} — ${reason}` })),
    ...problems.map(({ name, reason }) =>
      name === 'chair' ? { label: say.chair, text: reason } : { label: name, text: say.missedRebuttal(reason) },
    ),
  ];
}

function labelled(label: string, text: string | undefined): Item[] {
  return text ? [{ label, text }] : [];
}

function plain(texts: string[] = []): Item[] {
  return texts.map((text) => ({ text }));
}
