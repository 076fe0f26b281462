import { readFileSync } from 'node:fs';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { hasLove, playLove, spawnLove } from '../../../support/love.ts';
import { eventually, refusal } from '../../../support/raw-client.ts';

const conf = (more = '') => `function love.conf(t) t.window.width, t.window.height = 64, 48 ${more} end`;

const COUNTER = `
updates, presses = 0, 0
function love.load() love.event.pump() loaded = true end
function love.update(dt) updates = updates + 1 end
function love.keypressed() presses = presses + 1 end
function love.draw() love.graphics.clear(updates / 255, 0, 0) end
local function events()
  love.event.pump()
  for name, a, b in love.event.poll_i do if name == "quit" then return true end love.handlers[name](a, b) end
end
local function draw() love.draw() love.graphics.present() end
`;

const LOOPS = {
  'the default loop': '',
  'a game that reuses the names of libraries': 'debug, next, io, select, error = true, 1, 2, 3, 4',
  'an old endless loop': `function love.run() love.event.pump() love.load()
    while not events() do love.timer.step() love.update(love.timer.getDelta()) draw() love.timer.sleep(0.001) end end`,
  'a loop that sleeps until the clock has moved': `function love.run() love.load() local last = 0
    return function()
      if events() then return 0 end love.update(love.timer.step())
      while love.timer.getTime() - last < 1 / 30 do love.timer.sleep(0.0005) end
      last = love.timer.getTime() draw()
    end end`,
  'a loop that spins on the clock and pumps twice': `function love.run() love.load()
    return function()
      local due = love.timer.getTime() + 0.004
      love.timer.step() if events() or events() then return 0 end love.update()
      while love.timer.getTime() < due do end draw()
    end end`,
  'a loop that draws only at first': `function love.run() love.load()
    return function()
      if events() then return 0 end love.update(love.timer.step())
      if updates < 3 then draw() end love.timer.sleep(0.01)
    end end`,
};

async function redOf({ image }: { image: string }) {
  return (await sharp(Buffer.from(image, 'base64')).raw().toBuffer())[0];
}

describe.skipIf(!hasLove)('time in a LÖVE game', () => {
  test.each(Object.entries(LOOPS))('%s is frozen, stepped, seen and stopped', async (_, loop) => {
    const server = await spawnLove({
      'conf.lua': conf(),
      'main.lua': `${COUNTER}${loop}\nfunction love.quit() end`,
    });
    const game = await server.join();

    expect(await game.value('{ updates, loaded }')).toEqual([0, true]);
    expect(await game.call('screen/capture')).toMatchObject({
      width: 64,
      note: expect.stringContaining('time/step'),
    });
    expect(await game.step(30)).toEqual({ frame: 30, stepped: 30 });
    expect(await game.step(99, 'updates == 40')).toEqual({ frame: 40, stepped: 10, matched: true });
    expect(await game.step(4, 'updates == 0')).toMatchObject({ stepped: 4, matched: false });
    await game.call('input/key', { key: 'a' });

    for (const _again of [1, 2]) expect(await redOf(await game.call('screen/capture'))).toBe(50);
    expect(await game.value('{ updates, presses }')).toEqual([50, 1]);
    expect(await game.state('frame', 'frozen')).toEqual({ frame: 50, frozen: true });

    server.child.kill('SIGTERM');
    expect(await server.exitCode).toBe(0);
    expect(server.output()).not.toContain('Error');
  });

  test('with no sound device, a signal still ends the game', async () => {
    const server = await spawnLove({ 'conf.lua': conf(), 'main.lua': '' }, { ALSOFT_DRIVERS: 'none' });
    await server.join();
    await server.logged('Could not open device');
    server.child.kill('SIGTERM');
    await eventually(() => expect(server.child.exitCode).toBe(0));
  });

  test('a loop that waits for events still answers', async () => {
    const game = await playLove({
      'conf.lua': conf(),
      'main.lua': `${COUNTER} function love.run() return function()
        local name, a = love.event.wait() love.handlers[name](a) draw() end end`,
    });
    await game.call('input/key', { key: 'Enter' });
    expect(await game.value('presses')).toBe(1);
  });

  test('modules can be off, or be loaded late', async () => {
    const off = 'for name in pairs(t.modules) do t.modules[name] = false end';
    const game = await playLove({ 'conf.lua': conf(off), 'main.lua': COUNTER });

    await game.call('input/key', { key: 'a', frames: 5 });
    expect(await game.value('{ updates, presses, love.mouse == nil }')).toEqual([5, 1, true]);
    await expect(game.call('screen/capture')).rejects.toMatchObject(refusal(-32401, 'graphics'));
    expect(await game.call('perf/read')).toMatchObject({ frame: 5, memoryBytes: expect.any(Number) });
    expect(await game.value('require("love.timer").getTime()')).toBe(5 / 60);
  });

  test('running free never outruns real time', async () => {
    const game = await playLove(
      {
        'conf.lua': conf(),
        'main.lua': 'total, n = 0, 0 function love.update(dt) total, n = total + dt, n + 1 end',
      },
      { GABS_LOVE_FROZEN: '0', GABS_LOVE_SEED: '1' },
    );
    const began = performance.now();
    const first = await game.value('n');
    await eventually(async () => expect(await game.value('n')).toBeGreaterThan(first + 40));
    expect(await game.call('screen/capture')).not.toHaveProperty('note');
    const { frame } = await game.call('time/freeze');
    expect(frame - first).toBeLessThan(((performance.now() - began) / 1000) * 60 + 6);
    expect(await game.value('total')).toBeCloseTo(frame / 60);
  });

  test('with no seed the clock is real, yet a freeze leaves no gap in it', async () => {
    const game = await playLove({ 'conf.lua': conf(), 'main.lua': '' }, { GABS_LOVE_FROZEN: '0' });
    const times = () => game.value('{ love.timer.getTime(), require("socket").gettime() }');
    await game.call('time/freeze');
    const [frozenAt, realThen] = await times();
    await eventually(async () => expect((await times())[1]).toBeGreaterThan(realThen + 0.5));

    const [stillAt, realBefore] = await times();
    await game.call('time/resume');
    const [resumedAt, realAfter] = await times();
    expect(stillAt).toBe(frozenAt);
    expect(resumedAt - frozenAt).toBeGreaterThan(0);
    expect(resumedAt - frozenAt).toBeLessThan(realAfter - realBefore + 0.01);
  });

  test.runIf(process.platform === 'linux')('a frozen game sleeps', async () => {
    const server = await spawnLove({ 'conf.lua': conf(), 'main.lua': COUNTER });
    await (await server.join()).step(1);
    // Only a thread that blocks gives up its turn.
    const naps = () =>
      Number(
        /^voluntary_ctxt_switches:\s+(\d+)/m.exec(
          readFileSync(`/proc/${server.child.pid}/status`, 'utf8'),
        )?.[1],
      );
    const before = naps();
    await eventually(() => expect(naps()).toBeGreaterThan(before + 8));
  });

  test('a seed settles every source of chance', async () => {
    const main = `
local early = { math.random(), love.math.random() }
math.randomseed(os.time())
function chance()
  local order = ""
  for key in pairs({ 1, ant = 1, bee = 1, cat = 1, dog = 1, eel = 1, fox = 1, gnu = 1 }) do order = order .. key end
  return { early, math.random(), order, os.clock(), os.date("!%c"), love.timer.getTime(), love.timer.getFPS(),
    require("socket").gettime(), select(3, love.window.getMode()).refreshrate }
end`;
    const run = async (seed: string) => {
      const game = await playLove({ 'conf.lua': conf(), 'main.lua': main }, { GABS_LOVE_SEED: seed });
      await game.step(90);
      return game.value('chance()');
    };
    const [first, second, other] = [await run('7'), await run('7'), await run('8')];

    expect(second).toEqual(first);
    expect(first).toMatchObject({ 2: '1antbeecatdogeelfoxgnu', 3: 1.5, 5: 1.5, 6: 60, 8: 60 });
    for (const path of ['0.0', '0.1', '1']) {
      const pick = (values) => path.split('.').reduce((value, key) => value[key], values);
      expect(pick(other)).not.toBe(pick(first));
    }
  });
});
