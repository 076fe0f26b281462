import { describe, expect, test } from 'vitest';
import { hasPygame, playPygame } from '../../../support/pygame.ts';
import { eventually } from '../../../support/world.ts';

/** Each loop counts its rounds, and ends when another is chosen. */
const LOOPS = `
import asyncio, itertools, random, threading, time
import pygame
from pygame import display, event

pygame.init()
screen = display.set_mode((64, 48), pygame.SCALED | pygame.FULLSCREEN)
clock, chosen, rounds = pygame.time.Clock(), "uncapped", 0

def loop(*steps):
    global rounds
    name = chosen
    while chosen == name:
        rounds += 1
        for step in steps:
            step()

def halves():
    screen.fill("red")
    display.update()
    screen.fill("blue", (0, 0, 9, 9))
    display.update()

def spin():
    end = time.time() + 0.05
    while time.time() < end:
        pass

def timed():
    pygame.time.set_timer(pygame.USEREVENT, 40)
    loop(lambda: event.wait(), lambda: display.flip())
    pygame.time.set_timer(pygame.USEREVENT, 0)

async def later():
    global rounds
    while chosen == "asyncio":
        rounds += 1
        event.get()
        display.flip()
        await asyncio.sleep(0.02)

get, flip = lambda: event.get(), lambda: display.flip()
LOOPS = {
    "uncapped": lambda: loop(get, flip),
    "tick": lambda: loop(get, flip, lambda: clock.tick(25)),
    "fast": lambda: loop(get, flip, lambda: clock.tick(100)),
    "delay": lambda: loop(lambda: pygame.time.delay(100), get, flip),
    "sleep": lambda: loop(get, flip, lambda: time.sleep(0.05)),
    "spin": lambda: loop(get, flip, spin),
    "halves": lambda: loop(get, halves),
    "rects": lambda: loop(get, lambda: [display.update((x, 0, 1, 1)) for x in range(9)], lambda: clock.tick(50)),
    "undrawn": lambda: loop(get, lambda: clock.tick(20)),
    "timer": timed,
    "asyncio": lambda: asyncio.run(later()),
    "busy": lambda: loop(get),
    "waiting": lambda: loop(lambda: event.wait()),
    "pause": lambda: loop(flip, lambda: pygame.time.wait(1000)),
    "unread": lambda: loop(flip),
}
while True:
    LOOPS[chosen]()
`;

describe.skipIf(!hasPygame)('a pygame game', () => {
  test('has one frame for each round of its loop, which lasts as long as it waits', async () => {
    const game = await playPygame({ 'main.py': LOOPS });
    const measure = async (name: string, frames: number) => {
      await game.value(`chosen = "${name}"`);
      await game.step(4);
      const [rounds, ms] = await game.value('rounds, pygame.time.get_ticks()');
      await game.step(frames);
      return game.value(`rounds - ${rounds}, pygame.time.get_ticks() - ${ms}`);
    };
    const lengths = { uncapped: 1000 / 60, tick: 40, fast: 10, delay: 100, sleep: 50, halves: 1000 / 60 };
    for (const [name, ms] of Object.entries({ ...lengths, rects: 20, undrawn: 50, timer: 40, asyncio: 20 })) {
      expect.soft(await measure(name, 30), name).toEqual([30, Math.round(30 * ms)]);
      if (name === 'halves') expect(await game.value('screen.get_at((0, 0))')).toEqual([0, 0, 255, 255]);
    }
    expect((await measure('spin', 5))[0]).toBe(5);
    expect((await measure('busy', 30))[1]).toBe(500);
    expect(await measure('pause', 120)).toEqual([2, expect.closeTo(2000, -2)]);
    await game.value('chosen = "waiting"');
    await game.step(70);
    expect(await measure('waiting', 30)).toEqual([0, 500]);
    expect(await game.value('screen.get_size()')).toEqual([64, 48]);
  });

  test('reads its events in any way, and polls the same keys', async () => {
    const game = await playPygame({ 'main.py': LOOPS.replace('"uncapped", 0', '"unread", 0') });
    await game.value('event.set_blocked(pygame.TEXTINPUT)');
    await game.call('input/key', { key: 'Shift+a', state: 'down' });
    await game.call('input/mouse', { x: 5, y: 6, wheel: 1 });
    await game.value('event.post(event.Event(pygame.USEREVENT, mine=7))');

    expect(await game.value('event.peek(pygame.TEXTINPUT), event.peek([pygame.KEYDOWN])')).toEqual([
      false,
      true,
    ]);
    expect(await game.value('[e.button for e in event.get(pygame.MOUSEBUTTONDOWN)]')).toEqual([5]);
    expect(await game.value('event.poll().key == pygame.K_LSHIFT, event.wait().unicode')).toEqual([
      true,
      'A',
    ]);
    await game.value('event.clear([pygame.MOUSEMOTION, pygame.MOUSEBUTTONUP])');
    expect(await game.value('[e.mine for e in event.get(exclude=pygame.MOUSEWHEEL)]')).toEqual([7]);
    expect(await game.value('event.poll().y, event.poll().type == pygame.NOEVENT')).toEqual([-1, true]);
    const polled = 'keys = pygame.key.get_pressed()\nkeys[pygame.K_a], keys[pygame.K_b], sum(keys)';
    expect(await game.value(polled)).toEqual([true, false, 2]);
    expect(await game.value('pygame.key.get_mods() == pygame.KMOD_LSHIFT')).toBe(true);
  });

  test('has the same chance with the same seed, also from a thread that loads', async () => {
    const source = `
import random, subprocess, threading, time, pygame
screen = pygame.display.set_mode((64, 48))
subprocess.run(["sleep", "0.05"], timeout=10)
drawn, frames, ticks = [], 0, pygame.time.get_ticks()
def load():
    global loaded
    sum(range(5_000_000))
    loaded = frames, random.random()
threading.Thread(target=load).start()
drawn = [random.Random().random(), list({"a", "b", "c", "d", "e", "f", "g"}), time.time()]
while not pygame.event.get(pygame.QUIT):
    frames += 1
    drawn.append(random.random())
    pygame.display.flip()
`;
    const game = await playPygame({ 'main.py': source });
    const run = async () => (await game.step(3)) && game.value('loaded, drawn');
    const first = await run();
    await game.ok('games_restart');
    expect(await run()).toEqual(first);
    expect([first[0][0], await game.value('ticks')]).toEqual([0, 0]);
  });

  test('runs at its own speed with no seed, and its clock stands still while it is frozen', async () => {
    const source = LOOPS.replace('"uncapped", 0', '"tick", 0');
    const game = await playPygame({ 'main.py': source }, { seed: undefined, frozen: false });
    await eventually(async () => expect(await game.value('rounds')).toBeGreaterThan(12));
    expect(await game.value('clock.get_fps()')).toBeLessThan(25.1);
    await game.call('time/freeze');
    const ticks = await game.value('pygame.time.get_ticks()');
    expect(await game.value('sum(range(3_000_000)) and pygame.time.get_ticks()')).toBe(ticks);
  });
});
