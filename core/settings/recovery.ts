import * as z from 'zod';

const name = z.string().min(1);
const texts = z.record(z.string(), z.string());
const address = z.string().regex(/^https?:\/\/[^/{}]+(?:\/|$)/, 'must start with http:// or https:// and a fixed host');
const headers = texts.optional().describe('`${NAME}` in a value is read from the environment.');

const server = z.union([
  z.strictObject({
    command: name.describe('The program of an MCP server on standard input and output.'),
    args: z.array(z.string()).optional().describe('Its arguments.'),
    env: texts.optional().describe('Its environment. `${NAME}` in a value is read from yours.'),
  }),
  z.strictObject({ url: address.describe('The address of an MCP server on streamable HTTP.'), headers }),
]);

const handler = z.union([
  z.strictObject({
    server: name.describe('A name in `recovery.servers`.'),
    tool: name.describe('The tool that gets the arguments.'),
  }),
  z.strictObject({
    method: z.enum(['DELETE', 'POST', 'PUT', 'PATCH']).describe('The HTTP method.'),
    url: address.describe('`{name}` is replaced by that argument. The other arguments are sent as a JSON body.'),
    headers,
  }),
]);

const mapping = z.strictObject({
  tool: name.describe('The forward tool: `create_event` on any server, or `calendar.create_event` on one.'),
  reverse: name.describe('The tool on the same server that reverses it, or a whole name such as `crm.delete_contact`.'),
  args: z
    .record(z.string(), z.unknown())
    .describe('Its arguments: literals, `$input.PATH`, `$result.PATH` or `$line.LABEL`. See docs/undo.md.'),
  prior: z
    .strictObject({
      id: name.describe('The argument that names the changed item. It is looked up by `id` in earlier results.'),
      fields: texts.describe('For each argument that changes a value, the path of that value in the item.'),
      ignore: z.array(name).optional().describe('Arguments that change nothing by themselves.'),
    })
    .optional()
    .describe('For a tool that changes an item: how to find the values that it replaced.'),
});

export const recoverySettings = z
  .strictObject({
    servers: z.record(name, server).default({}).describe('MCP servers that Jarvis may call to reverse an action.'),
    handlers: z.record(name, handler).default({}).describe('How a reverse call is carried out, by its name.'),
    reverses: z.array(mapping).default([]).describe('What reverses a tool. These go before the shipped mappings.'),
    push: z.boolean().default(false).describe('Push the branch after a commit has been reverted.'),
    callSeconds: z.number().positive().max(600).default(30).describe('How long one reverse call may take.'),
  })
  .prefault({});

export type RecoverySettings = z.output<typeof recoverySettings>;
export type Mapping = z.output<typeof mapping>;
export type McpServer = z.output<typeof server>;
export type Handler = z.output<typeof handler>;
