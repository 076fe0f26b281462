import { describe, expect, test } from 'vitest';
import { eventually } from '../support/raw-client.ts';
import { ENGINES, has, play } from './engines.ts';

describe.each(ENGINES.filter((engine) => has(engine, 'frames')))('time in $type', (engine) => {
  test('stands still, and moves by exact frames', async () => {
    const game = await play(engine);
    const before = await game.value('probe.frames');
    await game.call('screen/capture');
    await game.call('screen/text');
    expect(await game.value('probe.frames')).toBe(before);

    expect(await game.step(120)).toEqual({ frame: 120, stepped: 120 });
    expect(await game.value('probe.frames')).toBe(before + 120);
    expect(await game.value('probe.seconds')).toBeCloseTo((before + 120) / 60, 3);

    await game.call('input/key', { key: 'ArrowRight', state: 'down' });
    expect(await game.step(500, 'probe.x >= 10')).toEqual({ frame: 130, stepped: 10, matched: true });
    expect(await game.step(5, 'probe.x < 0')).toEqual({ frame: 135, stepped: 5, matched: false });
    expect((await game.refused('time/step', { frames: 5, until: 'probe.nothing()' })).code).toBe(
      'game_error',
    );
    expect((await game.refused('time/step', { frames: 0 })).code).toBe('invalid_argument');
  });

  test('runs on after a resume, also through an input, until a freeze', async () => {
    const game = await play(engine);
    expect(await game.call('time/resume')).toEqual({ frame: 0, frozen: false });
    const { frame } = await game.call('input/key', { key: 'ArrowRight', frames: 4 });
    await eventually(async () => expect(await game.value('probe.frames')).toBeGreaterThan(frame + 5));
    expect(await game.value('probe.x')).toBe(4);

    const frozen = await game.call('time/freeze');
    expect((await game.step(1)).frame).toBe(frozen.frame + 1);
  });

  test('a freeze ends a step, which fails', async () => {
    const game = await play(engine);
    const other = await game.dial();
    await other.hello();
    const stepping = game.refused('time/step', { frames: 216_000, until: 'probe.numbers(2000)[1] < 0' });
    await eventually(async () => expect((await other.state('frame')).frame).toBeGreaterThan(0));

    await game.call('time/freeze');
    expect((await stepping).message).toMatch(/ended the step after \d+ frames/);
  });

  test('a seed gives the same game each time, and another seed gives another', async () => {
    const game = await play(engine);
    const rollsWith = async (seed: number) => {
      await game.ok('games_stop', { gameId: 'g' });
      await game.raw('games_start', { gameId: 'g', seed, timeout: 120 }, { timeout: 170_000 });
      return game.value('probe.rolls');
    };
    const first = await game.value('probe.rolls');
    expect(await rollsWith(2)).not.toEqual(first);
    expect(await rollsWith(1)).toEqual(first);
  });
});
