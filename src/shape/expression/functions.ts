import { isObject, mapLeaves } from '../../base/json.ts';
import type { Budget } from './budget.ts';
import {
  areEqual,
  compareNumbers,
  exactArithmetic,
  isDigits,
  isNumeric,
  type Numeric,
  narrowed,
  typeOf,
} from './values.ts';

export interface Call {
  args: unknown[];
  budget: Budget;
  /** Applies an `&expression` argument. */
  apply(reference: unknown, value: unknown): unknown;
}

const numbersIn = (list: unknown): Numeric[] | undefined =>
  Array.isArray(list) && list.length > 0 && list.every(isNumeric) ? list : undefined;

const total = (numbers: Numeric[]): Numeric =>
  numbers.reduce((sum, one) => exactArithmetic('Plus', sum, one) ?? Number(sum) + Number(one));

function sortedBy({ args: [list, key], apply }: Call, direction = 1): unknown[] | undefined {
  if (!Array.isArray(list) || !isObject(key) || !key.expref) return undefined;
  return numbersIn(list.map((item) => apply(key, item)))
    ?.map((rank, index) => ({ rank, item: list[index] }))
    .sort((a, b) => direction * compareNumbers(a.rank, b.rank))
    .map(({ item }) => item);
}

function trimmed({ args: [text, given] }: Call, left: boolean, right: boolean): string | undefined {
  if (typeof text !== 'string' || typeof (given ?? '') !== 'string') return undefined;
  const characters = new Set((given as string | undefined)?.split(''));
  const goes = (at: number): boolean =>
    given ? characters.has(text.charAt(at)) : /[\s\x85]/.test(text.charAt(at));

  let [from, to] = [0, text.length];
  while (left && from < to && goes(from)) from++;
  while (right && from < to && goes(to - 1)) to--;
  return text.slice(from, to);
}

const ifBig = (value: unknown): bigint | undefined => (typeof value === 'bigint' ? value : undefined);

/**
 * Where the library knows no bigint, sorts numbers as text, compares by identity or takes quadratic time.
 * `undefined` leaves the call to the library, which also words the complaint about a wrong type.
 */
const CORRECTIONS: Record<string, (call: Call) => unknown> = {
  abs: ({ args: [value] }) => (typeof value === 'bigint' && value < 0n ? -value : ifBig(value)),
  ceil: ({ args }) => ifBig(args[0]),
  floor: ({ args }) => ifBig(args[0]),
  type: ({ args }) => typeOf(args[0]),
  to_number: ({ args: [value] }) => (isDigits(value) ? narrowed(BigInt(value)) : ifBig(value)),
  to_array: ({ args: [value] }) => (Array.isArray(value) ? value : [value]),
  not_null: ({ args }) => args.find((value) => value !== null),
  sum: ({ args }) => numbersIn(args[0]) && total(args[0] as Numeric[]),
  avg: ({ args: [list] }) => numbersIn(list) && Number(total(list as Numeric[])) / (list as Numeric[]).length,
  max: ({ args }) => numbersIn(args[0])?.reduce((a, b) => (compareNumbers(a, b) < 0 ? b : a)),
  min: ({ args }) => numbersIn(args[0])?.reduce((a, b) => (compareNumbers(a, b) > 0 ? b : a)),
  sort: ({ args }) => numbersIn(args[0])?.toSorted(compareNumbers),
  sort_by: (call) => sortedBy(call),
  min_by: (call) => sortedBy(call)?.[0],
  max_by: (call) => sortedBy(call, -1)?.[0],
  contains: ({ args: [list, wanted], budget }) =>
    Array.isArray(list) ? list.some((item) => areEqual(item, wanted, () => budget.step())) : undefined,
  trim: (call) => trimmed(call, true, true),
  trim_left: (call) => trimmed(call, true, false),
  trim_right: (call) => trimmed(call, false, true),
};

const lengthOf = (value: unknown): number =>
  typeof value === 'string' || Array.isArray(value) ? value.length : 0;

/** The functions that can build far more than they are given. */
function reserve(name: string, { args, budget }: Call): void {
  const [first, second, third, fourth] = args;
  if (name === 'to_string' || name === 'sort') budget.writeOut(first);
  else if (name === 'pad_left' || name === 'pad_right') budget.build(Number(second) || 0);
  else if (name === 'zip') budget.build(8 * args.length * Math.min(...args.map(lengthOf)));
  else if (name === 'join') {
    budget.writeOut(second);
    budget.build(lengthOf(first) * lengthOf(second));
  } else if (name === 'replace' && typeof first === 'string' && typeof second === 'string') {
    // With a count, the library copies the whole text that many times.
    const count = Number(fourth) || 0;
    budget.build(count * (8 + first.length) + (count || first.split(second).length) * lengthOf(third));
  }
  budget.step(args.reduce<number>((sum, arg) => sum + (isObject(arg) ? 64 : lengthOf(arg)), 0));
}

const asText = (value: unknown): unknown => (typeof value === 'bigint' ? String(value) : value);

export function callFunction(name: string, call: Call, library: (args: unknown[]) => unknown): unknown {
  reserve(name, call);
  const corrected = Object.hasOwn(CORRECTIONS, name) ? CORRECTIONS[name]?.(call) : undefined;
  if (corrected !== undefined) return corrected;

  // Where text is wanted, a long integer is its digits.
  const writesOut = name === 'to_string' || name === 'join';
  return library(call.args.map((arg) => (writesOut ? mapLeaves(arg, asText) : asText(arg))));
}
