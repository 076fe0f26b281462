// Which values of a variable count as one.

import { COUNT, meaningOf } from './names.ts';

/** Small numbers are told apart, and large ones by their size, of which each doubling has so many. */
export function sized(value: unknown, exactUpTo: number, sizes: number): string {
  if (typeof value !== 'number') return String(value);
  const size = Math.abs(value);
  if (size <= exactUpTo) return String(Math.round(value));
  return `${value < 0 ? '-' : ''}${Math.ceil(2 ** (Math.floor(sizes * Math.log2(size)) / sizes))}+`;
}

export const roughly = (value: unknown): string => sized(value, 8, 2);

/** One door that has gone from among a hundred walls must show. */
export const bucketOf = (name: string, value: unknown): string =>
  meaningOf(name) === 'money' && Number(value) < 0
    ? 'debt'
    : name.startsWith(COUNT)
      ? String(value ?? 0)
      : sized(value ?? null, 32, 8);
