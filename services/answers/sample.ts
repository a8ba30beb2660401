import type { AnswerHandler } from './handler.js';

export const onSampleAnswer: AnswerHandler = () => Promise.reject(new Error('No sample question is asked yet.'));
