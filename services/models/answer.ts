import * as z from 'zod';
import { ModelError } from './failure.js';

export type JsonSchema = z.core.JSONSchema.JSONSchema;

/** What a model is asked to write. Claude Code refuses to start on a schema that names its draft. */
export function jsonSchemaOf(schema: z.ZodType): JsonSchema {
  const { $schema: _draft, ...rest } = z.toJSONSchema(schema, { io: 'input', unrepresentable: 'any' });
  return rest;
}

/** The schema as OpenAI's strict mode demands it: closed objects with every key required, so that null means "left out". */
export function strictSchema(schema: JsonSchema): JsonSchema {
  const { default: _default, oneOf, ...strict } = schema;
  const choices = oneOf ?? schema.anyOf;
  if (choices) strict.anyOf = choices.map(strictSchema);
  if (schema.items) strict.items = strictSchema(schema.items as JsonSchema);
  if (!schema.properties) return strict;
  const properties = Object.entries(schema.properties).map(([key, value]) => {
    const property = strictSchema(value as JsonSchema);
    return [key, schema.required?.includes(key) ? property : { anyOf: [property, { type: 'null' }] }];
  });
  const required = Object.keys(schema.properties);
  return { ...strict, properties: Object.fromEntries(properties), required, additionalProperties: false };
}

/** The JSON object in a reply, which a model may have put in a code fence or after a sentence. */
export function objectIn(text: string): unknown {
  try {
    return JSON.parse(text.slice(text.indexOf('{'), text.lastIndexOf('}') + 1));
  } catch {
    throw new ModelError('malformed', text);
  }
}

export function checkAnswer<Value>(schema: z.ZodType<Value>, answer: unknown): Value {
  const asGiven = schema.safeParse(answer);
  if (asGiven.success) return asGiven.data;
  const withoutNulls = schema.safeParse(JSON.parse(JSON.stringify(answer), (_key, value) => value ?? undefined));
  if (withoutNulls.success) return withoutNulls.data;
  throw new ModelError('malformed', z.prettifyError(asGiven.error));
}
