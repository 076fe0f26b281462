import { join } from 'node:path';
import { expect, test } from 'vitest';
import { removeGame } from '../../src/config/edit.ts';
import { createWorld } from '../support/world.ts';

test.each([
  [
    '{"games": {\n  // a\n  "a": {}, // after a\n  // b\n  "g": {}\n}}',
    '{"games": {\n  // a\n  "a": {} // after a\n  // b\n}}',
  ],
  ['{"games": {\n  "g": {},\n  // a\n  "a": {}\n}}', '{"games": {\n  // a\n  "a": {}\n}}'],
  ['{"games": { // only\n  "g": {}}}', '{"games": { // only\n  }}'],
  ['{"games": {"g": {} /* x */, }}', '{"games": { /* x */ }}'],
])("removing a game keeps its neighbours' comments: %#", async (before, after) => {
  const { write, read, dir } = createWorld();
  write('.gabs/config.json', before);
  await removeGame(join(dir, 'config.json'), 'g', new AbortController().signal);
  expect(read('.gabs/config.json')).toBe(after);
});
