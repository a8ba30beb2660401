// The library. Everything exported here is public, and keeps working in every later release.

export { JarvisError } from '../core/errors.js';
export type { Check, Finding } from '../core/finding.js';
export type { ToolEvent } from '../core/record.js';
export type { SettingsFile } from '../core/settings/schema.js';
export type { RepairRequest, TurnResult } from '../core/turn.js';
export * from './library/decisions.js';
export * from './library/magi.js';
export * from './library/recovery.js';
export { type OpenTurn, openTurn, type RepairCallback, type TurnOptions } from './library/turn.js';
