import type { Settings } from '../../core/settings/schema.js';
import { clipMiddle } from '../../core/text.js';
import { readDna } from '../../store/dna.js';
import type { Project } from '../../store/project.js';
import { ifAllowed, readConfined } from './confine.js';

const SHIELD = '🛡';
const INSTRUCTION_FILES = ['CLAUDE.md', '.claude/CLAUDE.md', 'AGENTS.md'];
// In characters. Whenever the cache has gone cold, all of this is paid for out of the day's budget.
const SHIELDS_LIMIT = 24_000;
const DNA_LIMIT = 16_000;
const INSTRUCTIONS_LIMIT = 10_000;

/** The user's judgement and the project's rules. Nothing in it changes from call to call, so that it can be cached. */
export function standingContext(project: Project, settings: Settings): string {
  const lines = readDna(project, settings).split(/\r?\n/);
  // A set, as AGENTS.md is often a link to CLAUDE.md or a copy of it.
  const instructions = new Set(
    INSTRUCTION_FILES.map((name) => ifAllowed(() => readConfined(project.root, name).trim())),
  );
  const sections: [string, (string | undefined)[], number][] = [
    ['Rules that the user learned from past mistakes', lines.filter((line) => line.includes(SHIELD)), SHIELDS_LIMIT],
    ["The user's judgement (their DNA)", lines.filter((line) => !line.includes(SHIELD)), DNA_LIMIT],
    ["The project's instructions to its agents", [...instructions], INSTRUCTIONS_LIMIT],
  ];
  return sections
    .flatMap(([title, parts, limit]) => {
      const text = parts.join('\n').trim();
      return text ? [`# ${title}\n\n${clipMiddle(text, limit)}`] : [];
    })
    .join('\n\n');
}
