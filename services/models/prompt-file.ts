import { readFileSync } from 'node:fs';
import type { Language } from '../../core/language.js';
import { shippedFile } from '../../store/install.js';

const LANGUAGE_NAMES: Record<Language, string> = { en: 'English', ja: 'Japanese' };

/** A system prompt from prompts/, with the language in which a person will read the answer. */
export function shippedPrompt(name: string, language: Language): string {
  const prompt = readFileSync(shippedFile('prompts', `${name}.md`), 'utf8');
  return `${prompt}\nWrite what a person will read in ${LANGUAGE_NAMES[language]}.`;
}
