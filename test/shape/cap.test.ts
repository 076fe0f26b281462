import fc from 'fast-check';
import { expect, test } from 'vitest';
import { jsonBytes } from '../../src/base/json.ts';
import { shortenToFit } from '../../src/shape/cap.ts';

/** Whether `short` is `whole` with only the ends of strings, lists and objects left out. */
function isStartOf(short, whole) {
  if (typeof whole === 'string')
    return short === whole || (short.endsWith('…') && whole.startsWith(short.slice(0, -1)));
  if (typeof whole !== 'object' || whole === null) return Object.is(short, whole);
  const keys = Object.keys(whole);
  return Object.keys(short).every((key, index) => key === keys[index] && isStartOf(short[key], whole[key]));
}

test('a shortened value uses most of its room', () => {
  fc.assert(
    fc.property(fc.integer({ min: 200, max: 5000 }), fc.integer({ min: 1, max: 20 }), (maxBytes, width) => {
      for (const value of ['x'.repeat(9999), { list: Array(9999).fill('y'.repeat(width)) }]) {
        const shortened = shortenToFit(
          value,
          maxBytes,
          (candidate) => jsonBytes(candidate.value) <= maxBytes,
        );
        expect(jsonBytes(shortened.value)).toBeGreaterThan(maxBytes - 30);
      }
    }),
    { numRuns: 30 },
  );
});

test('any value can be shortened to fit, says what it cut, and stays well-formed', () => {
  const text = fc.string({ unit: 'grapheme', maxLength: 300, size: 'max' });
  fc.assert(
    fc.property(
      fc.dictionary(fc.string(), fc.oneof(text, fc.array(text), fc.jsonValue())),
      fc.integer({ min: 2, max: 2000 }),
      (value, maxBytes) => {
        const shortened = shortenToFit(
          value,
          maxBytes,
          (candidate) => jsonBytes(candidate.value) <= maxBytes,
        );

        expect(jsonBytes(shortened.value)).toBeLessThanOrEqual(maxBytes);
        expect(JSON.stringify(shortened.value)).not.toMatch(/(?<!\\)\\ud[89ab]/);
        expect(isStartOf(shortened.value, value)).toBe(true);
        if (jsonBytes(value) <= maxBytes) expect(shortened.value).toEqual(value);
        expect(shortened.cuts.length === 0).toBe(JSON.stringify(shortened.value) === JSON.stringify(value));
      },
    ),
  );
});

test('a long list gives way before the fields beside it', () => {
  const value = {
    units: Array.from({ length: 9999 }, (_, id) => ({ id, name: 'a fairly long name' })),
    total: 9999,
  };
  const { value: short, cuts } = shortenToFit(value, 500, (candidate) => jsonBytes(candidate.value) <= 500);
  expect(short).toEqual({ units: value.units.slice(0, cuts[0].kept), total: 9999 });
  expect(cuts).toEqual([{ path: '/units', kept: 12, of: 9999 }]);
});
