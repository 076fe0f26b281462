import { isObject, jsonPointer } from '../base/json.ts';
import { areEqual } from './expression/values.ts';

export interface Mismatch {
  path: string;
  expected: unknown;
  /** Missing if the field is. */
  actual?: unknown;
}

/**
 * The first place where `actual` does not hold all that `expected` names. Arrays must have the same length.
 * `{}` stands for an empty object, since as a partial match it would check nothing.
 */
export function findMismatch(
  expected: unknown,
  actual: unknown,
  path: PropertyKey[] = [],
): Mismatch | undefined {
  const bothObjects = isObject(expected) && isObject(actual) && Object.keys(expected).length > 0;
  const bothArrays = Array.isArray(expected) && Array.isArray(actual) && expected.length === actual.length;

  if (!bothObjects && !bothArrays) {
    return areEqual(expected, actual) ? undefined : { path: jsonPointer(path), expected, actual };
  }

  for (const [key, part] of Object.entries(expected as object)) {
    const found = Object.hasOwn(actual as object, key) ? (actual as Record<string, unknown>)[key] : undefined;
    const mismatch = findMismatch(part, found, [...path, key]);
    if (mismatch) return mismatch;
  }
  return undefined;
}
