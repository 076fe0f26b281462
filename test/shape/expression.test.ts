import { expect, test } from 'vitest';
import {
  compileCondition,
  compileSelection,
  examineSelection,
  explainFailure,
} from '../../src/shape/expression.ts';
import { findMismatch } from '../../src/shape/match.ts';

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
  ['list[0].n', false],
])('%s is %s', (source, verdict) => {
  const value = { empty: null, room: { 'a b': 2 }, list: [{ n: 0 }], 'odd-key': 1 };
  expect(compileCondition(source)(value).holds).toBe(verdict);
});

test('a non-object is addressed as it is, or under value', () => {
  expect([
    compileSelection('[1]')([4, 5]),
    compileSelection('value[1]')([4, 5]),
    compileSelection('[0].value')([{ value: 6 }]),
  ]).toEqual([5, 5, 6]);
});

const LOST = {
  outcome: 'lost',
  alive: 0,
  saved: [],
  player: { won: false, maxHp: 5 },
  units: [
    { id: 1, hp: 0, alive: false, pos: { row: 1 } },
    { id: 2, hp: 9, alive: true, pos: { row: 2, roe: 1 }, alike: 1 },
  ],
  slot1: 'axe',
  id: 9007199254740993n,
};
const judge = (source: string) => compileCondition(source)(LOST);

test.each([
  "outcome == 'won' || 'draw'",
  "outcome == 'won' && `true`",
  "!(outcome == 'lost' && '')",
  "player | won || 'yes'",
  "units[?outcome == 'won' || 'draw']",
  "outcome != ('won' || 'lost')",
  'alive || {a: alive}',
  'player.{a: won}',
])('%s is refused', (source) => {
  expect(() => compileCondition(source)).toThrow(expect.objectContaining({ code: 'invalid_expression' }));
});

test.each([
  ['units[?id == `1`].hp != `0`', /an array with a number/],
  ["alive != '0'", /a number with a string/],
  ["length(units[?hp < '1']) == `0`", /a number with a string, but only numbers/],
  ["!(outcom == 'lost')", /"outcom".*"outcome"/],
  ['length(units[?hpp <= `0`]) == `0`', /"hpp".*"hp"/],
  ['!player.wno', /"wno".*"won"/],
  ['!player.max_hp', /"max_hp".*"maxHp"/],
  ['!Outcome', /"Outcome".*"outcome"/],
  ['!units[0].pos.rwo', /"rwo".*"row"/],
  ["alive == `0` || outcom == 'won'", /"outcom"/],
  ['!units[?hp > `99`].alvie', /"alvie"/],
  ['!contains(map(&alve, units), `false`)', /"alve"/],
  ['let $a = alive in !outcom', /"outcom"/],
  ['length(savd) == `0`', /"savd"/],
  ['length(alive) == `0`', /does not fit/],
])('%s does not hold, and the reason is given', (source, reason) => {
  expect(judge(source)).toMatchObject({ holds: false, flaw: { message: expect.stringMatching(reason) } });
});

test.each([
  ['units[*].alive', false],
  ['map(&[alive], units)', false],
  ['!units[*].alive', false],
  ['length(saved)', false],
  ['length(saved) && outcome', false],
  ['alive || saved', false],
  ['player | maxHp && won', false],
  ['units[?hp > `0`].alive', true],
  ['!player.won', true],
  ['!!player.maxHp', true],
  ['!units[0].pos.row', false],
  ['!units[?hp > `99`].id', true],
  ['!alive', true],
  ['outcom == `null`', true],
  ["outcom == `null` || outcom == 'x'", true],
  ['!units[0].alike', true],
  ['!units[0].pos.roe', true],
  ['length(units[?id == `1`].alike) == `0`', true],
  ["type(alive) == 'string' && alive != 'x' || outcome", true],
  ["(player.won || 'no') == 'no'", true],
  ['sort(`[10, 9]`)[0] == units[1].hp', true],
  ['contains(units[*].pos, `{"row": 1}`)', true],
  ['id != `9007199254740993`', false],
  ["id != '9007199254740993'", false],
  ['id == `9007199254740992`', false],
  ["id == '9007199254740993' && id == `9007199254740993`", true],
  ['id > `9007199254740992` && id < `9007199254740994` && id != `0` && id >= `1.5`', true],
  ['id - `9007199254740992` == `1` && -id < `0` && id % `2` == `1`', true],
  ["type(id) == 'number' && to_string(id) == '9007199254740993' && starts_with(id, '900')", true],
  ['max([alive, id]) == id && sum([id, `1`]) == `9007199254740994`', true],
  ['contains(`[9007199254740993]`, id) && !contains(`[9007199254740992]`, id)', true],
])('on a lost level, %s is %s with no doubt', (source, holds) => {
  expect(judge(source)).toMatchObject({ holds, flaw: undefined, warnings: [] });
});

test.each(['!error', '!unit', '!slot2', '!ib', "!(alive == '0')"])('%s holds, with a warning', (source) => {
  expect(judge(source)).toMatchObject({ holds: true, warnings: [expect.any(String)] });
});

test('a selection negates a whole path, and its misspelt fields are found', () => {
  expect(compileSelection('!player.won')(LOST)).toBe(true);
  expect(examineSelection('outcom', LOST, false).flaw).toMatchObject({ field: 'outcom' });
  expect(examineSelection('outcom', LOST, true).flaw).toBeUndefined();
  expect(examineSelection('units[?hpp > `0`] | [0]', LOST, true).flaw).toMatchObject({ field: 'hpp' });
});

test.each([
  ["alive == `0` && outcome == 'won' && saved", { part: "outcome == 'won'", actual: 'lost' }],
  ['(outcome && (units[?id && hp] && player.won))', { part: 'player.won', actual: false }],
  ['`1` < alive', { actual: 0 }],
])('the failure of %s is pinned down', (source, explanation) => {
  expect(explainFailure(source, LOST)).toEqual(explanation);
});

const cells = Array.from({ length: 8000 }, (_, id) => ({ id, name: `cell ${id}` }));
const BIG = { cells, text: `${'a '.repeat(100_000)}\nb` };

test.each([
  'cells[].{id: id, all: $.cells}',
  'cells[].[$.cells][][]',
  'to_string(cells[].[$.cells])',
  'cells[?$.cells[?$.cells[?id < `0`]]]',
  `@${' | [@, @]'.repeat(60)}`,
  'join(text, cells[].name)',
  "replace(text, 'a', text)",
  "replace(text, 'a', 'b', `99999999`)",
  'pad_left(text, `500000000`)',
  'cells[?contains($.cells, `0`)]',
  'cells[].length($.text)',
])('%s is refused as too much work', (source) => {
  expect(() => compileSelection(source)(BIG)).toThrow(/Select less/);
});

test('one evaluation spends nothing of the next one', () => {
  const repeat = () => Array.from({ length: 200 }, () => compileSelection('alive')(LOST));
  repeat();
  expect(() => compileSelection('cells[?$.cells[?$.cells[?id < `0`]]]')(BIG)).toThrow(/Select less/);
  expect(new Set(repeat())).toEqual(new Set([0]));
});

test('plain work on a large value is done', () => {
  expect(compileSelection('length(sort_by(cells[?id > `9`], &name))')(BIG)).toBe(7990);
  expect(compileSelection('length(trim(text))')(BIG)).toBe(BIG.text.length);
  const text = 'x'.repeat(40_000_000);
  expect(compileSelection('text')({ text }) === text).toBe(true);
});

test('in a partial match, {} is an empty object and a long integer equals its digits', () => {
  expect(findMismatch({ changed: {} }, { changed: { hp: 1 } })?.path).toBe('/changed');
  expect(findMismatch({ changed: {} }, { changed: {} })).toBeUndefined();
  expect(findMismatch({ id: '9007199254740993' }, LOST)).toBeUndefined();
  expect(findMismatch({ id: 9007199254740992n }, LOST)?.path).toBe('/id');
});
