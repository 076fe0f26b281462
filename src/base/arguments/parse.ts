import * as z from 'zod';
import { GabsError } from '../errors.ts';
import { isObject, type JsonObject } from '../json.ts';
import { closest, didYouMean } from '../suggest.ts';
import { fitArguments } from './fit.ts';

const schemas = new WeakMap<z.ZodObject, JsonObject>();

/** The JSON Schema to publish, without what costs tokens and tells a client nothing. */
export function jsonSchemaOf(input: z.ZodObject): JsonObject {
  let schema = schemas.get(input);
  if (!schema) {
    const { $schema: _dialect, ...rest } = z.toJSONSchema(input, {
      io: 'input',
      override({ jsonSchema }) {
        for (const key of ['minimum', 'maximum', 'exclusiveMinimum', 'minLength', 'propertyNames'])
          delete jsonSchema[key];
        if (isObject(jsonSchema.additionalProperties)) delete jsonSchema.additionalProperties;
      },
    });
    schema = rest;
    schemas.set(input, schema);
  }
  return schema;
}

/** Reads arguments as clients really send them: null for absent, and any type as a string or the reverse. */
function loosen(input: z.ZodObject, given: JsonObject): JsonObject {
  const schema = jsonSchemaOf(input);
  const properties = schema.properties as Record<string, JsonObject | undefined>;

  const entries = Object.entries(given).flatMap(([key, value]): [string, unknown][] => {
    const { type, items, enum: choices } = (Object.hasOwn(properties, key) && properties[key]) || {};
    if (type === undefined) return [[key, value]];
    if (value === null || value === undefined || (value === '' && type !== 'string')) return [];
    if (type === 'object' && Array.isArray(value) && value.length === 0) return [];
    if (type === 'string' && (typeof value === 'number' || typeof value === 'bigint'))
      return [[key, String(value)]];
    if (typeof value !== 'string') return [[key, value]];

    if (Array.isArray(choices))
      return [[key, choices.find((choice) => choice.toLowerCase() === value.toLowerCase()) ?? value]];
    const wantsTexts = isObject(items) && items.type === 'string' && !value.trimStart().startsWith('[');
    return [
      [
        key,
        wantsTexts ? [value] : fitArguments({ value }, { properties: { value: properties[key] } }).args.value,
      ],
    ];
  });
  return Object.fromEntries(entries);
}

export function assertKnownKeys(owner: string, input: z.ZodObject, given: JsonObject): void {
  const unknown = Object.keys(given).filter((key) => !Object.hasOwn(input.shape, key));
  const [first] = unknown;
  if (first === undefined) return;

  const allowed = Object.keys(input.shape).sort();
  const hint =
    didYouMean(first, allowed) ||
    (allowed.includes('arguments') ? ' A game tool\'s own arguments go inside "arguments".' : '');
  throw new GabsError(
    'unknown_argument',
    `${owner} has no "${first}". It takes ${allowed.join(', ') || 'no arguments'}.${hint}`,
    {
      path: `/${first}`,
      unknown,
      allowed: allowed.length > 0 ? allowed : null,
      candidates: closest(first, allowed),
    },
  );
}

export function parseInput<Input extends z.ZodObject>(
  owner: string,
  input: Input,
  given: JsonObject,
): z.infer<Input> {
  assertKnownKeys(owner, input, given);

  const loosened = loosen(input, given);
  const { data, error } = input.safeParse(loosened);
  if (data) return data;

  const { path = [], message } = error?.issues[0] ?? {};
  const problem = loosened[String(path[0])] === undefined ? 'is required' : `is wrong. ${message}`;
  throw new GabsError('invalid_argument', `${owner}: "${path.join('.')}" ${problem}.`, {
    path: `/${path.join('/')}`,
  });
}
