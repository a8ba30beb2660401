import type { AnsweredQuestion } from '../../core/question.js';
import type { Settings } from '../../core/settings/schema.js';
import type { Project } from '../../store/project.js';

export interface AnswerEffect {
  /** What happened, for the person. */
  message: string;
  /** True if the answer could be carried out only in part. */
  partial?: boolean;
}

/** Carries out an answer to one kind of question. After a kill it is called again, and must not take effect twice. */
export type AnswerHandler = (project: Project, settings: Settings, answer: AnsweredQuestion) => Promise<AnswerEffect>;
