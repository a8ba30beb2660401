import type { AnswerHandler } from './handler.js';

export const onDecisionAnswer: AnswerHandler = () => Promise.reject(new Error('No decision question is asked yet.'));
