export const UNITS = ['melchior', 'balthasar', 'casper'] as const;
export const NAMES = { melchior: 'MELCHIOR-1', balthasar: 'BALTHASAR-2', casper: 'CASPER-3' } as const;
export const STANCES = ['approve', 'conditional', 'reject'] as const;
export const TOPIC_TYPES = ['decision', 'inquiry'] as const;
export const QUORUM = 2;

export type Unit = (typeof UNITS)[number];
export type UnitName = (typeof NAMES)[Unit];
export type Stance = (typeof STANCES)[number];
export type TopicType = (typeof TOPIC_TYPES)[number];

export type UnitRound = 'opinion' | 'rebuttal';
export type ChairTask = 'framing' | 'comparison' | 'synthesis' | 'inquiry';

/** One question to one model. A sitting asks each at most once, and keeps the answer under this key. */
export type CallKey = `${UnitRound}.${Unit}` | `${ChairTask}.chair`;

export interface Vote {
  stance: Stance;
  /** 0 to 100. */
  confidence: number;
}

/** A stance won; or `split`: none did; `inquiry`: there was no vote; `direct`: no council was needed; `failed`: no quorum. */
export type CouncilOutcome = Stance | 'split' | 'inquiry' | 'direct' | 'failed';

export function unitNamed(name: UnitName): Unit {
  return UNITS.find((unit) => NAMES[unit] === name) as Unit;
}
