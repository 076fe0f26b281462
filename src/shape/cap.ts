import { cutText } from '../base/cut-text.ts';
import { isObject, jsonPointer, toJson } from '../base/json.ts';

export interface Cut {
  path: string;
  kept: number;
  of: number;
}

export interface Shortened {
  value: unknown;
  /** The largest cuts. */
  cuts: Cut[];
}

const REPORTED_CUTS = 3;
/** At scale s a string keeps s characters, an object s/2 keys and an array s/64 items: lists give way first. */
const CHARACTERS_PER_KEY = 2;
const CHARACTERS_PER_ITEM = 64;

const OVER_BUDGET = Symbol('over budget');

/**
 * The fullest shortening of `value` that `fits`, or the emptiest if none does.
 * Each try gives up once it has passed `maxBytes`, so the cost hardly depends on the value's size.
 */
export function shortenToFit(
  value: unknown,
  maxBytes: number,
  fits: (candidate: Shortened) => boolean,
): Shortened {
  const keys = new Map<object, string[]>();
  let best = shorten(value, 0, Number.POSITIVE_INFINITY, keys);
  let [low, high] = [1, maxBytes * CHARACTERS_PER_ITEM];

  while (low <= high) {
    const scale = Math.floor((low + high) / 2);
    try {
      const candidate = shorten(value, scale, maxBytes, keys);
      if (!fits(candidate)) throw OVER_BUDGET;
      best = candidate;
      low = scale + 1;
    } catch (error) {
      if (error !== OVER_BUDGET) throw error;
      high = scale - 1;
    }
  }
  return best;
}

function shorten(root: unknown, scale: number, budget: number, keysOf: Map<object, string[]>): Shortened {
  const cuts: Cut[] = [];
  const path: PropertyKey[] = [];
  let left = budget;

  const spend = (bytes: number): void => {
    left -= bytes;
    if (left < 0) throw OVER_BUDGET;
  };
  const keep = (limit: number, size: number): number => {
    if (size > limit) cuts.push({ path: jsonPointer(path).slice(0, 80), kept: limit, of: size });
    return Math.min(limit, size);
  };
  const child = (key: string | number, value: unknown): unknown => {
    spend(typeof key === 'string' ? key.length + 3 : 1);
    path.push(key);
    const result = visit(value);
    path.pop();
    return result;
  };

  function visit(value: unknown): unknown {
    if (typeof value === 'string') {
      const length = keep(scale, value.length);
      spend(length);
      return length < value.length ? `${cutText(value, length)}…` : value;
    }
    if (Array.isArray(value)) {
      const length = keep(Math.ceil(scale / CHARACTERS_PER_ITEM), value.length);
      if (length > left) throw OVER_BUDGET;
      return value.slice(0, length).map((item, index) => child(index, item));
    }
    if (!isObject(value)) return value;

    const keys = keysOf.get(value) ?? Object.keys(value);
    keysOf.set(value, keys);
    const length = keep(Math.ceil(scale / CHARACTERS_PER_KEY), keys.length);
    if (length > left) throw OVER_BUDGET;
    return Object.fromEntries(keys.slice(0, length).map((key) => [key, child(key, value[key])]));
  }

  const value = visit(root);
  return { value, cuts: cuts.sort((a, b) => b.of - b.kept - (a.of - a.kept)).slice(0, REPORTED_CUTS) };
}

const PREVIEW_BYTES = 1500;

/** `value` if it is small, or else a start of its JSON that says how much follows. */
export function preview(value: unknown, maxBytes: number = PREVIEW_BYTES): unknown {
  const json = toJson(value) ?? '';
  return json.length <= maxBytes
    ? value
    : `${cutText(json, maxBytes)}… (${json.length - maxBytes} more characters)`;
}
