import { turnMessages } from '../core/messages/turn.js';
import { type Choice, questionText } from '../core/question.js';
import { answerQuestion } from '../services/answers/index.js';
import { openQuestions } from '../store/questions.js';
import { loadContext } from './context.js';
import { EXIT_FINDINGS, type JsonFlag, notice, print } from './output.js';

export function showInbox(flags: JsonFlag): void {
  const { project, settings } = loadContext();
  const questions = openQuestions(project);
  if (questions.length === 0 && !flags.json) notice(turnMessages[settings.language].noQuestions);
  for (const each of questions) {
    const { id, kind, question, options, details, askedAt } = each;
    print(
      flags,
      { id, kind, question, options, details, askedAt, project: project.root },
      questionText(each, settings.language),
    );
  }
}

export async function answer(id: string, choice: Choice, flags: JsonFlag): Promise<void> {
  const { message, partial } = await answerQuestion(loadContext().project, id, choice);
  print(flags, { id, choice, message }, message);
  if (partial) process.exitCode = EXIT_FINDINGS;
}
