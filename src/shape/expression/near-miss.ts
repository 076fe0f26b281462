import { distance } from 'fastest-levenshtein';
import { isObject, type JsonObject } from '../../base/json.ts';
import type { Budget } from './budget.ts';

const MIN_LETTERS = 3;

const fold = (name: string): string => name.toLowerCase().replace(/[_-]/g, '');
const withoutDigits = (name: string): string => name.replace(/\d/g, '');

function areSwapped(a: string, b: string): boolean {
  const at = [...a].findIndex((letter, index) => letter !== b[index]);
  return at !== -1 && a.slice(0, at) + a.charAt(at + 1) + a.charAt(at) + a.slice(at + 2) === b;
}

/** One slip apart: a letter added, dropped, changed or swapped, or another style of capitals. */
export function isNearMiss(typed: string, real: string): boolean {
  if (Math.abs(typed.length - real.length) > 4 || (typed.match(/\p{L}/gu)?.length ?? 0) < MIN_LETTERS)
    return false;
  // A game may well have both item and items, or slot1 and slot2.
  if (`${typed}s` === real || `${real}s` === typed || withoutDigits(typed) === withoutDigits(real))
    return false;
  return fold(typed) === fold(real) || distance(typed, real) === 1 || areSwapped(typed, real);
}

/** The objects that stand where `member` does in the other members of its list, and `member` itself. */
export function peersOf(member: JsonObject, root: unknown, budget: Budget): JsonObject[] {
  const search = (values: unknown[]): JsonObject[] | undefined => {
    const objects = (values.flat(Number.POSITIVE_INFINITY) as unknown[]).filter(isObject);
    if (objects.includes(member)) return objects;

    const byKey = new Map<string, unknown[]>();
    for (const object of objects) {
      budget.step();
      for (const [key, part] of Object.entries(object)) {
        if (typeof part !== 'object' || part === null) continue;
        if (!byKey.get(key)?.push(part)) byKey.set(key, [part]);
      }
    }
    for (const parts of byKey.values()) {
      const found = search(parts);
      if (found) return found;
    }
    return undefined;
  };
  return search([root]) ?? [member];
}
