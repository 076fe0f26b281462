import * as z from 'zod';
import { isObject, type JsonObject } from '../base/json.ts';
import { type Action, mapValues, plainValue, Reference } from './move.ts';

/** Without these, an input is only refused. */
const ESSENTIAL = ['key', 'text', 'x', 'y'];

function* simpler(value: unknown): Generator<unknown> {
  if (value instanceof Reference) {
    const first = value.path.replace(/\[\d+\]/g, '[0]');
    if (first !== value.path) yield new Reference(value.from, first, value.value);
  } else if (Array.isArray(value)) {
    for (const index of value.keys()) yield value.toSpliced(index, 1);
    for (const [index, item] of value.entries())
      for (const other of simpler(item)) yield value.with(index, other);
  } else if (isObject(value)) {
    for (const key of Object.keys(value))
      yield Object.fromEntries(Object.entries(value).filter(([name]) => name !== key));
    for (const [key, item] of Object.entries(value))
      for (const other of simpler(item)) yield { ...value, [key]: other };
  } else if (typeof value === 'number') {
    yield* [0, 1, -1].filter((small) => Math.abs(small) < Math.abs(value) && small * value >= 0);
    if (Math.abs(value) > 1000) yield Math.sign(value) * 100;
  } else if (typeof value === 'string' && (value.length > 40 || /[^\w .:/+-]/.test(value))) {
    yield 'a';
  } else if (value === true) {
    yield false;
  }
}

/** A schema that cannot be read vouches for nothing. */
function fits(schema: JsonObject, args: JsonObject): boolean {
  const plain = mapValues(args, (leaf) => {
    const value = plainValue(leaf);
    return typeof value === 'bigint' ? Number(value) : value;
  });
  try {
    return z.fromJSONSchema({ type: 'object', ...schema }).safeParse(plain).success;
  } catch {
    return false;
  }
}

/**
 * Simpler arguments to try for a move. They stay within the tool's schema: without a required one, a mod may
 * fail in the same way for quite another reason.
 */
export function simplerArguments({ role, args, schema }: Action): JsonObject[] {
  if (!schema) return [];
  const kept = role ? ESSENTIAL : [];
  return ([...simpler(args)] as JsonObject[]).filter(
    (other) => kept.every((key) => other[key] === args[key]) && fits(schema, other),
  );
}
