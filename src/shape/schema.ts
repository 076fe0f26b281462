import { isObject, type JsonObject } from '../base/json.ts';

// One schema that a client dislikes can hide every tool, so a game's is rebuilt from the keywords all accept.

const TYPES = ['string', 'number', 'integer', 'boolean', 'array', 'object', 'null'];
const PROPERTY_NAME = /^[A-Za-z0-9_.-]{1,64}$/;
const BOUNDS = ['minimum', 'maximum', 'minLength', 'maxLength', 'minItems', 'maxItems'];
const MAX_DEPTH = 8;

export function sanitiseInputSchema(schema: JsonObject): JsonObject {
  // Clients refuse a union at the root, so its branches' properties are offered together.
  const branches = [schema.oneOf, schema.anyOf, schema.allOf].flatMap((list) =>
    Array.isArray(list) ? list : [],
  );
  const properties = [...branches, schema].flatMap((part) =>
    isObject(part) && isObject(part.properties) ? Object.entries(part.properties) : [],
  );

  const { description, required, additionalProperties } = schema;
  return sanitise(
    {
      type: 'object',
      description,
      required,
      additionalProperties,
      properties: Object.fromEntries(properties),
    },
    0,
  );
}

/** A client checks every result against this, failures and shaped results too, so it describes and binds nothing. */
export function describeOutputSchema(schema: JsonObject): JsonObject {
  const properties = Object.entries(isObject(schema.properties) ? schema.properties : {})
    .filter(([name]) => PROPERTY_NAME.test(name))
    .map(([name, property]) => {
      const { type, description } = isObject(property) ? property : ({} as JsonObject);
      const text = [typeof type === 'string' && `(${type})`, description]
        .filter((part) => typeof part === 'string')
        .join(' ');
      return [name, text ? { description: text } : {}];
    });
  return {
    type: 'object',
    ...(typeof schema.description === 'string' && { description: schema.description }),
    properties: Object.fromEntries(properties),
  };
}

function sanitise(schema: unknown, depth: number): JsonObject {
  if (!isObject(schema) || depth > MAX_DEPTH) return {};

  const clean: JsonObject = {};
  const types = [schema.type].flat().filter((type) => TYPES.includes(type as string) && type !== 'null');
  if (types.length === 1) clean.type = types[0];
  if (typeof schema.description === 'string') clean.description = schema.description;
  if (Array.isArray(schema.enum) && schema.enum.length > 0) clean.enum = schema.enum;
  if (schema.default !== undefined) clean.default = schema.default;
  for (const bound of BOUNDS) if (typeof schema[bound] === 'number') clean[bound] = schema[bound];

  const branches = schema.anyOf ?? schema.oneOf;
  if (Array.isArray(branches) && branches.length > 0)
    clean.anyOf = branches.map((branch) => sanitise(branch, depth + 1));
  if (clean.type === 'array') clean.items = sanitise(schema.items, depth + 1);

  if (isObject(schema.properties)) {
    const all = Object.entries(schema.properties);
    const kept = all.filter(([name]) => PROPERTY_NAME.test(name));
    const required = kept
      .map(([name]) => name)
      .filter((name) => Array.isArray(schema.required) && schema.required.includes(name));

    clean.properties = Object.fromEntries(
      kept.map(([name, property]) => [name, sanitise(property, depth + 1)]),
    );
    if (required.length > 0) clean.required = required;
    if (schema.additionalProperties === false && kept.length === all.length)
      clean.additionalProperties = false;
  }
  return clean;
}
