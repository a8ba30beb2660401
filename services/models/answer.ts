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

/**
 * Claude writes required keys first, and may skip an optional one that stands before them. Each of those is required too,
 * so that grounds are still written, and before the verdict.
 */
export function requiredInOrder(schema: JsonSchema): JsonSchema {
  if (schema.items) return { ...schema, items: requiredInOrder(schema.items as JsonSchema) };
  if (!schema.properties) return schema;
  const keys = Object.keys(schema.properties);
  const properties = Object.entries(schema.properties).map(([key, each]) => [key, requiredInOrder(each as JsonSchema)]);
  const required = keys.slice(0, keys.findLastIndex((key) => schema.required?.includes(key)) + 1);
  return { ...schema, properties: Object.fromEntries(properties), required };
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
  const mended = schema.safeParse(asSchemaSpellsIt(answer, jsonSchemaOf(schema)));
  if (mended.success) return mended.data;
  const faults = mended.error.issues.map(({ path, message }) => `${path.join('.') || 'answer'}: ${message}`);
  throw new ModelError('malformed', faults.join('; '));
}

/** A null stands for a key that is left out, and Claude does not promise the letter case of a choice. */
function asSchemaSpellsIt(value: unknown, { enum: choices, items = {}, properties }: JsonSchema): unknown {
  if (typeof value === 'string') {
    return choices?.find((choice) => String(choice).toLowerCase() === value.toLowerCase()) ?? value;
  }
  if (Array.isArray(value)) return value.map((item) => asSchemaSpellsIt(item, items as JsonSchema));
  if (typeof value !== 'object' || value === null) return value ?? undefined;
  return Object.fromEntries(
    Object.entries(value).map(([key, each]) => [key, asSchemaSpellsIt(each, (properties?.[key] ?? {}) as JsonSchema)]),
  );
}
