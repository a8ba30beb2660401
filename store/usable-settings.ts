import { describeError } from '../core/errors.js';
import { localeLanguage } from '../core/language.js';
import { type Settings, settingsSchema } from '../core/settings/schema.js';
import type { Project } from './project.js';
import { loadSettings } from './settings.js';

/** The project's settings or, with the `problem`, the defaults. For hooks and the worker: a typo must not switch Jarvis off. */
export function usableSettings(project: Project): { settings: Settings; problem?: string } {
  try {
    return { settings: loadSettings(project) };
  } catch (error) {
    return {
      settings: { ...settingsSchema.parse({}), language: localeLanguage(process.env) },
      problem: describeError(error),
    };
  }
}
