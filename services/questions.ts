import type { Question } from '../core/question.js';
import { maskSecrets } from '../core/secrets.js';
import type { Settings } from '../core/settings/schema.js';
import { oneLine } from '../core/text.js';
import { registerProject } from '../store/engine.js';
import type { Project } from '../store/project.js';
import { storeQuestion } from '../store/questions.js';

const QUESTION_LIMIT = 1000;

/** Puts a question in the inbox, once for its id. */
export async function raiseQuestion(
  project: Project,
  _settings: Settings,
  asked: Omit<Question, 'version' | 'askedAt'>,
): Promise<void> {
  registerProject(project);
  storeQuestion(project, {
    version: 1,
    ...asked,
    question: oneLine(maskSecrets(asked.question), QUESTION_LIMIT),
    details: asked.details && maskSecrets(asked.details),
    askedAt: new Date().toISOString(),
  });
}
