import type { Settings } from '../core/settings/schema.js';
import type { Postman } from './postman.js';

export async function keepSchedules(_postman: Postman, _settings: Settings, _signal: AbortSignal): Promise<void> {}
