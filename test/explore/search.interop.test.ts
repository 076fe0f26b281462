import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, test } from 'vitest';
import { parse, stringify } from 'yaml';
import { faintTexts, HOSTILE, inBrowser, open, PHONE } from '../support/browser.ts';
import { folderWith, hasLove, loveProject } from '../support/love.ts';
import { createWorld, ROOT } from '../support/world.ts';

function exploring(main: string, entry: object = {}) {
  const project = folderWith({ 'main.lua': main });
  const world = createWorld({ g: { ...loveProject(project), ...entry } });
  const explore = (...flags: string[]) => world.cli('explore', 'g', '--json', '--seed', '1', ...flags);
  const edit = (from: string, to: string) => writeFileSync(join(project, 'main.lua'), main.replace(from, to));
  return { world, explore, edit };
}

const stepsOf = (file: string) => parse(readFileSync(file, 'utf8')).steps;

/** The key lies to the left, and the door to the right. All else is noise. */
const CORRIDOR = `
function love.load() time, ticks, score, sparks = 0, 0, 0, {} end
function love.keypressed(key)
  if key == "return" and not hero then hero, ghost = { x = 0, y = 0 }, { x = 0, y = 0 } end
end
function love.update(dt)
  time, ticks = time + dt, ticks + 1
  if not hero then return end
  score = score + 7
  ghost.x, ghost.y = ghost.x + love.math.random(-9, 9), ghost.y + love.math.random(-9, 9)
  table.insert(sparks, 1, { x = love.math.random(800), y = love.math.random(600), age = 0 })
  sparks[ticks % 9 + 1] = nil
  local way = (love.keyboard.isDown("right") and 1 or 0) - (love.keyboard.isDown("left") and 1 or 0)
  hero.x = math.max(-400, math.min(400, hero.x + 4 * way))
  hero.key = hero.key or hero.x == -400
  hero.out = hero.out or hero.key and hero.x == 400
end
function love.draw() love.graphics.print(hero and "Score " .. score or TITLE or "Press Enter") end
function cheat()
  hero.out = true
end`;

describe.runIf(hasLove)('a search', () => {
  test('proves a goal with a scenario that plays the game, and fails once the level cannot be won', async () => {
    const { world, explore, edit } = exploring(CORRIDOR);
    // On the title screen this code fails, as there is no hero yet.
    const { code, json } = await explore('--goal', 'hero.out', '--steps', '3000');

    expect({ code, ...json }).toMatchObject({ code: 0, goal: { reached: true }, findings: [] });
    expect(json.warnings).toBeUndefined();
    expect(stepsOf(json.goal.file).at(-1)).toMatchObject({ arguments: { code: 'hero.out' } });
    expect(readFileSync(json.goal.file, 'utf8').match(/key:/g).length).toBeLessThan(20);
    expect(await world.cli('test', json.goal.file)).toMatchObject({ code: 0 });

    edit('hero.x == -400', 'hero.x < -400');
    expect((await world.cli('test', json.goal.file)).code).toBe(1);
    const miss = await world.cli('explore', 'g', '--goal', 'hero.outt.x', '--steps', '20');
    expect(miss.code).toBe(1);
    expect(miss.stdout).toMatch(/failed every time.*reached \d+ places?.*lines ran.*was not reached/s);
    expect(await explore('--goal', 'hero.out ==')).toMatchObject({
      code: 2,
      json: { message: expect.stringContaining('does not parse') },
    });
  });

  test('keeps its places between runs, and drops those that an edit has put out of reach', async () => {
    const { world, explore, edit } = exploring(CORRIDOR);
    const sample = readFileSync(join(ROOT, 'test/compat/samples/gabs-2.2/corpus/g.json'), 'utf8');
    // Two moves of its own would not get to the key, where the sample's first place lies.
    const goOn = async () =>
      (await explore('--corpus', 'corpus', '--steps', '2', '--guide', 'hero.key and 5 or 1')).json;
    world.write('corpus/g.json', sample);

    expect(await goOn()).toMatchObject({ guide: 5, corpus: { loaded: 2, dropped: 0, unreplayed: 1 } });
    expect(world.read('corpus/g.json')).not.toBe(sample);
    expect(await goOn()).toMatchObject({ guide: 5, corpus: { dropped: 0 } });

    edit('hero.x == -400', 'false');
    world.write('corpus/g.json', sample);
    expect(await goOn()).toMatchObject({ guide: 1, corpus: { dropped: 1 } });
    expect(world.read('corpus/g.json')).not.toContain('"value":"true"');

    world.write('corpus/g.json', '{"format": 2}');
    expect((await explore('--corpus', 'corpus')).json.message).toContain('from a later GABS');
    expect(world.read('corpus/g.json')).toBe('{"format": 2}');
  });

  inBrowser('is not flooded by noise, makes the same moves for a seed, and shows what it saw', async () => {
    const { world, explore } = exploring(`TITLE = [[${HOSTILE}]]${CORRIDOR}`);
    const { json } = await explore('--steps', '400', '--report', 'out/page.html', '--coverage', 'lines');

    // The corridor is 17 cells long, with and without the key and the way out.
    expect(json.places).toBeGreaterThan(15);
    expect(json.places).toBeLessThan(120);
    expect(json.coverage.lines - json.coverage.hit).toBe(1);
    expect(world.read('lines/lcov.info')).toContain('FNDA:0,cheat');
    const again = await explore('--steps', '400');
    expect({ ...again.json, seconds: 0 }).toEqual({ ...json, seconds: 0 });

    const { page, problems, texts } = await open(pathToFileURL(join(world.home, 'out/page.html')), {
      viewport: PHONE,
    });
    await texts('.tiles b').toEqual(
      expect.arrayContaining([expect.stringContaining('<img src=x'), expect.stringMatching(/^Score \d+$/)]),
    );
    expect(await page.locator('.tiles img').count()).toBe(json.screens);
    await texts('.map b').toEqual(['hero']);
    expect(await page.locator('.map rect').count()).toBeGreaterThan(10);
    await texts('.functions code').toEqual(['cheat']);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(PHONE.width);
    expect([...problems, ...(await faintTexts(page))]).toEqual([]);
  });

  test('drags a thing onto a thing, and writes that by their texts', async () => {
    const { explore } = exploring(
      `local function near(x, y, left) return x >= left and x < left + 60 and y >= 300 and y < 320 end
      function love.mousepressed(x, y) held = near(x, y, 100) end
      function love.mousereleased(x, y) assert(not (held and near(x, y, 600)), "The goblin has no armour") end
      function love.draw() love.graphics.print("Sword", 100, 300) love.graphics.print("Goblin", 600, 300) end`,
    );
    const { json } = await explore('--steps', '600');
    expect(json.findings).toMatchObject([{ kind: 'crash', reproduced: true }]);
    expect(stepsOf(json.findings[0].file).at(-1).arguments).toMatchObject({
      text: 'Sword',
      to: { text: 'Goblin' },
    });
  });

  test('turns a captured mouse and pushes a stick, in two copies at once', async () => {
    const { explore } = exploring(
      `love.mouse.setRelativeMode(true)
      turned = 0
      function love.mousemoved(_, _, dx) if not love.mouse.isDown(1) and math.abs(dx) == 8 then turned = turned + 1 end end
      function love.gamepadaxis(_, _, value) pushed = pushed or math.abs(value) > 0.9 end`,
    );
    const { json } = await explore('--goal', 'turned > 100 and pushed', '--steps', '2000', '--jobs', '2');
    expect(json.goal.reached).toBe(true);
    expect(readFileSync(json.goal.file, 'utf8')).toMatch(/(?=.*dx:)(?=.*axis:)/s);
  });

  test("reaches a goal with a player's inputs alone, unless a tool is named", async () => {
    const { explore } = exploring('love.gabs.tool("level/skip", "Wins.", function() won = true end)');
    const reached = async (...flags: string[]) =>
      (await explore('--goal', 'won', '--steps', '80', ...flags)).json.goal.reached;
    expect([await reached(), await reached('--tools', 'level/*')]).toEqual([false, true]);
  });

  test('sees an invariant that fails for one move only', async () => {
    const { explore, world } = exploring(
      `bad = false
      function love.keypressed(key)
        if not seen and key == "left" then bad = armed == true end
        if key == "right" then armed = true end
      end
      function love.update() if bad and not love.keyboard.isDown("left") then bad, seen = false, true end end`,
    );
    const check = { tool: 'script/eval', arguments: { code: 'bad' }, expect: '!value' };
    world.write(
      'watch.yaml',
      stringify({ game: 'g', invariants: [check], steps: [{ tool: 'time/step', arguments: { frames: 1 } }] }),
    );
    const { json } = await explore('--steps', '60', '--from', 'watch.yaml');
    expect(json.findings).toMatchObject([{ kind: 'invariant', reproduced: true }]);
  });

  test('takes a slow load for no hang, and gets past it', async () => {
    const { explore } = exploring(
      `local ffi = require("ffi")
      ffi.cdef("int poll(void *, unsigned long, int);")
      function love.keypressed(key)
        if key == "space" and not loaded then ffi.C.poll(nil, 0, 6000) loaded = true end
      end`,
    );
    const { code, json } = await explore(
      '--steps',
      '80',
      '--tools',
      'input/key',
      '--guide',
      'loaded and 2 or 1',
    );
    expect({ code, ...json }).toMatchObject({ code: 0, findings: [], guide: 2 });
  });
});
