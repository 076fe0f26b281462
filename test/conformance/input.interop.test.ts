import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { eventually } from '../support/raw-client.ts';
import { ENGINES, has, play } from './engines.ts';
import { ENGINE_GESTURES, GESTURES, playOnEngine, playOnWindow } from './gestures.ts';
import { corrected, expectedOf, released } from './released.ts';

const PLAYABLE = ENGINES.filter((engine) => has(engine, 'input'));

describe.each(PLAYABLE)('input to $type', (engine) => {
  test('each gesture reaches callbacks and polling on the frames that were released', async () => {
    const game = await play(engine);
    for (const [name, calls] of Object.entries({ ...GESTURES, ...ENGINE_GESTURES })) {
      const { results, seen } = await playOnEngine(game, calls);
      const pinned = expectedOf(engine).gestures[name];
      const expected = corrected(name, pinned);
      expect.soft(seen, name).toEqual(expected.seen);
      expect.soft(results, name).toMatchObject(expected.results);
    }
  });

  test('a click goes to the text that was meant, or to none', async () => {
    const game = await play(engine);
    await game.show('menu');

    const { items } = await game.call('screen/text');
    expect(items.map(({ text }) => text)).toEqual(['Play hard', 'Play online', 'Shop']);
    expect(Object.keys(items[0]).sort()).toEqual(['height', 'text', 'width', 'x', 'y']);

    expect((await game.refused('input/mouse', { text: 'Play' })).message).toContain(
      '"Play hard", "Play online"',
    );
    expect((await game.refused('input/mouse', { text: 'Hidden' })).message).toContain('not on the screen');
    expect((await game.refused('input/mouse', { x: 80, y: 35, to: { x: 640, y: 0 } })).message).toContain(
      '640 by 360',
    );
    expect((await game.refused('input/mouse', { x: 80, y: 35, text: 'Shop' })).code).toBe('invalid_argument');
    expect(await game.notes()).toEqual([]);

    const { x, y } = await game.call('input/mouse', { text: 'ONLINE' });
    expect(await game.pressed()).toEqual(['Play online']);
    expect(Math.hypot(x - 80, y - 75)).toBeLessThan(3);
    expect(await game.value('probe.pointer')).toMatch(/^(79|8[01]),7[4-6]$/);
  });

  test('no odd argument raises an error in the bridge or the game', async () => {
    const game = await play(engine, { headless: true });
    const odd = [null, -1, 1.5, 1e300, '', '+', '%s:/..', 'a\u0000b', '\ud800', [[]], { x: [] }];
    const valid = { key: 'a', x: 1, y: 1, frames: 1, action: 'ui_accept', text: 'a', code: '1' };

    for (const [tool, { takes }] of Object.entries(expectedOf(engine).tools)) {
      if (!/^(input|time|script)\//.test(tool)) continue;
      const { action, text, ...forMouse } = valid;
      const base = Object.entries(tool === 'input/mouse' ? forMouse : valid).filter(([key]) =>
        takes.includes(key),
      );
      for (const [key, bad] of takes.flatMap((name) => odd.map((value) => [name, value] as const))) {
        const args = { ...Object.fromEntries(base), [key]: bad };
        const { structuredContent: reply } = await game.raw('games_call_tool', { tool, arguments: args });
        const label = `${tool} ${JSON.stringify(args)}: ${reply.message}`;
        expect(reply._gabs?.errors, label).toBeUndefined();
        if (key !== 'code' && key !== 'until') expect(reply.gabpCode, label).not.toBe(-32603);
        expect(reply.code, label).not.toBe('internal_error');
      }
    }
    expect(await game.value('1 + 1')).toBe(2);
  });

  test('the picture shows what the input did', async () => {
    const game = await play(engine);
    await game.call('input/key', { key: 'ArrowRight', frames: 100 });
    const { content, structuredContent } = await game.raw('games_call_tool', { tool: 'screen/capture' });
    expect(structuredContent).toMatchObject({ width: 640, height: 360 });

    const png = Buffer.from(content.find(({ type }) => type === 'image').data, 'base64');
    const pixels = await sharp(png).removeAlpha().raw().toBuffer();
    const isRed = (x: number) => pixels[(350 * 640 + x) * 3 + 1] < 50;
    expect([99, 100, 119, 120].map(isRed)).toEqual([false, true, true, false]);
  });

  test('a secret reaches the game, and no file, even if the game repeats it', async () => {
    const game = await play(engine);
    await game.call('input/type', { text: 'swordfish9', secret: true });
    const typed = (await game.notes()).flatMap((note) => /text (.)/.exec(note)?.[1] ?? []);
    expect(typed.join('')).toBe('swordfish9');

    await game.value(`"sword" ${engine.code.join} "fish9"`);
    await game.ok('games_stop', { gameId: 'g' });
    expect(game.filesHolding('swordfish9')).toEqual([]);
  });

  test('a caller that leaves in mid-call holds nothing down, and keeps nobody waiting', async () => {
    const game = await play(engine);
    const leaver = await game.dial();
    await leaver.hello();
    const events = [
      { type: 'key', key: 'ArrowRight', down: true, at: 0 },
      { type: 'move', x: 300, y: 200, at: 0 },
      { type: 'button', button: 'left', clicks: 1, down: true, at: 0 },
    ];
    leaver
      .call('driver/run', { events, frames: 216_000, until: 'probe.numbers(2000)[1] < 0' })
      .catch(() => {});
    await eventually(async () => expect(await game.value('probe.x')).toBeGreaterThan(3));
    const waiting = game.step(2);
    leaver.socket.destroy();

    expect(await waiting).toMatchObject({ stepped: 2 });
    const turns = (await game.notes()).flatMap((note) => /(?:key|button|poll) up \w+/.exec(note) ?? []);
    expect(turns.sort()).toEqual([
      'button up left',
      'key up ArrowRight',
      'poll up ArrowRight',
      'poll up left',
    ]);
  });
});

test.each(PLAYABLE.filter(({ type }) => type === 'love'))(
  "each gesture reaches $type's window in the order that was released",
  async (engine) => {
    const game = await play(engine, { frozen: false }, { window: true });
    for (const [name, calls] of Object.entries(GESTURES))
      expect.soft(await playOnWindow(game, calls), name).toEqual(released('window').gestures[name]);
  },
);
