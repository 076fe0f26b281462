import { isObject } from '../base/json.ts';

export const LONG_ARRAY = 8;
const SAMPLE = 3;
const WIDE_OBJECT = 50;

/** Keeps scalars and small objects, and turns each long array or very wide object into its count and a sample. */
export function compact(value: unknown, isRoot = true): unknown {
  const inner = (item: unknown): unknown => compact(item, false);

  if (Array.isArray(value)) {
    return value.length > LONG_ARRAY
      ? { count: value.length, sample: value.slice(0, SAMPLE).map(inner) }
      : value.map(inner);
  }
  if (!isObject(value)) return value;

  const entries = Object.entries(value);
  const build = (kept: [string, unknown][]): unknown =>
    Object.fromEntries(kept.map(([key, item]) => [key, inner(item)]));
  return entries.length > WIDE_OBJECT && !isRoot
    ? { count: entries.length, sample: build(entries.slice(0, SAMPLE)) }
    : build(entries);
}
