export const prompt = (content, more = {}) => ({
  type: 'user',
  message: { content },
  timestamp: '2026-03-01T09:00:00Z',
  ...more,
});
export const reply = (text) => ({ type: 'assistant', message: { content: [{ type: 'text', text }] } });
export const call = (id, name, input, content, more = {}) => [
  { type: 'assistant', message: { content: [{ type: 'tool_use', id, name, input }] } },
  {
    type: 'user',
    message: { content: [{ type: 'tool_result', tool_use_id: id, content, is_error: more.failed }] },
    toolUseResult: more,
  },
];
export const jsonLines = (...rows) =>
  rows
    .flat()
    .map((row) => `${JSON.stringify(row)}\n`)
    .join('');
