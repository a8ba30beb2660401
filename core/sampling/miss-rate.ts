/** The normal quantile for a two-sided 95% interval. */
const Z = 1.959964;

/** Of the sampled turns that the audit passed, how many the person found not achieved. */
export interface MissRate {
  answered: number;
  missed: number;
  /** From 0 to 1. Null until something has been answered. */
  rate: number | null;
  /** Wilson's 95% interval. */
  interval: [low: number, high: number] | null;
}

export function missRateOf(missed: number, answered: number): MissRate {
  if (answered === 0) return { answered, missed, rate: null, interval: null };
  return { answered, missed, rate: missed / answered, interval: wilsonInterval(missed, answered) };
}

/** Wilson's score interval for a proportion. Unlike the textbook one, it stays honest for few trials and for none missed. */
function wilsonInterval(count: number, trials: number): [low: number, high: number] {
  const centre = count + (Z * Z) / 2;
  const spread = Z * Math.sqrt((count * (trials - count)) / trials + (Z * Z) / 4);
  const scale = trials + Z * Z;
  return [count === 0 ? 0 : (centre - spread) / scale, count === trials ? 1 : (centre + spread) / scale];
}
