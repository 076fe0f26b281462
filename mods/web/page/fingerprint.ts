// What the page shows, and the plain values in the variables at the top of its scripts.

import type { Print } from '../../../src/replay/journal.ts';
import { textsOnCanvases } from './look/canvas.ts';
import { placesOfActors } from './look/libraries.ts';
import { topLevelValues } from './scope.ts';
import { type Foreign, liveRealms } from './state.ts';

const [MOST_VALUES, MOST_KEYS, MOST_ITEMS, DEEPEST] = [1000, 60, 16, 3];

type Values = Map<string, Record<string, unknown>>;

let last: Values = new Map();

/** A text may be a password, so only this much of it is kept. */
function digest(text: string): string {
  let sum = text.length;
  for (let index = 0; index < Math.min(text.length, 20_000); index++)
    sum = (sum * 251 + text.charCodeAt(index)) % 65_521;
  return `#${sum}`;
}

function plainOf(value: unknown): unknown {
  // An object's address differs in each run.
  if (typeof value === 'string') return value.startsWith('blob:') ? undefined : digest(value);
  if (typeof value === 'number') return Number.isFinite(value) ? value : String(value);
  return typeof value === 'boolean' ? value : undefined;
}

/** A library's larger objects hold its caches and counters, which depend on what was drawn and looked at. */
const isWalked = (value: Foreign): boolean =>
  Array.isArray(value) ||
  (Object.prototype.toString.call(value) === '[object Object]' &&
    !['_events', 'isObject3D', 'isWebGLRenderer', 'isBooted', 'stage', 'HEAP8'].some((key) => key in value) &&
    Object.keys(value).length <= MOST_KEYS);

function variables(): Values {
  const found: Values = new Map();
  const seen = new Set<unknown>();
  const queue = [{ name: '', value: topLevelValues() as Foreign, depth: 0 }];
  let count = 0;

  for (const { name, value, depth } of queue) {
    const isList = Array.isArray(value);
    const fields: Record<string, unknown> = isList ? { length: value.length } : {};
    for (const key of isList ? Object.keys(value.slice(0, MOST_ITEMS)) : Object.keys(value)) {
      // Reading a getter would run the game's code.
      const item = Object.getOwnPropertyDescriptor(value, key)?.value;
      const kept = key.startsWith('_') ? undefined : plainOf(item);
      if (kept !== undefined) fields[key] = kept;
      else if (depth < DEEPEST && !key.startsWith('_') && !seen.has(item) && isWalked(item) && seen.add(item))
        queue.push({ name: name ? `${name}.${key}` : key, value: item, depth: depth + 1 });
      count++;
    }
    found.set(name, fields);
    if (count > MOST_VALUES) break;
  }
  return found;
}

/** What differs from the last time. What has gone is null. */
export function changes(): Print {
  const now = variables();
  const texts = [...liveRealms().map(({ document }) => document.body?.innerText), ...textsOnCanvases()];
  now.set('the screen', { texts: digest(texts.join()), actors: digest(placesOfActors().join()) });

  const print: Print = {};
  for (const owner of last.keys()) if (!now.has(owner)) print[owner] = null;
  for (const [owner, fields] of now) {
    const before = last.get(owner) ?? {};
    const changed = Object.keys({ ...before, ...fields }).filter((key) => before[key] !== fields[key]);
    if (changed.length > 0)
      print[owner] = Object.fromEntries(changed.map((key) => [key, fields[key] ?? null]));
  }
  last = now;
  return print;
}
