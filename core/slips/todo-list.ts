import type { ToolEvent } from '../record.js';

interface Todo {
  title: string;
  status: unknown;
  id?: string;
}

/** Tools that replace the whole list, with the fields that hold it and an item's title. */
const WHOLE_LISTS = new Map([
  ['TodoWrite', { list: 'todos', title: 'content' }],
  ['update_plan', { list: 'plan', title: 'step' }],
]);
const OPEN = /^(?:pending|in[_ -]?progress)$/i;
/** The new task's id, in the text that the model sees or in the hook's JSON. */
const CREATED_ID = /^Task #(\w+) created|"id": ?"?(\w+)/;

/** The titles of the to-dos that the agent's own list still shows as open. A subagent's list is its own affair. */
export function openTodos(events: readonly ToolEvent[]): string[] {
  let listed: Todo[] = [];
  const tasks = new Map<string | number, Todo>();
  const unnumbered: Todo[] = [];
  for (const { tool, input, ok, output, subagent } of events) {
    if (ok === false) continue;
    const shape = WHOLE_LISTS.get(tool);
    const items = shape && input[shape.list];
    if (shape && Array.isArray(items) && !subagent) {
      listed = items.map((item) => ({ title: String(item?.[shape.title] ?? ''), status: item?.status }));
    } else if (tool === 'TaskCreate' && !subagent) {
      const id = CREATED_ID.exec(output ?? '')
        ?.slice(1)
        .join('');
      const task = { title: String(input.subject ?? input.description ?? ''), status: 'pending', id };
      tasks.set(id ?? unnumbered.push(task), task);
    } else if (tool === 'TaskUpdate') {
      const id = String(input.taskId);
      const task = tasks.get(id) ?? numberTask(unnumbered, id);
      if (task) Object.assign(task, { status: input.status ?? task.status, title: input.subject ?? task.title });
      // A task from an earlier turn counts once this turn has taken it up.
      else if (!subagent && input.status === 'in_progress') tasks.set(id, { title: `#${id}`, status: input.status });
      if (task) tasks.set(id, task);
    }
  }
  return [...listed, ...new Set(tasks.values())]
    .filter(({ status }) => OPEN.test(String(status)))
    .map(({ title }) => title);
}

/** A record without outputs does not give the ids. Clients count from 1, and go on counting in later turns. */
function numberTask(unnumbered: Todo[], id: string): Todo | undefined {
  const atPosition = unnumbered[Number(id) - 1];
  const task =
    atPosition && atPosition.id === undefined ? atPosition : unnumbered.find((each) => each.id === undefined);
  return task && Object.assign(task, { id });
}
