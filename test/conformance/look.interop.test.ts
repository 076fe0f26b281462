import { readFileSync } from 'node:fs';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { ENGINES, has, play } from './engines.ts';

const bytes = (value: unknown) => Buffer.byteLength(JSON.stringify(value));
const texts = (items = []) => items.map(({ text }) => text);

describe.each(ENGINES.filter((engine) => has(engine, 'input')))('looking at $type', (engine) => {
  test('a start has all that the first move needs, and lists the tools once', async () => {
    const game = await play(engine);
    expect(game.started.tools).toContain('input/key(key, frames?, state?, look?, watch?, film?)');
    expect(game.started.look).toMatchObject({ frame: 0, items: [] });
    expect(game.started.look.controls.keys).toContain('ArrowRight');

    const again = await game.ok('games_restart', { gameId: 'g', timeout: 120 });
    expect(again.tools).toBeUndefined();
    expect(again.look.frame).toBe(0);
  });

  test('a look lists what shows, and a ref lasts as long as its thing', async () => {
    const game = await play(engine);
    await game.show('menu');
    const { frame, items } = await game.call('screen/look');
    expect((await game.call('screen/look', { shapes: true })).items).toEqual(items);
    expect(frame).toBe(3);
    expect(texts(items)).toEqual(['Play hard', 'Play online', 'Shop']);

    const [hard, online, shop] = items;
    await game.call('input/mouse', { x: online.at[0], y: online.at[1] });
    expect((await game.call('input/mouse', { ref: hard.ref })).hit).toMatchObject({ ref: hard.ref });
    await game.call('input/mouse', { ref: shop.ref });
    await game.step(2);
    expect(await game.pressed()).toEqual(['Play online', 'Play hard', 'Shop']);

    // "Ware 1" is now where that button was.
    expect(await game.refused('input/mouse', { ref: hard.ref })).toMatchObject({ reason: 'not_found' });
    expect(await game.pressed()).toEqual([]);
  });

  test.runIf(engine.type !== 'godot')(
    'a look lists shapes if it is asked to, apart from sparks',
    async () => {
      const game = await play(engine);
      await game.show('pieces');
      expect((await game.call('screen/look', { all: true })).shapes).toBeUndefined();
      expect((await game.call('screen/look', { shapes: true })).shapes.slice(-3)).toEqual(
        expect.arrayContaining([
          { kind: 'rectangle', color: '#ff0000', rect: [0, 340, 20, 20] },
          { kind: 'ellipse', color: '#0000ff', rect: [280, 180, 40, 40] },
          { kind: 'rectangle', color: '#00ff00', outline: true, rect: [400, 180, 60, 40] },
        ]),
      );
    },
  );

  test('a covered button is not listed, and a click on it presses nothing', async () => {
    const game = await play(engine);
    await game.show('cover');
    expect(texts((await game.call('screen/look')).items)).toEqual(['Quit']);
    expect(texts((await game.call('screen/text')).items)).toEqual(['Quit']);

    const { message } = await game.refused('input/mouse', { text: 'Sell' });
    expect(message).toContain('"Sell" is covered by "Quit"');
    expect(await game.notes()).toEqual([]);
    expect((await game.call('input/mouse', { x: 80, y: 35 })).hit.text).toBe('Quit');
  });

  test('a click on "Ware 2" never buys "Ware 20"', async () => {
    const game = await play(engine);
    await game.show('shop');
    await game.call('input/mouse', { x: 80, y: 80, wheel: 60 });
    await game.step(1);
    expect(texts((await game.call('screen/text')).items)).toEqual([
      'Gold 100',
      ...[17, 18, 19, 20].map((number) => `Ware ${number}`),
    ]);

    // Only an engine that knows its lists can scroll one.
    const { structuredContent } = await game.raw('games_call_tool', {
      tool: 'input/mouse',
      arguments: { text: 'Ware 2' },
    });
    expect(await game.pressed()).toEqual(engine.scrolls ? ['Ware 2'] : []);
    if (!engine.scrolls) expect(structuredContent.message).toContain('scrolled out of view');
    expect((await game.refused('input/mouse', { text: 'Wear 19' })).message).toMatch(/Close texts: .*"Ware/);
  });

  test('an input says what came of it, and a look runs no frame', async () => {
    const game = await play(engine);
    await game.show('menu');
    expect(await game.call('input/key', { key: 'b' })).toEqual({ frame: 9 });

    const opened = await game.call('input/sequence', { inputs: [{ text: 'Shop' }], frames: 8 });
    expect(texts(opened.seen.appeared)).toEqual(expect.arrayContaining(['Gold 100', 'Ware 1']));
    expect(texts(opened.seen.gone)).toContain('Play hard');
    expect(bytes(opened.seen)).toBeLessThanOrEqual(600);

    const { ref } = opened.seen.appeared.find(({ text }) => text === 'Gold 100');
    const bought = await game.call('input/mouse', { text: 'Ware 1' });
    expect(bought.seen).toEqual({ changed: [expect.objectContaining({ ref, text: 'Gold 99' })] });
    expect((await game.call('input/mouse', { text: 'Ware 2', look: 'none' })).seen).toBeUndefined();

    const { look, frame } = await game.call('time/step', { frames: 1, look: 'all' });
    expect(texts(look.items)).toContain('Gold 98');
    expect(bytes(look)).toBeLessThanOrEqual(3000);
    const { content } = await game.raw('games_call_tool', {
      tool: 'time/step',
      arguments: { frames: 1, look: 'picture' },
    });
    expect(content.filter(({ type }) => type === 'image')).toHaveLength(1);
    expect((await game.call('screen/look')).frame).toBe(frame + 1);
  });

  test('a click waits for its target: in a frozen game only for `within`', async () => {
    const game = await play(engine);
    await game.value('probe.show_at(20)');
    await game.refused('input/mouse', { text: 'Play hard' });
    await game.refused('input/mouse', { text: 'Play hard', within: 5 });
    expect((await game.call('screen/look')).frame).toBe(5);
    await game.call('input/mouse', { text: 'Play hard', within: 60 });
    expect(await game.pressed()).toEqual(['Play hard']);

    await game.show('blank');
    await game.call('time/resume');
    await game.value('probe.show_at(probe.frames + 45)');
    await game.call('input/mouse', { text: 'Play online' });
    expect(await game.pressed()).toEqual(['Play online']);
  });

  test('an export names no ref, and passes', async () => {
    const game = await play(engine);
    await game.show('menu');
    const [hard, , shop] = (await game.call('screen/look')).items;
    await game.ok('games_call_tool', { tool: 'input/mouse', arguments: { ref: hard.ref }, select: 'frame' });
    await game.call('input/sequence', { inputs: [{ at: 2, ref: shop.ref }], frames: 12 });
    await game.refused('input/mouse', { ref: shop.ref });
    await game.call('input/mouse', { text: 'Ware 3' });
    const { path } = await game.ok('games_playtest', { gameId: 'g', action: 'export' });
    await game.ok('games_stop', { gameId: 'g' });

    const scenario = readFileSync(path, 'utf8');
    expect(scenario).not.toMatch(/\bref\b/);
    expect(scenario).toMatch(/text: Play hard[\s\S]*text: Shop/);
    const { code, stdout } = await game.world.cli('test', path);
    expect(code, stdout).toBe(0);
  });

  test('a capture takes a region, a scale and an overlay', async () => {
    const game = await play(engine);
    await game.show('menu');
    const region = { x: 10, y: 330, width: 20, height: 20 };
    const { data, info } = await sharp(await game.image('screen/capture', { region, scale: 4 }))
      .removeAlpha()
      .raw()
      .toBuffer({ resolveWithObject: true });
    expect(info).toMatchObject({ width: 80, height: 80 });
    const isRed = ([x, y]) => data[(y * 80 + x) * 3 + 1] < 50;
    expect(
      [
        [39, 40],
        [40, 40],
        [39, 39],
      ].map(isRed),
    ).toEqual([true, false, false]);

    const pixels = async (args) =>
      sharp(await game.image('screen/capture', args))
        .removeAlpha()
        .raw()
        .toBuffer();
    const plain = await pixels({});
    expect((await pixels({ overlay: ['refs'] })).equals(plain)).toBe(false);
    expect((await pixels({})).equals(plain)).toBe(true);
    expect((await game.refused('screen/capture', { region: { ...region, x: 640 } })).message).toContain(
      '640 by 360',
    );
  });

  test('a policy that forbids eval forbids it in a watch or a sequence too', async () => {
    const game = await play(engine, {}, { policy: { deny: ['script/eval', 'time/step', 'input/type'] } });
    expect(game.started.tools.join()).not.toContain('script/eval');
    const calls = [
      ['input/key', { key: 'a', watch: { x: 'probe.sabotage()' } }],
      ['input/sequence', { inputs: [{ key: 'a' }], until: 'probe.sabotage()' }],
      ['input/sequence', { inputs: [{ tool: 'type', text: 'a' }] }],
    ] as const;
    for (const [tool, args] of calls) expect((await game.refused(tool, args)).code).toBe('blocked_by_policy');
    expect((await game.call('input/key', { key: 'a' })).frame).toBe(6);
  });
});
