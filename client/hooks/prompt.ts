import type { Settings } from '../../core/settings/schema.js';
import { readPrompt } from '../../services/requirements.js';
import { standingOf } from '../../services/turn/handoff.js';
import { takeMessages } from '../../store/sessions.js';
import { recentTurns } from '../../store/turn-index.js';
import { turnFiles } from '../../store/turns.js';
import { conversationSettings, openConversationTurn, questionsNotice, readSession } from './conversation.js';
import { currentTurn } from './current-turn.js';
import { leaveTurn } from './leave-turn.js';
import { promptLessons } from './lessons.js';
import { isNotification, recordNotification } from './notification.js';
import type { Hook } from './payload.js';
import type { Reply } from './reply.js';
import { onUndoPrompt } from './undo-prompt.js';

/** How many earlier requests are searched for "as usual". */
const PAST_TASKS = 300;

/** A prompt. Only a person's opens a turn: background results and wakes arrive here too. */
export async function onPrompt(hook: Hook): Promise<Reply> {
  const prompt = String(hook.payload.prompt ?? '');
  if (isNotification(prompt)) return onNotification(hook, prompt);
  if (hook.joined || hook.payload.agent_id) return {};

  const { settings, notice } = conversationSettings(hook);
  const previous = currentTurn(hook);
  if (previous) await leaveTurn(hook, previous, 'new-prompt');
  const undo = await onUndoPrompt(hook, settings);
  const { checklist, context } = readRequest(hook, settings, prompt);
  openConversationTurn(hook, settings, { task: prompt, checklist, typed: true });
  return {
    context: [
      ...(undo?.context ?? []),
      ...takeMessages(hook.project, hook.session),
      context,
      await promptLessons(hook, settings),
    ],
    notices: [notice, ...(undo?.notices ?? []), questionsNotice(hook, settings)],
  };
}

/** If the turn has already passed its checks, what the agent does next is checked under the same request. */
function onNotification(hook: Hook, text: string): Reply {
  const turn = currentTurn(hook);
  if (!turn) return {};
  recordNotification(hook, turn, text);
  const standing = standingOf(turnFiles(hook.project, turn.id));
  const passed = standing.is === 'finished' ? standing.result.outcome !== 'escalated' : standing.is === 'checked';
  if (passed && !hook.joined)
    openConversationTurn(hook, turn.settings, { task: turn.task, checklist: [], typed: false });
  return {};
}

function readRequest(
  hook: Hook,
  settings: Settings,
  prompt: string,
): { checklist: string[]; context: string | undefined } {
  const pastTasks = (): string[] => {
    const tasks: string[] = [];
    for (const { task } of recentTurns(hook.project)) if (tasks.push(task) >= PAST_TASKS) break;
    return tasks;
  };
  const { checklist, context } = readPrompt(hook.project, settings, {
    prompt,
    earlierPrompts: readSession(hook).prompts,
    pastTasks,
  });
  return { checklist: checklist.map(({ text, doneWhen }) => (doneWhen ? `${text} (${doneWhen})` : text)), context };
}
