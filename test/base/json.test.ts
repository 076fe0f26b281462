import fc from 'fast-check';
import { expect, test } from 'vitest';
import { matchesGlob } from '../../src/base/glob.ts';
import { parseExactJson, parseGameJson } from '../../src/base/json.ts';

test('integers keep their digits, and text that looks like one is left alone', () => {
  fc.assert(
    fc.property(
      fc.bigInt({ min: -(2n ** 70n), max: 2n ** 70n }),
      fc.string({ unit: fc.constantFrom('"', '\\', ':', '9007199254740993', ' NaN') }),
      fc.double({ noNaN: true, min: -1e15, max: 1e15 }),
      (integer, text, real) => {
        const json = `{"t":${JSON.stringify(text)},"n":[${integer}],"r":${real}}`;
        const isSafe = Number.isSafeInteger(Number(integer));

        expect(parseGameJson(json)).toEqual({
          t: text,
          n: [isSafe ? Number(integer) : String(integer)],
          r: JSON.parse(String(real)),
        });
        expect(parseExactJson(json)).toMatchObject({ t: text, n: [isSafe ? Number(integer) : integer] });
      },
    ),
  );
});

test('a glob agrees with the equivalent regular expression', () => {
  const word = (...units) =>
    fc.string({ unit: fc.constantFrom('a', 'B', 'b', '/', '.', ...units), maxLength: 6 });
  fc.assert(
    fc.property(word('*', '*'), word(), (glob, name) => {
      const pattern = new RegExp(`^${glob.replace(/[./]/g, '[./]').replaceAll('*', '.*')}$`, 'i');
      expect(matchesGlob(glob, name)).toBe(pattern.test(name));
    }),
    { numRuns: 3000 },
  );
});
