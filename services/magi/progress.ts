import {
  type CallKey,
  type ChairTask,
  NAMES,
  UNITS,
  type UnitName,
  type UnitRound,
  type Vote,
} from '../../core/magi/council.js';
import type { SittingFiles } from '../../store/councils.js';

/** Where one model call stands. A unit's answer carries its vote. */
export interface CallProgress extends Partial<Vote> {
  name: UnitName | 'chair';
  step: UnitRound | ChairTask;
  state: 'thinking' | 'answered' | 'failed';
  /** In epoch milliseconds. */
  startedAt: number;
}

const STEPS = ['framing', 'opinion', 'comparison', 'rebuttal', 'synthesis', 'inquiry'] as const;

/** A function that gives the calls whose state has changed since it was last called, in the protocol's order. */
export function progressReader(files: SittingFiles): () => CallProgress[] {
  const told = new Map<CallKey, CallProgress['state']>();
  const changeIn = (key: CallKey, name: CallProgress['name'], step: CallProgress['step']): CallProgress[] => {
    const startedAt = (told.get(key) ?? 'thinking') === 'thinking' && files.asked(key).read();
    if (!startedAt) return [];
    const reply = files.reply<Partial<Vote>>(key).read();
    const state = !reply ? 'thinking' : reply.ok ? 'answered' : 'failed';
    if (state === told.get(key)) return [];
    told.set(key, state);
    const { stance, confidence } = reply?.ok ? reply.value : {};
    return [{ name, step, state, startedAt, ...(stance && { stance, confidence }) }];
  };
  return () =>
    STEPS.flatMap((step) =>
      step === 'opinion' || step === 'rebuttal'
        ? UNITS.flatMap((unit) => changeIn(`${step}.${unit}`, NAMES[unit], step))
        : changeIn(`${step}.chair`, 'chair', step),
    );
}
