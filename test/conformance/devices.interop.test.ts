import { describe, expect, test } from 'vitest';
import { sharedDisplay } from '../support/shared-display.ts';
import { ENGINES, has, play } from './engines.ts';

const only = (notes: string[], pattern: RegExp) => notes.filter((note) => pattern.test(note));

describe.each(ENGINES.filter((engine) => has(engine, 'input')))('the devices of $type', (engine) => {
  test('a captured mouse turns by exactly what was asked, however far', async () => {
    const game = await play(engine);
    await game.value('probe.capture()');
    await game.step(5);
    const before = await game.value('probe.turned');
    await game.call('input/mouse', { action: 'move', dx: 100 });
    await game.call('input/mouse', { dx: 3000, dy: -7, frames: 7 });
    await game.call('input/mouse', { button: 'right' });
    await game.step(1);
    expect((await game.value('probe.turned')) - before).toBe(3100);
    expect(only(await game.notes(), /button/)).toHaveLength(2);
  });

  test('a pad connects, and reaches callbacks and polling', async () => {
    const game = await play(engine);
    await game.call('input/gamepad', { button: 'a', frames: 2 });
    await game.call('input/gamepad', { axis: 'leftx', value: -0.5, state: 'down' });
    await game.step(1);
    expect(await game.value('probe.stick')).toBe(-0.5);
    expect(await game.value('probe.pads')).toBe(1);
    expect(await game.notes()).toEqual([
      '0 pad connected',
      '0 pad down a',
      '1 poll down pad a',
      '2 pad up a',
      '3 poll up pad a',
    ]);
    await game.call('input/gamepad', { axis: 'leftx', state: 'up' });
    await game.step(1);
    expect(await game.value('probe.stick')).toBe(0);
  });

  test('a finger taps, swipes, and is one of several', async () => {
    const game = await play(engine);
    await game.call('input/touch', { x: 300, y: 100, to: { x: 400, y: 200 }, frames: 2 });
    await game.call('input/touch', { x: 500, y: 50, finger: 1, state: 'down' });
    await game.call('input/touch', { x: 550, y: 60, finger: 2, frames: 1 });
    await game.call('input/touch', { finger: 1, state: 'up' });
    await game.step(1);
    expect(only(await game.notes(), /touch/)).toEqual([
      '0 touch down 300,100',
      '1 touch move 350,150',
      '2 touch move 400,200',
      '3 touch up 400,200',
      '3 touch down 500,50',
      '3 touch down 550,60',
      '4 touch up 550,60',
      '4 touch up 500,50',
    ]);
    await game.show('menu');
    await game.call('input/touch', { text: 'Play hard' });
    expect(await game.pressed()).toEqual(['Play hard']);
  });

  test('three presses are three, for a game that polls', async () => {
    const game = await play(engine);
    for (const [tool, args] of [
      ['input/key', { key: 'Space', frames: 1 }],
      ['input/mouse', { x: 300, y: 200 }],
      ['input/gamepad', { button: 'a' }],
    ] as const) {
      for (let count = 0; count < 3; count++) await game.call(tool, args);
      await game.step(1);
      expect(only(await game.notes(), /poll down/), tool).toHaveLength(3);
    }
  });

  test('a key that is held repeats, counted in frames', async () => {
    const game = await play(engine);
    await game.call('input/key', { key: 'Backspace', frames: 30 });
    expect(only(await game.notes(), /repeat/)).toEqual([]);
    await game.call('input/key', { key: 'b', state: 'down' });
    await game.step(33);
    expect(only(await game.notes(30), /repeat|text/)).toEqual([
      '0 text b',
      '30 key repeat b',
      '30 text b',
      '32 key repeat b',
      '32 text b',
    ]);
  });

  test('a sequence plays each input on its own frame', async () => {
    const game = await play(engine);
    const inputs = [
      { at: 20, key: 'Space' },
      { at: 0, key: 'ArrowRight', frames: 40 },
      { at: 26, key: 'Space', frames: 2 },
      { at: 30, button: 'a', frames: 1 },
    ];
    expect(await game.call('input/sequence', { inputs, frames: 45 })).toEqual({ frame: 45, stepped: 45 });
    expect(only(await game.notes(), /poll/)).toEqual([
      '1 poll down ArrowRight',
      '21 poll down Space',
      '26 poll up Space',
      '27 poll down Space',
      '29 poll up Space',
      '31 poll down pad a',
      '32 poll up pad a',
      '41 poll up ArrowRight',
    ]);
  });

  test('a sequence that ends early, or fails, leaves nothing down', async () => {
    const game = await play(engine);
    const run = { key: 'ArrowRight', frames: 100 };
    const late = { at: 50, key: 'Space' };
    const endings = [
      () => game.call('input/sequence', { inputs: [run, late], until: 'probe.x >= 10' }),
      () => game.call('input/sequence', { inputs: [run, late], frames: 10 }),
      () => game.refused('input/sequence', { inputs: [run, { at: 10, text: 'Nowhere' }, late] }),
      () =>
        game.refused('input/key', {
          ...run,
          frames: 10,
          watch: { bad: `probe.x < 40 ${engine.code.or} probe.nothing()` },
        }),
    ];
    for (const [index, end] of endings.entries()) {
      await end();
      await game.step(5);
      expect(await game.value('probe.x'), `ending ${index}`).toBe(10 * (index + 1));
      expect(only(await game.notes(), /Space/)).toEqual([]);
    }
    expect((await game.refused('input/sequence', { inputs: [run, { kye: 'a' }] })).message).toMatch(
      /input 2.*"kye"/,
    );
  });

  test('a sequence finds each target as the game is by then', async () => {
    const game = await play(engine);
    await game.show('menu');
    const { hits } = await game.call('input/sequence', {
      inputs: [{ text: 'Shop' }, { at: 10, text: 'Ware 2' }],
    });
    expect(hits.map(({ text }) => text)).toEqual(['Shop', 'Ware 2']);
    expect(await game.pressed()).toEqual(['Shop', 'Ware 2']);
  });

  test("input on the user's own display leaves their pointer where it is", async () => {
    const display = await sharedDisplay();
    const game = await play(engine, {}, { display: 'inherit', env: display.env });
    const before = await display.pointer();
    await game.show('menu');
    await game.call('input/mouse', { text: 'Play hard' });
    await game.call('input/mouse', { x: 300, y: 200, to: { x: 400, y: 250 } });
    await game.step(1);
    expect(await game.pressed()).toEqual(['Play hard']);
    expect(await game.value('probe.pointer')).toBe('400,250');
    expect(await display.pointer()).toEqual(before);
  });
});
