/** The normal quantile for a two-sided 95% interval. */
const Z = 1.959964;

/** Wilson's score interval for a proportion. Unlike the textbook one, it stays honest for few trials and for none missed. */
export function wilsonInterval(count: number, trials: number): [low: number, high: number] {
  const centre = count + (Z * Z) / 2;
  const spread = Z * Math.sqrt((count * (trials - count)) / trials + (Z * Z) / 4);
  const scale = trials + Z * Z;
  return [count === 0 ? 0 : (centre - spread) / scale, count === trials ? 1 : (centre + spread) / scale];
}
