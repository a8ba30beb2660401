import type { AnswerHandler } from './handler.js';

export const onActionAnswer: AnswerHandler = () => Promise.reject(new Error('No action question is asked yet.'));
