import { describeError } from '../../core/errors.js';
import { localeLanguage } from '../../core/language.js';
import { setupMessages } from '../../core/messages/setup.js';
import { turnMessages } from '../../core/messages/turn.js';
import { maskSecrets } from '../../core/secrets.js';
import { type Settings, settingsSchema } from '../../core/settings/schema.js';
import { clipMiddle } from '../../core/text.js';
import type { Turn } from '../../core/turn.js';
import { openTurn } from '../../services/turn/open.js';
import { withLock } from '../../store/lock.js';
import { openQuestions } from '../../store/questions.js';
import { firstTime, type Session, sessionFile, sessionFolder } from '../../store/sessions.js';
import { isTrusted, loadSettings, projectSettingsFile } from '../../store/settings.js';
import { currentTurn } from './current-turn.js';
import type { Hook } from './payload.js';

const TURNS_KEPT = 50;
const PROMPTS_KEPT = 5;
const PROMPT_LIMIT = 20_000;

/** The settings for a new turn, and what the person should hear about them once. A broken file must not switch the gate off. */
export function conversationSettings({ project, session }: Hook): { settings: Settings; notice?: string } {
  const once = (line: string): string | undefined => (firstTime(project, session, line) ? line : undefined);
  try {
    const settings = loadSettings(project);
    if (isTrusted(project)) return { settings };
    return { settings, notice: once(turnMessages[settings.language].untrusted(projectSettingsFile(project))) };
  } catch (error) {
    const language = localeLanguage(process.env);
    return {
      settings: { ...settingsSchema.parse({}), language },
      notice: once(setupMessages[language].defaults(describeError(error))),
    };
  }
}

/** Opens a conversation's next turn. `typed` is false where it only carries an earlier request on. */
export function openConversationTurn(
  hook: Hook,
  settings: Settings,
  { task, checklist, typed }: Pick<Turn, 'task' | 'checklist'> & { typed: boolean },
): Turn {
  const { project, session } = hook;
  const kept = maskSecrets(clipMiddle(task, PROMPT_LIMIT));
  const turn = openTurn(project, settings, {
    agent: agentName(hook),
    driver: 'hook',
    session,
    task: kept,
    checklist,
    cwd: project.root,
    repairer: 'agent',
  });
  const { turns, prompts } = readSession(hook);
  sessionFile(project, session).replace({
    version: 1,
    turns: [turn.id, ...turns].slice(0, TURNS_KEPT),
    prompts: typed ? [...prompts, kept].slice(-PROMPTS_KEPT) : prompts,
  });
  return turn;
}

/** A turn for work whose prompt Jarvis did not see. Parallel calls open one between them. */
export function openUnprompted(hook: Hook): Turn {
  const open = (): Turn =>
    openConversationTurn(hook, conversationSettings(hook).settings, { task: '', checklist: [], typed: false });
  return withLock(
    `${sessionFolder(hook.project, hook.session)}.lock`,
    () => currentTurn({ ...hook, joined: undefined }) ?? open(),
  );
}

export function readSession({ project, session }: Hook): Session {
  return sessionFile(project, session).read() ?? { version: 1, turns: [], prompts: [] };
}

/** Each conversation is an agent of its own, so that one's undo leaves another's work alone. */
export function agentName({ client, session }: Hook): string {
  return `${client}-${session.replace(/\W/g, '').slice(-8)}`;
}

/** Mentions open questions, unless this conversation has heard of them all. */
export function questionsNotice({ project, session }: Hook, { language }: Settings): string | undefined {
  const open = openQuestions(project);
  const unheard = open.filter(({ id }) => firstTime(project, session, `question ${id}`));
  return unheard.length > 0 ? setupMessages[language].questions(open.length) : undefined;
}
