import { expect, test } from 'vitest';
import { ENGINES, has, register } from './engines.ts';

test.each(ENGINES)('the explorer sees a $type game as it plays', async (engine) => {
  const hasFrames = has(engine, 'frames');
  const { world } = register(engine, hasFrames ? { headless: true } : {});
  // The goal's code fails, which must end nothing.
  const codes = ['--guide', hasFrames ? 'probe.frames' : '7', '--goal', 'probe.nothing.more'];
  const tools = hasFrames ? ['input/key', 'time/step'] : ['node/get'];
  const flags = ['--json', '--seed', '1', '--steps', '12', '--tools', ...tools];
  const { code, json } = await world.cli('explore', 'g', ...codes, ...flags);

  expect({ code, ...json }).toMatchObject({
    code: 1,
    steps: 12,
    launches: 1,
    findings: [],
    goal: { reached: false },
    warnings: [expect.stringContaining('--goal failed every time')],
  });
  // One more frame may run, in which the game sees the last release.
  expect(hasFrames ? [json.frames - 1, json.frames] : [7]).toContain(json.guide);
  expect(json.places).toBeGreaterThanOrEqual(hasFrames ? 12 : 1);
  expect(json.coverage.hit).toBeGreaterThan(0);
});
