import fc from 'fast-check';
import { expect, test } from 'vitest';
import { jsonBytes } from '../../src/base/json.ts';
import { shortenToFit } from '../../src/shape/cap.ts';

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
