import fc from 'fast-check';
import { expect, test } from 'vitest';
import { includes, rangesOf, sizeOf, union, without } from '../../../src/calls/view/ranges.ts';

test('ranges behave as sets of numbers', () => {
  const numbers = fc.uniqueArray(fc.integer({ min: 1, max: 20 }));
  const all = Array.from({ length: 22 }, (_, number) => number);
  fc.assert(
    fc.property(numbers, numbers, (a, b) => {
      const [either, only] = [union(rangesOf(a), rangesOf(b)), without(rangesOf(a), rangesOf(b))];
      expect(all.filter((n) => includes(either, n))).toEqual(
        all.filter((n) => a.includes(n) || b.includes(n)),
      );
      expect(all.filter((n) => includes(only, n))).toEqual(
        all.filter((n) => a.includes(n) && !b.includes(n)),
      );
      expect(sizeOf(either)).toBe(new Set([...a, ...b]).size);
    }),
  );
});
