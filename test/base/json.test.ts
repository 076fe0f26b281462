import fc from 'fast-check';
import { expect, test } from 'vitest';
import { matchesGlob } from '../../src/base/glob.ts';
import { parseExactJson, parseGameJson, toExactJson, toJson } from '../../src/base/json.ts';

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
          n: [isSafe ? Number(integer) : integer],
          r: JSON.parse(String(real)),
        });
        expect(parseExactJson(toExactJson(parseExactJson(json)))).toMatchObject({
          t: text,
          n: [isSafe ? Number(integer) : integer],
        });
        expect(JSON.parse(toJson(parseExactJson(json))).n).toEqual([
          isSafe ? Number(integer) : String(integer),
        ]);
      },
    ),
  );
});

test('bigints need no patch to their prototype', () => {
  expect('toJSON' in BigInt.prototype).toBe(false);
});

test('what engines write in place of JSON is read, and text that looks like it is left alone', () => {
  expect(parseGameJson('{"a":[nan,-nan,inf,-inf],"b":"inf \x1b\n\\"nan"}')).toEqual({
    a: ['NaN', 'NaN', 'Infinity', '-Infinity'],
    b: 'inf \x1b\n"nan',
  });
  expect(() => parseGameJson('{"x":1,5,"y":}')).toThrow();
});

test('half a character becomes a replacement mark, and a whole one or its spelling stays', () => {
  expect(JSON.parse(toJson(['\ud83d', 'a\ude00', '😀', '\\ud83d']))).toEqual([
    '\uFFFD',
    'a\uFFFD',
    '😀',
    '\\ud83d',
  ]);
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
