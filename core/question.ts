import type { Language } from './language.js';
import { turnMessages } from './messages/turn.js';
import type { WorkflowRef } from './workflow-names.js';

/** `repair`: keep or roll back a turn. `action`: run a held action. `decision`: a split cross-check. `recovery`: a step of an undo. `sample`: was it achieved? */
export type QuestionKind = 'repair' | 'action' | 'decision' | 'recovery' | 'sample';

export type Choice = 1 | 2;

/** Something that only a person may decide, with exactly two options. */
export interface Question {
  version: 1;
  id: string;
  kind: QuestionKind;
  /** One line that says what is at stake. */
  question: string;
  options: [string, string];
  /** Further lines to show, such as a diff. */
  details?: string;
  askedAt: string;
  /** After this moment it can no longer be answered. */
  expiresAt?: string;
  /** What it is about, for whatever acts on the answer: a turn's id, a ticket's id. */
  subject: string;
  /** The workflow that waits for the answer. */
  waiting?: WorkflowRef;
  /** The conversation that is told of the answer. */
  session?: string;
}

export interface AnsweredQuestion extends Question {
  choice: Choice;
  answeredAt: string;
}

export function questionText({ id, question, options, details }: Question, language: Language): string {
  const lines = [`🔴 ${question}`, details, `  1) ${options[0]}`, `  2) ${options[1]}`];
  return [...lines, `  ${turnMessages[language].answerWith(id)}`].filter(Boolean).join('\n');
}
