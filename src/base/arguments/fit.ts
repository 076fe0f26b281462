import { isObject, type JsonObject, parseExactJson, toJson } from '../json.ts';
import { didYouMean } from '../suggest.ts';

const MAX_WARNINGS = 10;

export interface FittedArguments {
  args: JsonObject;
  warnings: string[];
  /** The first warning about a name that the tool does not declare. */
  misnamed?: string;
}

/**
 * Decodes what a client sent as JSON text where the schema asks for something else, and notes each
 * mismatch. It never refuses: real mods' schemas are often wrong, and most mods ignore a typo silently.
 */
export function fitArguments(args: JsonObject, schema: JsonObject): FittedArguments {
  const warnings: string[] = [];
  let misnamed: string | undefined;
  const fitted = fitObject(args, schema, '', (warning, isAboutName) => {
    warnings.push(warning);
    if (isAboutName) misnamed ??= warning;
  });

  if (warnings.length > MAX_WARNINGS)
    warnings.splice(MAX_WARNINGS, warnings.length, `${warnings.length - MAX_WARNINGS} more mismatches.`);
  return { args: fitted, warnings, misnamed };
}

type Warn = (warning: string, isAboutName?: true) => void;

function typesOf(schema: JsonObject): unknown[] {
  const branches = schema.anyOf ?? schema.oneOf;
  if (schema.type !== undefined || !Array.isArray(branches)) return [schema.type ?? []].flat();

  const types = branches.map((branch) => (isObject(branch) ? typesOf(branch) : []));
  return types.some((list) => list.length === 0) ? [] : types.flat();
}

function hasType(value: unknown, type: unknown): boolean {
  if (type === 'integer') return Number.isInteger(value) || typeof value === 'bigint';
  if (type === 'number') return typeof value === 'number' || typeof value === 'bigint';
  if (type === 'array') return Array.isArray(value);
  if (type === 'object') return isObject(value);
  return type === 'null' ? value === null : typeof value === type;
}

function decode(text: string, types: unknown[]): unknown {
  try {
    const decoded = parseExactJson(text);
    // Lib.GAB declares dictionaries as arrays, so either container will do for the other.
    const container =
      typeof decoded === 'object' &&
      decoded !== null &&
      (types.includes('array') || types.includes('object'));
    return container || types.some((type) => hasType(decoded, type)) ? decoded : text;
  } catch {
    return text;
  }
}

function fit(given: unknown, schema: unknown, name: string, warn: Warn): unknown {
  if (!isObject(schema) || given === null) return given;

  const types = typesOf(schema);
  const isTextAsNumber = hasType(given, 'number') && types.join() === 'string';
  const isValueAsText = typeof given === 'string' && types.length > 0 && !types.includes('string');
  const value = isTextAsNumber ? String(given) : isValueAsText ? decode(given, types) : given;

  if (types.length > 0 && !types.some((type) => hasType(value, type))) {
    warn(`"${name}" is declared as ${types.join(' or ')}; it was sent as given.`);
  } else if (Array.isArray(schema.enum) && typeof value !== 'object' && !schema.enum.includes(value)) {
    warn(`"${name}" is not one of ${toJson(schema.enum.slice(0, 20))}.`);
  } else if (typeof value === 'number' && typeof schema.minimum === 'number' && value < schema.minimum) {
    warn(`"${name}" is below its minimum, ${schema.minimum}.`);
  } else if (typeof value === 'number' && typeof schema.maximum === 'number' && value > schema.maximum) {
    warn(`"${name}" is above its maximum, ${schema.maximum}.`);
  }

  if (Array.isArray(value))
    return value.map((item, index) => fit(item, schema.items, `${name}[${index}]`, warn));
  return isObject(value) ? fitObject(value, schema, `${name}.`, warn) : value;
}

function fitObject(value: JsonObject, schema: JsonObject, prefix: string, warn: Warn): JsonObject {
  const properties = isObject(schema.properties) ? schema.properties : {};
  const known = Object.keys(properties);
  const isClosed =
    schema.additionalProperties === false || (known.length > 0 && schema.additionalProperties === undefined);

  for (const key of Array.isArray(schema.required) ? schema.required : []) {
    if (typeof key !== 'string' || Object.hasOwn(value, key)) continue;
    const declared = properties[key];
    if (!(isObject(declared) && 'default' in declared)) warn(`The required "${prefix}${key}" is missing.`);
  }

  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => {
      const isKnown = Object.hasOwn(properties, key);
      if (!isKnown && isClosed)
        warn(
          `"${prefix}${key}" is not a declared argument; the game may ignore it.${didYouMean(key, known)}`,
          true,
        );
      return [key, fit(item, isKnown ? properties[key] : schema.additionalProperties, prefix + key, warn)];
    }),
  );
}
