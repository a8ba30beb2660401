export { audit } from './audit.js';
export * from './decision.js';
export * from './magi.js';
export * from './recovery.js';
export { repair } from './repair.js';
export * from './sampling.js';
export { turn } from './turn.js';
