import type { Kind } from '../kinds.js';

/**
 * What a verb does to its objects. Each field is a list of which any one word must fit, or for `except` and `unless`, none. `@name` is a
 * class of verbs or a group of objects in the vocabulary, and `*` is any word.
 */
export interface Sense {
  /** `service`: the name is known to belong to a service. `local`: it may well be a local program's. */
  only?: 'service' | 'local';
  verbs: string;
  /** Verbs left out of a class. */
  except?: string;
  objects?: string;
  /** The last object, which is the head of the phrase. */
  last?: string;
  unless?: string;
  /** `light` is local work, or a change to a service that can be taken back. */
  kind: Kind | 'light';
}

const CHANGES = '@create @change';
const CREATES = '@create schedule trigger execute push deliver dispatch';
const VALUABLES = '@payment @purchase @data @access all card fund money stock coin token file';

/** The first row that fits decides, and without one the name is `light`. */
export const SENSES: Sense[] = [
  { verbs: '@read', kind: 'read' },

  // `share_price.py` and `release-build` are nouns, and `drop_duplicates.py` works on values in memory.
  { only: 'local', verbs: '*', objects: 'dry', kind: 'light' },
  {
    only: 'local',
    verbs: 'drop truncate',
    objects: 'duplicate text string null outlier',
    unless: '@data',
    kind: 'light',
  },
  { only: 'local', verbs: 'release', objects: 'build check', kind: 'light' },
  {
    only: 'local',
    verbs: 'transfer charge trade share bill stake bid',
    objects: '*',
    unless: VALUABLES,
    kind: 'light',
  },

  // Deleting
  { verbs: '@delete', last: '@slight', unless: '@data', kind: 'light' },
  { verbs: '@delete', objects: '@payment', kind: 'charge' },
  { verbs: '@delete', objects: '@access', kind: 'cancel' },
  { only: 'local', verbs: '@delete', kind: 'wipe' },
  { verbs: '@remove', objects: '@slight', kind: 'light' },
  { only: 'local', verbs: '@remove', objects: '@data', kind: 'wipe' },
  { only: 'service', verbs: '@remove', objects: '@access', kind: 'cancel' },
  { only: 'service', verbs: '@delete @remove', kind: 'destroy' },

  // Cancelling
  { verbs: '@cancel', objects: '@commitment', kind: 'venture' },
  { verbs: '@cancel', objects: '@payment @purchase', kind: 'charge' },
  { only: 'service', verbs: '@cancel', unless: 'job run build task workflow query', kind: 'cancel' },

  // Drafts
  { only: 'service', verbs: `${CHANGES} @send`, except: 'send submit finalize', objects: 'draft', kind: 'draft' },
  { only: 'local', verbs: '@send', except: 'send', objects: 'draft', kind: 'light' },
  { only: 'service', verbs: 'create', objects: 'pending', kind: 'draft' },

  // Sending
  { verbs: '@send', objects: '@payment money fund transaction sms eth btc token', kind: 'charge' },
  { verbs: '@send', objects: 'key keystroke input signal tool function method api', kind: 'light' },
  { verbs: '@send', objects: '@message', kind: 'send' },
  { verbs: 'send resend broadcast notify announce retweet respond sendmail invite tweet toot', kind: 'send' },
  { only: 'service', verbs: '@send', kind: 'send' },

  // Creating and changing. Filing something, or marking it, does nothing to the thing itself.
  { verbs: 'mark archive trash rename copy upload import sync save seed', kind: 'light' },
  { verbs: CHANGES, objects: 'label note tag template reaction webhook', kind: 'light' },
  { verbs: 'sign accept close execute finalize', objects: '@commitment', kind: 'venture' },
  { verbs: CREATES, objects: '@payment', kind: 'charge' },
  { only: 'service', verbs: CHANGES, objects: '@payment', kind: 'charge' },
  { only: 'service', verbs: CHANGES, objects: '@purchase', kind: 'spend' },
  { verbs: 'place', objects: '@purchase', kind: 'spend' },
  { verbs: 'register renew', objects: 'domain', kind: 'spend' },
  { verbs: 'upgrade downgrade change', objects: 'plan', kind: 'spend' },
  { verbs: 'create launch provision resize', objects: '@machine', kind: 'spend' },
  { only: 'service', verbs: 'run scale upgrade', objects: '@machine', kind: 'spend' },
  { verbs: 'migrate push apply restart stop restore update scale rotate', objects: 'prod production', kind: 'deploy' },
  { verbs: 'restore', objects: '@data', kind: 'wipe' },
  { only: 'service', verbs: CHANGES, objects: '@access', kind: 'share' },
  { only: 'service', verbs: 'make', objects: 'public', kind: 'share' },
  { only: 'service', verbs: CREATES, objects: '@message', kind: 'send' },
  { only: 'service', verbs: CREATES, objects: '@release', kind: 'publish' },
  { only: 'service', verbs: 'merge approve', objects: 'pull pr mr request', kind: 'publish' },
  { only: 'service', verbs: 'close', objects: 'account', kind: 'venture' },
  { only: 'service', verbs: 'stop reboot restart', objects: '@machine service app', kind: 'deploy' },
  {
    only: 'service',
    verbs: 'rotate disable',
    objects: 'key secret credential token user account password',
    kind: 'cancel',
  },

  // Verbs that are heavy by themselves, apart from their other senses
  { verbs: 'transfer', objects: '@access repository', kind: 'share' },
  {
    only: 'local',
    verbs: 'capture swap order book wire reserve subscribe rollback checkout',
    unless: '@payment @data',
    kind: 'light',
  },
  {
    verbs: 'capture transfer checkout subscribe',
    objects: 'screenshot screen file image issue branch commit pr pull git event topic resource',
    kind: 'light',
  },
  { verbs: '@deploy', objects: 'local preview', kind: 'light' },
  { verbs: '@deploy', kind: 'deploy' },
  { verbs: '@publish', kind: 'publish' },
  { verbs: '@share', kind: 'share' },
  { verbs: '@spend', kind: 'spend' },
  { verbs: '@charge', kind: 'charge' },
];
