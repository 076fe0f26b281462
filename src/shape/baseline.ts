import { isObject, toJson } from '../base/json.ts';
import { LONG_ARRAY } from './compact.ts';

// A baseline stands for what a caller knows. These keep it true when the caller was shown only a part.

/** Equals nothing that a game sends, so the next delta gives the field whatever it then holds. */
const IN_DOUBT = '\u0000?';

const own = (object: Record<string, unknown>, key: string): unknown =>
  Object.hasOwn(object, key) ? object[key] : undefined;

/** After a compact read of `now`: the caller may believe either value of a field that it showed as changed. */
export function doubtChanged(before: unknown, now: unknown): unknown {
  if (isObject(before) && isObject(now)) {
    const keys = new Set([...Object.keys(before), ...Object.keys(now)]);
    return Object.fromEntries([...keys].map((key) => [key, doubtChanged(own(before, key), own(now, key))]));
  }
  // A long list was not shown, so the caller still believes the old one.
  if (Array.isArray(before) && Array.isArray(now) && now.length > LONG_ARRAY) return before;
  return toJson(before) === toJson(now) ? before : IN_DOUBT;
}

/** After a delta that left out the fields `ignored`: those that changed have not been shown. */
export function keepIgnored(before: unknown, now: unknown, ignored: readonly string[]): unknown {
  if (Array.isArray(now)) {
    const old = Array.isArray(before) ? before : [];
    const byId = new Map(old.filter(isObject).map((item) => [item.id, item]));
    return now.map((item, index) =>
      keepIgnored(isObject(item) && item.id !== undefined ? byId.get(item.id) : old[index], item, ignored),
    );
  }
  if (!isObject(now)) return now;

  const old = isObject(before) ? before : {};
  const gone = ignored.filter((key) => Object.hasOwn(old, key) && !Object.hasOwn(now, key));
  return Object.fromEntries([
    ...Object.entries(now).map(([key, item]) => [
      key,
      ignored.includes(key) ? own(old, key) : keepIgnored(own(old, key), item, ignored),
    ]),
    ...gone.map((key) => [key, old[key]]),
  ]);
}
