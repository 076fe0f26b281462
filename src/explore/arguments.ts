import { generateSync, type JsonSchema } from 'json-schema-faker';
import { isObject, type JsonObject, toJson } from '../base/json.ts';
import { type Random, SEEDS } from './random.ts';
import type { SeenValues } from './seen-values.ts';

const DEEPEST = 4;
/** None of them is a path that leads out of a folder. */
const TEXTS = ['', 'a', 'b', 'test', ' ', '0', '-1', 'é😀', '%s{0}', '"\'', 'x'.repeat(300)];
const SMALL = [0, 1, 1, 2, 3, 5, 10];
const EDGES = [-1, 100, 255, 256, 1000, 65_536, -(2 ** 31), 2 ** 31 - 1];
const NEGATIVES = [-1, -1, -5, -100, -1000];
/** Two arguments of one kind sometimes get one value, as few games expect a unit to attack itself. */
const ALIAS_SHARE = 0.2;

interface Source {
  random: Random;
  seen: SeenValues;
}

const numberIn = (value: unknown): number | undefined => (typeof value === 'number' ? value : undefined);

/** A tool that takes as long as it was asked to has not hung, so a duration is kept short. */
function longestFor(name: string): number {
  const words = name.replace(/(?<=[a-z])(?=[A-Z])|[_-]/g, ' ');
  if (/\b(ms|milli\w*|frames|ticks)\b/i.test(words)) return 100;
  return /\b(secs|seconds|minutes|duration|delay|timeout)\b/i.test(words) ? 1 : Number.POSITIVE_INFINITY;
}

function boundsOf(schema: JsonObject, name: string): [number, number] {
  const step = schema.type === 'integer' ? 1 : 0.001;
  const min =
    numberIn(schema.minimum) ?? (numberIn(schema.exclusiveMinimum) ?? Number.NEGATIVE_INFINITY) + step;
  const max =
    numberIn(schema.maximum) ?? (numberIn(schema.exclusiveMaximum) ?? Number.POSITIVE_INFINITY) - step;
  return [min, Math.max(min, Math.min(max, longestFor(name)))];
}

function drawNumber(schema: JsonObject, [min, max]: [number, number], random: Random): number {
  const nearBounds = [min, max, min + 1, max - 1].filter(Number.isFinite);
  const fractions = schema.type === 'integer' ? [] : [0.5, -0.5];
  const inRange = Number.isFinite(max - min)
    ? [Math.ceil(min) + random.below(Math.floor(max - min) + 1)]
    : [random.below(20)];
  const choices = random
    .pick([
      SMALL,
      inRange,
      inRange,
      min === Number.NEGATIVE_INFINITY ? NEGATIVES : SMALL,
      nearBounds.length > 0 ? nearBounds : SMALL,
      [...nearBounds, ...EDGES, ...fractions, 0],
    ])
    .filter((value) => value >= min && value <= max);
  return choices.length > 0 ? random.pick(choices) : Math.min(max, Math.max(min, 0));
}

function drawText(schema: JsonObject, random: Random): unknown {
  if (schema.pattern || schema.format) return fake(schema, random);
  const [min, max] = [numberIn(schema.minLength) ?? 0, numberIn(schema.maxLength) ?? 1000];
  return [...random.pick(TEXTS).padEnd(min, 'a')].slice(0, max).join('');
}

/** For what only a full reading of the schema can make. A schema that it cannot read gives nothing. */
function fake(schema: JsonObject, random: Random): unknown {
  try {
    return generateSync(schema as JsonSchema, { seed: random.below(SEEDS) });
  } catch {
    return undefined;
  }
}

function draw(given: unknown, name: string, source: Source, depth: number): unknown {
  const { random, seen } = source;
  const declared = isObject(given) ? given : {};
  const branches = declared.anyOf ?? declared.oneOf;
  if (Array.isArray(branches) && branches.length > 0) return draw(random.pick(branches), name, source, depth);
  if ('const' in declared) return declared.const;
  if (Array.isArray(declared.enum) && declared.enum.length > 0) return random.pick(declared.enum);
  if (Array.isArray(declared.examples) && declared.examples.length > 0 && random.chance(0.6))
    return random.pick(declared.examples);
  if (declared.allOf) return fake(declared, random);

  const type = random.pick(
    [declared.type ?? (declared.properties ? 'object' : ['string', 'integer'])].flat(),
  );
  const schema = { ...declared, type };
  if (type === 'null') return null;
  if (type === 'boolean') return random.chance(0.5);
  if (type === 'object') return depth < DEEPEST ? drawArguments(schema, source, depth + 1) : {};
  if (type === 'array') {
    const wanted = depth < DEEPEST ? random.pick([0, 1, 1, 2, 3]) : 0;
    const length = Math.min(numberIn(declared.maxItems) ?? 3, wanted);
    return Array.from({ length: Math.max(length, Math.min(100, numberIn(declared.minItems) ?? 0)) }, () =>
      draw(declared.items, name, source, depth + 1),
    );
  }

  const bounds = boundsOf(schema, name);
  const fits = (value: unknown): boolean => {
    if (type === 'string')
      return typeof value === 'string' && value.length <= (numberIn(declared.maxLength) ?? value.length);
    const isWhole = typeof value === 'bigint' || Number.isInteger(value);
    return (
      (isWhole || (type === 'number' && typeof value === 'number')) &&
      Number(value) >= bounds[0] &&
      Number(value) <= bounds[1]
    );
  };
  const reuses = random.chance(type === 'string' || /id$/i.test(name) ? 0.75 : 0.35);
  const known = reuses ? seen.draw(name, fits, random.chance(0.3), random) : undefined;
  return known ?? (type === 'string' ? drawText(schema, random) : drawNumber(schema, bounds, random));
}

/** Arguments within a tool's schema: its choices, its bounds and their edges, and values that the game has shown. */
export function drawArguments(schema: JsonObject, source: Source, depth = 0): JsonObject {
  const { random } = source;
  const required = Array.isArray(schema.required) ? schema.required : [];
  const drawn: { name: string; kind: string; value: unknown }[] = [];

  for (const [name, property] of Object.entries(isObject(schema.properties) ? schema.properties : {})) {
    if (!required.includes(name) && !random.chance(0.6)) continue;
    const rules = isObject(property) ? { ...property, title: undefined, description: undefined } : {};
    const kind = `${toJson(rules)} ${longestFor(name)}`;
    const alike = drawn.find((other) => other.kind === kind);
    const value = alike && random.chance(ALIAS_SHARE) ? alike.value : draw(property, name, source, depth);
    if (value !== undefined) drawn.push({ name, kind, value });
  }
  return Object.fromEntries(drawn.map(({ name, value }) => [name, value]));
}
