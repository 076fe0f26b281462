import { isObject } from '../../base/json.ts';

// An integer beyond 2^53 is a bigint. It counts as a number, and agents, who are shown it as a string, may send it back as one.

export type Numeric = number | bigint;

export const isNumeric = (value: unknown): value is Numeric =>
  typeof value === 'number' || typeof value === 'bigint';

export const isDigits = (value: unknown): value is string =>
  typeof value === 'string' && /^-?[1-9]\d{0,99}$/.test(value);

export const narrowed = (value: bigint): Numeric =>
  Number.isSafeInteger(Number(value)) ? Number(value) : value;

/** The two as numbers, if they can be compared as numbers. */
export function asNumbers(a: unknown, b: unknown): [Numeric, Numeric] | undefined {
  if (isNumeric(a) && isNumeric(b)) return [a, b];
  if (typeof a === 'bigint' && isDigits(b)) return [a, BigInt(b)];
  return typeof b === 'bigint' && isDigits(a) ? [BigInt(a), b] : undefined;
}

export const compareNumbers = (a: Numeric, b: Numeric): number => (a < b ? -1 : Number(a > b));

export function typeOf(value: unknown): string {
  if (value === null || value === undefined) return 'null';
  return isNumeric(value) ? 'number' : Array.isArray(value) ? 'array' : typeof value;
}

/** `onPart` is told of each pair of parts, so that it can end a comparison that takes too long. */
export function areEqual(a: unknown, b: unknown, onPart?: () => void): boolean {
  onPart?.();
  if (a === b) return true;
  if (Array.isArray(a) && Array.isArray(b))
    return a.length === b.length && a.every((item, index) => areEqual(item, b[index], onPart));

  if (isObject(a) && isObject(b)) {
    const [keys, others] = [a, b].map((object) =>
      Object.keys(object).filter((key) => object[key] !== undefined),
    );
    return keys?.length === others?.length && !keys?.some((key) => !areEqual(a[key], b[key], onPart));
  }
  const numbers = asNumbers(a, b);
  return numbers !== undefined && compareNumbers(...numbers) === 0;
}

/** JMESPath's own rule, in which 0 is true. */
export function isTruthy(value: unknown): boolean {
  if (Array.isArray(value)) return value.length > 0;
  if (isObject(value)) return Object.keys(value).length > 0;
  return value !== null && value !== undefined && value !== false && value !== '';
}

/** Exact where both are integers and one is beyond 2^53. Otherwise `undefined`, and doubles will do. */
export function exactArithmetic(operator: string, a: unknown, b: unknown): Numeric | undefined {
  const numbers = typeof a === 'bigint' || typeof b === 'bigint' ? asNumbers(a, b) : undefined;
  if (!numbers?.every((one) => Number.isInteger(Number(one)))) return undefined;

  const [x, y] = numbers.map(BigInt) as [bigint, bigint];
  if (operator === 'Plus') return narrowed(x + y);
  if (operator === 'Minus') return narrowed(x - y);
  if (operator === 'Star' || operator === 'Multiply') return narrowed(x * y);
  if (operator === 'Modulo') return narrowed(x % y);
  if (x % y === 0n) return narrowed(x / y);
  return operator === 'Div' ? narrowed(x / y - (x < 0n !== y < 0n ? 1n : 0n)) : undefined;
}
