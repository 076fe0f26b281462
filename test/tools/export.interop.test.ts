import { readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parse, stringify } from 'yaml';
import { folderWith, hasLove, LOVE } from '../support/love.ts';
import { createWorld } from '../support/world.ts';

test.runIf(hasLove)('an export keeps the seed and the frozen state, and so replays exactly', async () => {
  const project = folderWith({
    'main.lua': 'sum = 0 function love.update() sum = sum + love.math.random(1000) end',
  });
  const bridge = { type: 'love', project, headless: true };
  const world = createWorld({ g: { target: LOVE, bridge, env: { ALSOFT_DRIVERS: 'null' } } });
  const { ok } = await world.server();
  await ok('games_start', { gameId: 'g', seed: 41, frozen: true });
  await ok('games_call_tool', { tool: 'time/step', arguments: { frames: 30 } });
  const read = { tool: 'script/eval', arguments: { code: 'sum' } };
  const { value } = await ok('games_call_tool', read);
  await ok('games_batch', { steps: [{ ...read, expect: { value } }] });

  const { path } = await ok('games_playtest', { action: 'export' });
  await ok('games_stop', { gameId: 'g' });
  const scenario = parse(readFileSync(path, 'utf8'));
  expect(scenario).toMatchObject({ seed: 41, frozen: true });
  expect((await world.cli('test', path)).code).toBe(0);

  writeFileSync(path, stringify({ ...scenario, seed: 42 }));
  expect((await world.cli('test', path)).code).toBe(1);
});
