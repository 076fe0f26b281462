import { cpSync, existsSync, readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { readPicture } from '../support/windows-of.ts';
import { createWorld, ROOT } from '../support/world.ts';

const MR_RESCUE = '/usr/share/games/mrrescue/mrrescue.love';
const installed = [MR_RESCUE, '/usr/bin/Xvfb'].every(existsSync);
const env = { DISPLAY: '', WAYLAND_DISPLAY: '', LOVE: '' };

describe.runIf(installed || process.env.CI)('gabs init', () => {
  // For the engines, see installed.interop.test.ts.
  test('--ci gives a program a smoke test that passes in another checkout, and no workflow', async () => {
    const world = createWorld();
    const cwd = join(world.home, 'game');
    cpSync(join(ROOT, 'test/fixtures/window-game'), join(cwd, 'build/data'), { recursive: true });
    world.script('game/build/play.sh', 'exec love data');

    const { json, stderr } = await world.gabs(['init', 'build/play.sh', '--ci', '--json'], { cwd, env }).done;
    expect(json, JSON.stringify(json)).toEqual({
      gameId: 'play',
      bridge: 'none',
      screenshot: expect.any(String),
    });
    expect((await readPicture(readFileSync(json.screenshot))).share('000000')).toBeLessThan(1);
    expect(world.claim('play')).toBeUndefined();
    expect([existsSync(join(cwd, '.github')), stderr]).toEqual([
      false,
      expect.stringContaining('No workflow'),
    ]);

    renameSync(cwd, `${cwd} 2`);
    const smoke = await world.gabs(['test', 'playtests', '--configDir', '.gabs'], { cwd: `${cwd} 2`, env })
      .done;
    expect(smoke.code, smoke.stdout + smoke.stderr).toBe(0);
  });

  test('a project that crashes fails the check, with its file and line', async () => {
    const world = createWorld();
    world.write('game/main.lua', '\nfunction love.load() error("no level") end\n');
    const { code, stderr } = await world.gabs(['init', 'game'], { env }).done;
    expect([code, stderr]).toEqual([1, expect.stringContaining('main.lua:2: no level')]);
    expect(world.claim('game')).toBeUndefined();
  });

  test('the picture is taken once it is not blank', async () => {
    const world = createWorld();
    const fadeIn =
      'function love.update() if love.timer.getTime() > 3 then love.draw = function() love.graphics.rectangle("fill", 0, 0, 9, 9) end end end';
    world.write('game/main.lua', fadeIn);
    const { json } = await world.gabs(['init', world.script('play', 'exec love game'), '--json'], { env })
      .done;
    expect((await readPicture(readFileSync(json.screenshot))).at(4, 4)).toBe('ffffff');
  });

  test('a game that is running is looked at, and left running', async () => {
    const world = createWorld();
    const words = ['init', MR_RESCUE, '--json'];
    await world.gabs([...words, '--no-check'], { env }).done;
    const { pid } = (await world.gabs(['games', 'start', 'mrrescue', '--wait', '--json'], { env }).done).json;
    try {
      expect((await world.gabs(words, { env }).done).json.screenshot).toBeDefined();
      expect(world.claim('mrrescue').gamePid).toBe(pid);
    } finally {
      await world.cli('games', 'kill', 'mrrescue');
    }
  });
});
