import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { breakages, currentInterface, type Interface } from '../../scripts/generate/interface.ts';

const recorded: Interface = JSON.parse(readFileSync(new URL('interface.json', import.meta.url), 'utf8'));
const current = currentInterface();

test('everything that was released still works', () => {
  expect(breakages(recorded, current)).toEqual([]);
});

test('everything public is recorded', () => {
  expect(recorded, 'Run "npm run generate"').toMatchObject(current);
});

describe('the guard', () => {
  test.each([
    'tool games_wait',
    'tool games_wait > until',
    'tool games_state > preset > = full',
    'code game_exited',
    'command gabs games repair',
    'command gabs games repair > -y',
    'config > games > * > policy > deny',
    'scenario > steps > * > expect',
  ])('notices the loss of %s', (path) => {
    const { [path]: _lost, ...rest } = current;
    expect(breakages(recorded, rest)).toEqual([`${path} is gone`]);
  });

  test.each([
    ['tool games_wait > until', { type: 'string', required: true }, 'has become required'],
    ['tool games_wait > until', { type: 'object' }, 'has changed from string to object'],
    ['tool games_wait > reason', { type: 'string', required: true }, 'is new and required'],
  ] as const)('refuses %s as %j', (path, entry, reason) => {
    expect(breakages(recorded, { ...current, [path]: entry })).toEqual([`${path} ${reason}`]);
  });

  test('allows new tools, new optional arguments and fewer required ones', () => {
    const grown: Interface = {
      ...current,
      'tool games_pause': { type: 'object' },
      'tool games_pause > gameId': { type: 'string', required: true },
      'tool games_wait > reason': { type: 'string' },
      'tool games_stop > gameId': { type: 'string' },
    };
    expect(breakages(recorded, grown)).toEqual([]);
  });
});
