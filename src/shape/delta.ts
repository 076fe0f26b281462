import { isObject, type JsonObject, jsonPointer } from '../base/json.ts';
import { UNKNOWN } from './baseline.ts';

export type Delta = { changed: unknown; removed?: string[] } | { full: unknown };

const SAME = Symbol('same');

/** Thrown where a partial could be read in two ways. */
const AMBIGUOUS = Symbol('ambiguous');

export function computeDelta(before: unknown, after: unknown, ignore: readonly string[] = []): Delta {
  const strip = (value: unknown): unknown => (ignore.length > 0 ? without(value, new Set(ignore)) : value);
  const removed: string[] = [];

  try {
    const changed = diff(strip(before), strip(after), [], removed);
    // At the root, `{}` has to mean "nothing changed".
    if (isObject(after) && !isObject(before)) return { full: after };
    return { changed: changed === SAME ? {} : changed, ...(removed.length > 0 && { removed }) };
  } catch (error) {
    if (error === AMBIGUOUS) return { full: after };
    throw error;
  }
}

/** What a caller knows who had `before`, and was shown only a part of the delta that leads to `after`. */
export function afterPartOfDelta(before: unknown, after: unknown, shown: unknown): unknown {
  const { changed, removed } = isObject(shown) ? shown : ({} as JsonObject);
  const gone = new Set(Array.isArray(removed) ? removed : []);

  function known(old: unknown, now: unknown, told: unknown, path: string[]): unknown {
    if (equal(told, now)) return now;
    const [was, is] = [membersOf(old), membersOf(now)];
    if (!was || !is || Array.isArray(old) !== Array.isArray(now) || Array.isArray(told))
      return told === undefined ? old : UNKNOWN;

    const parts = new Map(Object.entries(isObject(told) ? told : {}));
    const members = [...new Set([...was.keys(), ...is.keys()])].flatMap((key): [string, unknown][] => {
      if (!is.has(key)) return gone.has(jsonPointer([...path, key])) ? [] : [[key, was.get(key)]];
      if (!was.has(key)) return equal(parts.get(key), is.get(key)) ? [[key, is.get(key)]] : [];
      return [[key, known(was.get(key), is.get(key), parts.get(key), [...path, key])]];
    });
    return Array.isArray(now) ? members.map(([, member]) => member) : Object.fromEntries(members);
  }
  return known(before, after, changed, []);
}

function membersOf(value: unknown): Map<string, unknown> | undefined {
  if (Array.isArray(value)) return keyedById(value);
  return isObject(value) ? new Map(Object.entries(value)) : undefined;
}

function without(value: unknown, names: Set<string>): unknown {
  if (Array.isArray(value)) return value.map((item) => without(item, names));
  if (!isObject(value)) return value;
  return Object.fromEntries(
    Object.entries(value).flatMap(([key, item]) => (names.has(key) ? [] : [[key, without(item, names)]])),
  );
}

function diff(before: unknown, after: unknown, path: string[], removed: string[]): unknown {
  if (before === after) return SAME;
  if (isObject(before) && isObject(after))
    return diffMembers(new Map(Object.entries(before)), new Map(Object.entries(after)), path, removed);
  if (Array.isArray(before) && isObject(after)) throw AMBIGUOUS;
  if (!Array.isArray(before) || !Array.isArray(after)) return after;

  const [old, current] = [keyedById(before), keyedById(after)];
  if (old && current && old.size > 0 && keepsOrder(old, current))
    return diffMembers(old, current, path, removed);
  return equal(before, after) ? SAME : after;
}

function diffMembers(
  before: Map<string, unknown>,
  after: Map<string, unknown>,
  path: string[],
  removed: string[],
): unknown {
  const changes: [string, unknown][] = [];

  for (const key of before.keys()) if (!after.has(key)) removed.push(jsonPointer([...path, key]));
  for (const [key, value] of after) {
    const old = before.get(key);
    if (old === value) continue;
    const change = before.has(key) ? diff(old, value, [...path, key], removed) : value;
    if (change !== SAME) changes.push([key, change]);
  }
  return changes.length > 0 ? Object.fromEntries(changes) : SAME;
}

function keyedById(items: unknown[]): Map<string, unknown> | undefined {
  const members = new Map<string, unknown>();
  for (const item of items) {
    const id = isObject(item) ? item.id : undefined;
    if ((typeof id !== 'string' && typeof id !== 'number') || members.has(String(id))) return undefined;
    members.set(String(id), item);
  }
  return members;
}

/** Whether keeping the survivors in place and appending the newcomers gives the new order. */
function keepsOrder(before: Map<string, unknown>, after: Map<string, unknown>): boolean {
  const ids = [...after.keys()];
  // JavaScript puts integer keys first and sorts them, so that is the order in which newcomers will be read.
  const newcomers = Object.keys(Object.fromEntries(ids.filter((id) => !before.has(id)).map((id) => [id, 0])));
  return [...[...before.keys()].filter((id) => after.has(id)), ...newcomers].every(
    (id, index) => id === ids[index],
  );
}

function equal(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (
    typeof a !== 'object' ||
    typeof b !== 'object' ||
    a === null ||
    b === null ||
    Array.isArray(a) !== Array.isArray(b)
  )
    return false;

  const keys = Object.keys(a);
  return (
    keys.length === Object.keys(b).length &&
    keys.every((key) => Object.hasOwn(b, key) && equal((a as JsonObject)[key], (b as JsonObject)[key]))
  );
}
