import { readdirSync, readFileSync } from 'node:fs';
import { Validator } from '@cfworker/json-schema';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { loadGoals } from '../../src/tools/notes/goals.ts';

// JSON is YAML too.
const read = (path: string) => parse(readFileSync(path, 'utf8'));
const errorsIn = (kind: string, value: unknown) =>
  new Validator(read(`schemas/${kind}.schema.json`), '7').validate(value).errors;

const scenarios = readdirSync('examples', { recursive: true, encoding: 'utf8' })
  .filter((file) => /[\\/].*\.yaml$/.test(file))
  .map((file) => ['scenario', `examples/${file}`]);

test.each([
  ['config', 'examples/config/config.json'],
  ['config', 'test/compat/samples/gabs-2.0/config.json'],
  ['scenario', 'test/compat/samples/gabs-2.0/scenario.yaml'],
  ...scenarios,
])('the %s schema accepts %s', (kind, path) => {
  expect(errorsIn(kind, read(path))).toEqual([]);
});

test.each([
  ['config', { games: { a: { launchMode: 'Teleport' } } }],
  ['config', { games: { a: { args: '--one' } } }],
  ['config', { games: { a: { policy: { denny: ['*'] } } } }],
  ['scenario', { steps: [{ tool: 'a/b' }] }],
  ['scenario', { game: 'a', steps: [] }],
  ['scenario', { game: 'a', steps: [{ tool: 'a/b', expcet: 'ok' }] }],
  ['scenario', { game: 'a', steps: [{ tool: 'a/b', expect: {} }] }],
  ['scenario', { game: 'a', steps: [{ tool: 'a/b', wait: { log: 'x' } }] }],
])('the %s schema rejects %j', (kind, value) => {
  expect(errorsIn(kind, value)).not.toEqual([]);
});

test('the example goals load', () => {
  const { goals, notes, pass_criteria: passCriteria } = read('examples/goals.yaml');
  expect(loadGoals('examples/goals.yaml')).toMatchObject({ goals, notes, passCriteria });
});
