import { expect, test } from 'vitest';
import { failuresIn, mainFailure } from '../../src/viewer/page/failures.ts';
import { toRow } from '../../src/viewer/rows.ts';
import { matcherOf } from '../../src/viewer/search.ts';
import type { Json } from '../support/world.ts';

const call = (at: number, code?: string, message = code) => ({
  type: 'call',
  tool: 'a/b',
  at,
  ms: 10,
  failure: code && { code, message },
});
const error = (at: number, text = 'no unit') => ({ type: 'error', at, text });
const exit = (at: number) => ({ type: 'status', status: 'exited', at, exitCode: 3, message: 'It exited.' });
const verdict = (at: number, title: string, code?: string) => ({
  type: 'note',
  kind: 'FAIL',
  at,
  title,
  detail: { code },
});

test.each([
  ['two calls that fail', [call(0, 'game_error'), call(11, 'game_error')], [[0], [11]], 0],
  [
    'a crash in a call',
    [call(0, 'game_exited'), error(2), exit(4), call(9000, 'game_not_running')],
    [[0, 2, 4, 9000]],
    2,
  ],
  ['a crash after a call that failed', [call(0, 'game_error'), exit(50)], [[0], [50]], 50],
  ['a crash long after an error', [error(0), exit(60_000)], [[0], [60_000]], 60_000],
  [
    'an error that repeats',
    [error(0), call(5), error(9000), error(20_000, 'other')],
    [[0, 9000], [20_000]],
    0,
  ],
  [
    'a verdict on an error',
    [call(0, 'refused'), error(50), call(60), verdict(80, 'It reported: no unit')],
    [[0], [50, 80]],
    50,
  ],
  [
    'a verdict on a verdict',
    [verdict(0, 'It differs.'), call(5), verdict(20, 'It differs. See them.')],
    [[0, 20]],
    0,
  ],
  ['a verdict on an exit', [exit(0), verdict(5, 'Game "g" has gone.', 'game_exited')], [[0, 5]], 0],
  [
    'a verdict of its own',
    [call(0, 'refused'), verdict(20, 'expected 1 to be 2'), exit(30)],
    [[0], [20], [30]],
    20,
  ],
])('%s', (_name, records, groups, opensAt) => {
  const failures = failuresIn(records.map((record: Json, id) => toRow(record, id)));
  expect(failures.map(({ rows }) => rows.map(({ at }) => at))).toEqual(groups);
  expect(mainFailure(failures)?.cause.at).toBe(opensAt);
});

test('a search finds text in each form that it is shown in', () => {
  const result = { item: { kind: 'steel', at: [4, 5] }, path: 'C:\\saves\\a (1).txt', wood: 'oak' };
  const finds = (query: string) => matcherOf(query)({ ...call(0), result } as Json);
  const shown = [
    'kind: steel',
    'kind: "steel"',
    '{"kind":"steel"}',
    'at: [ 4, 5 ]',
    'item: { kind',
    'C:\\saves\\a (1)',
    '"C:\\\\saves',
    'OAK a/b',
  ];
  expect(shown.filter((query) => !finds(query))).toEqual([]);
  expect(['kind: oak', 'steel iron', '.*'].filter(finds)).toEqual([]);
});
