import type { AnswerHandler } from './handler.js';

export const onRecoveryAnswer: AnswerHandler = () => Promise.reject(new Error('No recovery question is asked yet.'));
