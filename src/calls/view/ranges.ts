/** A set of event numbers, as sorted ranges that neither touch nor overlap. Both ends belong to a range. */
export type Ranges = readonly (readonly [first: number, last: number])[];

/** The numbers above `after`, up to `last`. */
export const span = (after: number, last: number): Ranges => (last > after ? [[after + 1, last]] : []);

export function union(a: Ranges, b: Ranges): Ranges {
  const merged: [number, number][] = [];
  for (const [first, last] of [...a, ...b].sort(([x], [y]) => x - y)) {
    const previous = merged.at(-1);
    if (previous && first <= previous[1] + 1) previous[1] = Math.max(previous[1], last);
    else merged.push([first, last]);
  }
  return merged;
}

/** The numbers from 1 up that are not in `ranges`. */
function complement(ranges: Ranges): Ranges {
  const gaps = ranges.flatMap(([first], index) => span(ranges[index - 1]?.[1] ?? 0, first - 1));
  return [...gaps, ...span(ranges.at(-1)?.[1] ?? 0, Number.POSITIVE_INFINITY)];
}

export const without = (a: Ranges, b: Ranges): Ranges => complement(union(complement(a), b));

export const rangesOf = (numbers: number[]): Ranges =>
  union(
    [],
    numbers.map((number) => [number, number]),
  );

export const sizeOf = (ranges: Ranges): number =>
  ranges.reduce((sum, [first, last]) => sum + last - first + 1, 0);

export function includes(ranges: Ranges, number: number): boolean {
  let [low, high] = [0, ranges.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((ranges[middle]?.[1] ?? 0) < number) low = middle + 1;
    else high = middle;
  }
  return (ranges[low]?.[0] ?? Number.POSITIVE_INFINITY) <= number;
}
