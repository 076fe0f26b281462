import { isObject, toJson } from '../base/json.ts';
import { LONG_ARRAY } from './compact.ts';

/** Equals nothing that a game sends, so the next delta gives the field whatever it then holds. */
export const UNKNOWN = '\u0000?';

const own = (object: Record<string, unknown>, key: string): unknown =>
  Object.hasOwn(object, key) ? object[key] : undefined;

/** After a compact read of `now`: the caller may believe either value of a field that it showed as changed. */
export function markChangedUnknown(before: unknown, now: unknown): unknown {
  if (isObject(before) && isObject(now)) {
    const keys = new Set([...Object.keys(before), ...Object.keys(now)]);
    return Object.fromEntries(
      [...keys].map((key) => [key, markChangedUnknown(own(before, key), own(now, key))]),
    );
  }
  // A long list was not shown, so the caller still believes the old one.
  if (Array.isArray(before) && Array.isArray(now) && now.length > LONG_ARRAY) return before;
  return toJson(before) === toJson(now) ? before : UNKNOWN;
}
