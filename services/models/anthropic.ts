import type Anthropic from '@anthropic-ai/sdk';
import { modelMessages } from '../../core/messages/models.js';
import type { FailureKind, Usage } from '../../core/model.js';
import { objectIn, requiredInOrder } from './answer.js';
import { type Call, MAX_STEPS, type Reply } from './backend.js';
import { errorFrom, ModelError } from './failure.js';
import { openToolbox, type Toolbox } from './toolbox.js';

const MAX_TOKENS = 16_000;
const WEB_SEARCH = { type: 'web_search_20250305', name: 'web_search', max_uses: 8 } as const;
const CACHED = { type: 'ephemeral' } as const;
/** After these, neither a reply's text nor its tool calls may be used. */
const BAD_STOPS: Partial<Record<Anthropic.StopReason, FailureKind>> = {
  refusal: 'refused',
  max_tokens: 'too-long',
  model_context_window_exceeded: 'too-long',
  schema_enforcement_failed: 'malformed',
};

/** Asks through the SDK, and runs the model's file tools here. */
export async function askAnthropic(call: Call): Promise<Reply> {
  const toolbox = openToolbox(call.project.root, call.tools);
  const send = await connect(call, toolbox);
  const messages = [...((call.state ?? []) as Anthropic.MessageParam[])];
  messages.push({ role: 'user', content: call.prompt });

  for (let step = 0; step < MAX_STEPS; step++) {
    const { content, stop_reason, usage, model } = await send(messages);
    call.spend(anthropicUsage(usage));
    const badStop = stop_reason && BAD_STOPS[stop_reason];
    if (badStop) throw new ModelError(badStop, stop_reason);
    messages.push({ role: 'assistant', content });
    if (stop_reason === 'pause_turn') continue;

    const results: Anthropic.ToolResultBlockParam[] = [];
    for (const block of content.filter((block) => block.type === 'tool_use')) {
      const { ok, text } = await toolbox.run(block.name, block.input);
      results.push({ type: 'tool_result', tool_use_id: block.id, content: text, is_error: !ok });
    }
    if (results.length === 0) {
      return { answer: objectIn(closingText(content)), read: [...toolbox.read], model, state: messages };
    }
    messages.push({ role: 'user', content: results });
  }
  throw new ModelError('too-long', `${MAX_STEPS} steps`);
}

export function hasAnthropicKey(): boolean {
  return Boolean(process.env.ANTHROPIC_API_KEY || process.env.ANTHROPIC_AUTH_TOKEN);
}

export function anthropicUsage(usage: Partial<Anthropic.Usage>): Usage {
  return {
    input: (usage.input_tokens ?? 0) + (usage.cache_creation_input_tokens ?? 0),
    cached: usage.cache_read_input_tokens ?? 0,
    output: usage.output_tokens ?? 0,
  };
}

/** A function that sends the conversation so far. All its requests share one deadline. */
async function connect(
  call: Call,
  toolbox: Toolbox,
): Promise<(messages: Anthropic.MessageParam[]) => Promise<Anthropic.Message>> {
  if (!hasAnthropicKey()) throw new ModelError('auth', modelMessages[call.settings.language].noKey);
  const sdk = await import('@anthropic-ai/sdk');
  const { jsonSchemaOutputFormat } = await import('@anthropic-ai/sdk/helpers/json-schema');
  const client = new sdk.Anthropic({ maxRetries: 0, timeout: call.timeoutMs });
  const deadline = AbortSignal.timeout(call.timeoutMs);
  const signal = call.signal ? AbortSignal.any([call.signal, deadline]) : deadline;
  const tools = [
    ...toolbox.definitions.map(({ schema, ...tool }) => ({
      ...tool,
      input_schema: schema as Anthropic.Tool.InputSchema,
    })),
    ...(call.web ? [WEB_SEARCH] : []),
  ];
  // The schema without its parser, which would throw on a cut-off reply before the reason could be seen.
  const { type, schema } = jsonSchemaOutputFormat(requiredInOrder(call.schema) as { type: 'object' });
  // No temperature, thinking or tool_choice: which of them a model accepts differs from one to the next.
  const request = {
    model: call.model,
    max_tokens: MAX_TOKENS,
    system: [call.prefix, call.system]
      .filter(Boolean)
      .map((text) => ({ type: 'text' as const, text, cache_control: CACHED })),
    output_config: { effort: call.effort, format: { type, schema } },
    ...(tools.length > 0 && { tools, cache_control: CACHED }),
  };
  return async (messages) => {
    try {
      return await client.messages.stream({ ...request, messages }, { signal }).finalMessage();
    } catch (error) {
      if (deadline.aborted || error instanceof sdk.APIConnectionTimeoutError) throw new ModelError('timeout');
      if (!(error instanceof sdk.AnthropicError)) throw error;
      // Anything else from the SDK that has no status is a stream that broke off.
      if (!(error instanceof sdk.APIError) || error instanceof sdk.APIConnectionError) {
        throw new ModelError('unreachable', error.message);
      }
      const said = (error.error as Partial<Anthropic.ErrorResponse> | undefined)?.error?.message ?? error.message;
      // An error in mid-stream has no status, and is the server's.
      throw errorFrom(said, error.status ?? 500);
    }
  };
}

/** The text after the last block of another kind, as a model may talk between its searches. */
function closingText(content: Anthropic.ContentBlock[]): string {
  return content
    .slice(content.findLastIndex((block) => block.type !== 'text') + 1)
    .map((block) => (block.type === 'text' ? block.text : ''))
    .join('');
}
