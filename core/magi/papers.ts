// The messages that the models get. Whatever a person or a model wrote is JSON-quoted, so it cannot pose as a heading.
import { magiMessages } from '../messages/magi.js';
import { NAMES, UNITS, type Unit, unitNamed } from './council.js';
import {
  answerIn,
  beforeRebuttal,
  framingOf,
  type Minutes,
  newsOf,
  presentViews,
  statementsOf,
  typeOf,
} from './minutes.js';
import { factToCheck, tally } from './rules.js';

export function framingPaper({ council: { request } }: Minutes): string {
  const { topic, context, constraints, allowDirect } = request;
  return paper(quoted({ topic, context, constraints }), `A direct answer is ${allowDirect ? '' : 'not '}allowed.`);
}

export function opinionPaper(minutes: Minutes): string {
  return paper(brief(minutes), news(minutes), 'Round one. Reach your own conclusion; you have no other view to go on.');
}

/** `rebuilt` is for a unit whose conversation is gone: it gets the brief and its own words back. */
export function rebuttalPaper(now: Minutes, unit: Unit, rebuilt: boolean): string {
  const minutes = beforeRebuttal(now);
  const others = UNITS.filter((other) => other !== unit);
  return paper(
    rebuilt && `${brief(minutes)}\n\nWhat you have said so far:\n${quoted(statementsOf(minutes, unit))}`,
    news(minutes),
    'Rebuttal round. The other units said:',
    ...fullTexts(minutes, others),
    'Answer the strongest objection to your view, then keep or change your stance. Give the reason for any change.',
  );
}

export function comparisonPaper(minutes: Minutes): string {
  const claims = presentViews(minutes).map(({ name, summary, conditions }) => ({ name, summary, conditions }));
  return paper(brief(minutes), quoted(claims));
}

export function synthesisPaper(minutes: Minutes): string {
  return paper(...record(minutes), 'Write the synthesis. You have no tools for this.');
}

export function inquiryPaper(minutes: Minutes): string {
  return paper(
    ...record(minutes),
    `Your draft:\n${quoted(answerIn(minutes.current.synthesis))}`,
    `This is your one further inquiry. Research only this: ${quoted(factToCheck(minutes))}`,
    'Then write the whole synthesis again, with `finding`.',
  );
}

/** The same for all three units: it takes no unit as an argument. */
function brief(minutes: Minutes): string {
  const { request, language } = minutes.council;
  const say = magiMessages[language].brief;
  const type = typeOf(minutes);
  const motion = type === 'decision' && framingOf(minutes)?.motion;
  const background = [
    ...request.context.map((text) => `- ${quoted(text)}`),
    ...request.constraints.map((text) => `- ${say.constraint} ${quoted(text)}`),
  ];
  const research = [
    request.read ? say.mayRead : say.mayNotRead,
    ...(request.read && request.paths.length > 0 ? [`${say.lookFirst} ${request.paths.map(quoted).join(', ')}`] : []),
    request.web ? say.maySearch : say.mayNotSearch,
  ];
  return [
    `${say.topic}\n${quoted(request.topic)}`,
    `${say.type}\n${say.types[type]}${motion ? `\n${say.motion} ${quoted(motion)}` : ''}`,
    `${say.background}\n${background.join('\n') || say.noBackground}`,
    `${say.research}\n${research.join('\n')}`,
    `${say.length}\n${request.deep ? say.deep : say.standard}`,
  ].join('\n\n');
}

function record(minutes: Minutes): (string | false)[] {
  const views = presentViews(minutes);
  const present = views.map(({ name }) => unitNamed(name));
  const absent = UNITS.filter((unit) => !present.includes(unit)).map((unit) => NAMES[unit]);
  const { outcome, count, unanimous } = tally(views);
  const decision = typeOf(minutes) === 'decision';
  return [
    brief(minutes),
    news(minutes),
    ...fullTexts(minutes, present),
    absent.length > 0 && `Absent, and not to be spoken for: ${absent.join(', ')}.`,
    decision ? `The tally, which is final: ${outcome} (${count}).` : 'This is an inquiry: write its four layers.',
    unanimous && 'The stances are unanimous. What did they all overlook? Answer in `blindSpot`.',
    decision && outcome === 'split' && 'No stance won, so give no verdict. Give `decidingConditions`.',
  ];
}

/** All of it, each time, as a unit may have missed a sitting. */
function news(minutes: Minutes): string | false {
  const items = newsOf(minutes).map((information) => `- ${quoted(information)}`);
  return items.length > 0 && `${magiMessages[minutes.council.language].brief.news}\n${items.join('\n')}`;
}

function fullTexts(minutes: Minutes, units: Unit[]): string[] {
  return units
    .flatMap((unit) => statementsOf(minutes, unit) ?? [])
    .map(({ name, ...said }) => `--- ${name} ---\n${quoted(said)}`);
}

function paper(...parts: (string | false)[]): string {
  return parts.filter(Boolean).join('\n\n');
}

function quoted(value: unknown): string {
  return JSON.stringify(value);
}
