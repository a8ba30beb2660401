/** The input with which the Schedule starts the workflow. Every other id names a sample that has been drawn. */
export const MONTHLY = 'monthly';

/** A question that has waited this long is about work that nobody remembers. */
export const ANSWER_WITHIN_MS = 60 * 86_400_000;

/** One draw, with all that it takes to repeat it. */
export interface Sample {
  version: 1;
  id: string;
  drawnAt: string;
  monthly: boolean;
  seed: string;
  /** The turns that could have been drawn. */
  population: string[];
  turns: string[];
}

/** The turns whose `<seed>:<id>` has the lowest hash. Each has the same chance, whatever the order of the list. */
export function draw(population: string[], size: number, seed: string, hash: (text: string) => string): string[] {
  return population
    .map((id) => ({ id, rank: hash(`${seed}:${id}`) }))
    .sort((a, b) => (a.rank < b.rank ? -1 : 1))
    .slice(0, size)
    .map(({ id }) => id);
}

/** The ids of a sample's questions, in the order of its turns. */
export function questionIds({ id, turns }: Sample): string[] {
  return turns.map((_, index) => `${id}-${index + 1}`);
}
