import { localDay } from '../../core/time.js';

/** Whole local days, each `YYYY-MM-DD`. */
export interface Period {
  first: string;
  last: string;
  days: string[];
}

/** Reads one record. A damaged one is counted and gives undefined, so that it costs the report only itself. */
export type Tolerant = <Value>(read: () => Value) => Value | undefined;

export function periodUntil(last: string, count: number): Period {
  // By the calendar and from noon, as not every day has 24 hours.
  const days = Array.from({ length: count }, (_, index) => {
    const date = new Date(`${last}T12:00`);
    date.setDate(date.getDate() - (count - 1 - index));
    return localDay(date);
  });
  return { first: days[0] ?? last, last, days };
}

export function isWithin({ first, last }: Period, at: string | number): boolean {
  const day = localDay(new Date(at));
  return day >= first && day <= last;
}
