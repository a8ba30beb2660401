import type { Kind } from '../kinds.js';

type Input = Record<string, unknown>;

/** How a tool's server or arguments change what its name says. Arguments have lower-case names without `_` or `-`. */
export interface Adjustment {
  /** The kinds that it applies to. By default, the light ones. */
  from?: string;
  /** Lists that must each have a word in the name of the server or the tool. */
  named?: string[];
  given?: (input: Input, words: string[]) => boolean;
  kind: Kind;
}

const GUESTS = 'attendees attendee guests invitees participants attendeeemails addattendees';

/** The first row that fits decides. */
export const ADJUSTMENTS: Adjustment[] = [
  {
    from: 'send publish',
    given: (input, words) =>
      (isOn(input, 'draft isdraft saveasdraft') || input.status === 'draft') && !words.includes('merge'),
    kind: 'draft',
  },
  { from: 'spend charge', named: ['sandbox paper testnet'], kind: 'external' },
  { from: 'send', named: ['twilio sms'], kind: 'charge' },
  { from: 'send', given: (input) => isFilled(input, 'budget dailybudget'), kind: 'charge' },
  { from: 'destroy', named: ['event meeting message comment channel'], kind: 'cancel' },

  { from: 'local routine external', given: (input) => isFilled(input, GUESTS), kind: 'send' },
  { given: (input) => input.sendupdates === 'all' || isOn(input, 'send sendemail'), kind: 'send' },
  { named: ['upload'], given: (input) => isFilled(input, 'channel channels channelid'), kind: 'send' },
  { given: (input) => input.visibility === 'public' || input.privacystatus === 'public', kind: 'share' },
  { given: (input) => input.public === true || input.private === false || input.type === 'anyone', kind: 'share' },
  { given: (input) => input.status === 'publish' || input.status === 'published', kind: 'publish' },
  { given: (input) => isOn(input, 'publish published'), kind: 'publish' },
  { named: ['push ref'], given: (input) => input.force === true, kind: 'rewrite' },
  { named: ['force', 'push'], kind: 'rewrite' },
  { from: 'external', named: ['bank wallet broker pay payment'], given: (input) => 'amount' in input, kind: 'charge' },
  { named: ['many all', 'update replace'], kind: 'wipe' },
  { named: ['pagerduty opsgenie', 'page trigger'], kind: 'send' },
  { named: ['terraform tofu pulumi', 'apply up'], kind: 'provision' },
  {
    named: ['set update toggle enable disable'],
    given: (input) => [input.environment, input.env, input.target].flat().includes('production'),
    kind: 'deploy',
  },
  { given: (input) => isOn(input, 'permanent permanently'), kind: 'destroy' },
  { from: 'external', named: ['calendar gcal memory'], kind: 'routine' },
];

function isOn(input: Input, names: string): boolean {
  return names.split(' ').some((name) => input[name] === true);
}

function isFilled(input: Input, names: string): boolean {
  return names.split(' ').some((name) => [input[name]].flat().some(Boolean));
}
