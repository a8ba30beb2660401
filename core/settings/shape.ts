import * as z from 'zod';
import type { Language } from '../language.js';
import { settingsMessages } from '../messages/settings.js';
import { settingsSchema } from './schema.js';

/** The part of JSON Schema that the settings use. */
export interface Shape {
  type?: 'string' | 'number' | 'integer' | 'boolean' | 'array' | 'object' | 'null';
  description?: string;
  default?: unknown;
  const?: unknown;
  enum?: unknown[];
  anyOf?: Shape[];
  oneOf?: Shape[];
  minimum?: number;
  exclusiveMinimum?: number;
  maximum?: number;
  minLength?: number;
  maxLength?: number;
  pattern?: string;
  minItems?: number;
  items?: Shape;
  properties?: Record<string, Shape>;
  required?: string[];
  propertyNames?: Shape;
  additionalProperties?: Shape | boolean;
}

/** The JSON Schema of a settings file. Editors, error messages and the table of keys all read this one. */
export function settingsShape(): Shape {
  return z.toJSONSchema(settingsSchema, { io: 'input', target: 'draft-7' }) as Shape;
}

/** The forms that a value may take: its own, or each of a union's. */
export function alternatives(shape: Shape): Shape[] {
  return (shape.anyOf ?? shape.oneOf)?.flatMap(alternatives) ?? [shape];
}

/** What a value must be, in words: `a number (> 0, ≤ 86400)`. */
export function describeShape(shape: Shape, language: Language): string {
  const say = settingsMessages[language];
  const describe = (each: Shape): string[] => {
    const values = each.enum ?? (each.const === undefined ? undefined : [each.const]);
    if (values) return values.map((value) => JSON.stringify(value));
    if (each.type === 'array') return [say.listOf(describeShape(each.items ?? {}, language), Boolean(each.minItems))];
    const limits = [
      each.exclusiveMinimum !== undefined && `> ${each.exclusiveMinimum}`,
      isStated(each.minimum) && `≥ ${each.minimum}`,
      isStated(each.maximum) && `≤ ${each.maximum}`,
      each.maxLength !== undefined && say.upTo(each.maxLength),
      each.pattern !== undefined && say.matching(each.pattern),
    ].filter(Boolean);
    return [say.types[each.type ?? 'any'] + (limits.length > 0 ? ` (${limits.join(', ')})` : '')];
  };
  return say.either([...new Set(alternatives(shape).flatMap(describe))]);
}

/** zod gives every whole number the limits of a safe integer, which tell a person nothing. */
function isStated(limit: number | undefined): boolean {
  return limit !== undefined && Math.abs(limit) < Number.MAX_SAFE_INTEGER;
}
