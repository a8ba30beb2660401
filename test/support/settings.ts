import { settingsSchema } from '../../core/settings/schema.js';

/** Full settings from the keys that a test cares about. */
export function settingsWith(file = {}) {
  return { language: 'en', ...settingsSchema.parse(file) };
}
