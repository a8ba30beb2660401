import { opinionSchema, rebuttalSchema, synthesisSchema } from '../../core/magi/answers.js';
import { UNITS } from '../../core/magi/council.js';
import { checkRequest } from '../../core/magi/request.js';
import { TOPIC, vote } from './council.js';

export const FAILED = { ok: false, reason: 'The model is busy' };

export function answered(value) {
  return { ok: true, value, model: 'm', usage: { input: 1000, cached: 10, output: 200 } };
}

/** One sitting's minutes. A seat's entry is `approve 80`, `['approve 80', { ...fields }]`, FAILED or null. */
export function sitting({ opinion = [], rebuttal = [], synthesis = undefined, ...rest }) {
  const reply = (schema, entry) => (entry === FAILED ? entry : answered(schema.parse(vote(...[entry].flat()).json)));
  const round = (schema, entries) =>
    Object.fromEntries(entries.flatMap((entry, seat) => (entry ? [[UNITS[seat], reply(schema, entry)]] : [])));
  return {
    information: '',
    opinion: round(opinionSchema, opinion),
    rebuttal: round(rebuttalSchema, rebuttal),
    synthesis: synthesis && (synthesis === FAILED ? FAILED : answered(synthesisSchema.parse(synthesis))),
    ...rest,
  };
}

export function minutes({ request = {}, language = 'en', earlier = [], ...current }) {
  return {
    council: { id: 'c1', language, request: { web: false, ...checkRequest({ topic: TOPIC, ...request }) } },
    earlier: earlier.map(sitting),
    current: sitting(current),
  };
}
