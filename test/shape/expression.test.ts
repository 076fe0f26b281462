import { expect, test } from 'vitest';
import { compileCondition, compileSelection } from '../../src/shape/expression.ts';

test.each([
  ['done == true', '`true`'],
  ['null != a', '`null`'],
  ['a == (False)', '`false`'],
  ['name != "Void"', "'Void'"],
  ['hp > 5', '`5`'],
  ['hp > -1.5', '`-1.5`'],
  ['units[?hp<3]', '`3`'],
  ['hp = `5`', '=='],
  ['lenght(a)', 'lenght'],
  ["name == 'open", 'quote'],
  ['hp == `5', 'quote'],
])('%s is refused with the right spelling', (source, hint) => {
  expect(() => compileSelection(source)).toThrow(
    expect.objectContaining({ code: 'invalid_expression', message: expect.stringContaining(hint) }),
  );
});

test.each(['`true`', "'a' == 'a'", '{a: a}', '[a == `1`]'])(
  '%s is no condition, as it always holds',
  (source) => {
    expect(() => compileCondition(source)).toThrow(/checks nothing|always/);
  },
);

test.each([
  ["misspelt != 'x'", false],
  ['misspelt == other', false],
  ["room.misspelt != 'x'", false],
  ["list[5] != 'x'", false],
  ["list[?misspelt != 'x']", false],
  ["constructor != 'x'", false],
  ['constructor', false],
  ['misspelt == `null`', true],
  ["empty != 'x'", true],
  ['list[0].n == `0`', true],
  ['@."odd-key" == `1` && room."a b" == `2`', true],
  ['list[0].n', true],
])('%s is %s', (source, verdict) => {
  expect(compileCondition(source)({ empty: null, room: { 'a b': 2 }, list: [{ n: 0 }], 'odd-key': 1 })).toBe(
    verdict,
  );
});

test('a non-object is addressed as it is, or under value', () => {
  expect([
    compileSelection('[1]')([4, 5]),
    compileSelection('value[1]')([4, 5]),
    compileSelection('[0].value')([{ value: 6 }]),
  ]).toEqual([5, 5, 6]);
});
