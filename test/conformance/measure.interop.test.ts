import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { ENGINES, has, play } from './engines.ts';

describe.each(ENGINES.filter((engine) => has(engine, 'frames')))('measuring in $type', (engine) => {
  test('a watch has the extremes of all frames, and few values', async () => {
    const game = await play(engine);
    const watch = { arc: '1000000 - (probe.x - 777) * (probe.x - 777)', still: 'probe.loaded' };
    const { watched } = await game.call('input/key', { key: 'ArrowRight', frames: 1000, watch });
    expect(watched.arc).toMatchObject({ first: 397_824, last: 950_271, min: 397_824, max: 1_000_000 });
    expect(watched.arc.values).toHaveLength(30);
    expect(watched.arc.values).toContainEqual([777, 1_000_000]);
    for (const [frame, value] of watched.arc.values) expect(value).toBe(1_000_000 - (frame - 777) ** 2);
    expect(watched.still).toEqual({
      first: '',
      last: '',
      values: [
        [1, ''],
        [1000, ''],
      ],
    });

    const { message } = await game.refused('time/step', { frames: 5, watch: { odd: 'probe.nothing()' } });
    expect(message).toContain('"odd"');
  });

  test('a film shows the frames that it names, also of a stretch that ends early', async () => {
    const game = await play(engine);
    await game.call('input/key', { key: 'ArrowRight', state: 'down' });
    for (const args of [{ frames: 100 }, { frames: 5000, until: 'probe.x >= 400' }]) {
      const began = await game.value('probe.x');
      const { content, structuredContent } = await game.raw('games_call_tool', {
        tool: 'time/step',
        arguments: { ...args, film: 4 },
      });
      const { frames } = structuredContent.film;
      const length = structuredContent.stepped;
      expect(frames.at(-1)).toBe(began + length);
      for (const [index, frame] of frames.entries())
        expect(Math.abs(frame - began - ((index + 1) * length) / 4)).toBeLessThan(length / 8);

      const png = Buffer.from(content.find(({ type }) => type === 'image').data, 'base64');
      const { data, info } = await sharp(png).removeAlpha().raw().toBuffer({ resolveWithObject: true });
      const isRed = (index: number, x: number) => {
        const left = ((index % 2) * (info.width + 4)) / 2 + (x * (info.width - 4)) / 1280;
        const top = (info.height / 2) * (Math.floor(index / 2) + 0.96);
        return data[(Math.floor(top) * info.width + Math.floor(left)) * 3 + 1] < 50;
      };
      expect(frames.map((frame, index) => [isRed(index, frame + 10), isRed(index, frame - 5)])).toEqual(
        Array(4).fill([true, false]),
      );
    }
  });

  test('a sound is told of, and lasts for its frames, however long the game stands still', async () => {
    const game = await play(engine);
    await game.step(7);
    await game.value('probe.beep()');
    const { events } = await game.ok('games_events', { gameId: 'g', channels: ['sound/played'] });
    expect(events.map(({ payload }) => payload)).toEqual([{ name: 'beep.wav', frame: 7 }]);

    await game.step(10);
    await new Promise((resolve) => setTimeout(resolve, 700));
    expect(await game.step(500, `${engine.code.not}probe.is_beeping()`)).toMatchObject({
      frame: 37,
      matched: true,
    });
  });

  test('a scenario fails on a sequence whose `until` never held', async () => {
    const game = await play(engine);
    const steps = [{ tool: 'input/sequence', arguments: { inputs: [{ key: 'a' }], until: 'probe.x > 0' } }];
    const { structuredContent } = await game.raw('games_batch', { gameId: 'g', steps });
    expect(JSON.stringify(structuredContent)).toContain('never held');
  });
});
