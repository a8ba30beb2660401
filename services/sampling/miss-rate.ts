import type { Language } from '../../core/language.js';
import { samplingMessages } from '../../core/messages/sampling.js';
import { questionIds } from '../../core/sampling/sample.js';
import { wilsonInterval } from '../../core/sampling/wilson.js';
import type { Project } from '../../store/project.js';
import { readAnswer } from '../../store/questions.js';
import { allSamples } from '../../store/samples.js';

/** Of the sampled turns that the audit passed, how many the person found not achieved. */
export interface MissRate {
  answered: number;
  missed: number;
  /** From 0 to 1. Null until something has been answered. */
  rate: number | null;
  /** Wilson's 95% interval. */
  interval: [low: number, high: number] | null;
}

/** Over all the project's samples. A question that was never answered counts neither way. */
export function missRate(project: Project): MissRate {
  const choices = allSamples(project)
    .flatMap(questionIds)
    .flatMap((id) => readAnswer(project, id)?.choice ?? []);
  const [answered, missed] = [choices.length, choices.filter((choice) => choice === 2).length];
  if (answered === 0) return { answered, missed, rate: null, interval: null };
  return { answered, missed, rate: missed / answered, interval: wilsonInterval(missed, answered) };
}

export function missRateText({ answered, missed, rate, interval }: MissRate, language: Language): string {
  const say = samplingMessages[language];
  if (rate === null || !interval) return say.unmeasured;
  const percent = (share: number): string => `${Math.round(share * 100)}%`;
  return say.missRate(missed, answered, percent(rate), percent(interval[0]), percent(interval[1]));
}
