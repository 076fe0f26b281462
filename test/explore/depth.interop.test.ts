import { describe, expect, test } from 'vitest';
import { folderWith, hasLove, loveProject } from '../support/love.ts';
import { createWorld } from '../support/world.ts';

/** The greatest value that the game's global `reached` had. It changes only at the very end, so it guides nothing. */
async function reached(files: Record<string, string>, steps: number, scene?: object[]) {
  const world = createWorld({ g: loveProject(folderWith(files)) });
  if (scene) world.write('scene.yaml', JSON.stringify({ game: 'g', steps: scene }));
  const flags = ['--json', '--seed', '1', '--steps', `${steps}`, '--guide', 'reached or 0'];
  const { json } = await world.cli('explore', 'g', ...flags, ...(scene ? ['--from', 'scene.yaml'] : []));
  expect(json).toMatchObject({ findings: [] });
  expect(json.warnings).toBeUndefined();
  return json.guide;
}

describe.runIf(hasLove)('a search', () => {
  test('jumps a row of gaps', async () => {
    const main = `
      local hero = { x = 20, y = 0, vy = 0 }
      function love.keypressed(key) if key == "space" and hero.y == 0 then hero.vy = -8 end end
      function love.update()
        local way = (love.keyboard.isDown("right") and 1 or 0) - (love.keyboard.isDown("left") and 1 or 0)
        local was = hero.y
        hero.x, hero.vy = math.max(0, hero.x + 3 * way), hero.vy + 0.35
        hero.y = hero.y + hero.vy
        if was <= 0 and hero.y >= 0 and hero.x % 300 < 220 then hero.y, hero.vy = 0, 0 end
        if hero.y > 200 then hero.x, hero.y, hero.vy = 20, 0, 0 end
        if hero.x > 2150 then reached = 1 end
      end`;
    expect(await reached({ 'main.lua': main }, 3000)).toBe(1);
  });

  test('takes a key through a maze to its door, by controls that the source does not quote', async () => {
    const main = `
      local MAP = {
        "###################",
        "#   #     #     #K#",
        "# # # ### # ### # #",
        "# #   # #   #     #",
        "# ##### ######### #",
        "#     DT#         #",
        "###################",
      }
      local hero = { x = 2, y = 2, key = false }
      local STEPS = { w = { 0, -1 }, a = { -1, 0 }, s = { 0, 1 }, d = { 1, 0 } }
      function love.keypressed(key)
        local step = STEPS[key] or { 0, 0 }
        local x, y = hero.x + step[1], hero.y + step[2]
        local tile = MAP[y]:sub(x, x)
        if tile == "#" or tile == "D" and not hero.key then return end
        hero.x, hero.y, hero.key = x, y, hero.key or tile == "K"
        if tile == "T" then reached = 1 end
      end`;
    expect(await reached({ 'main.lua': main }, 3000)).toBe(1);
  });

  test("saves up for a ware, where the purse is a module's local and most buttons empty it", async () => {
    const shop = `
      local gold, ore, screen = 0, 0, "mine"
      local ROWS = { mine = { "Dig", "Shop", "Give up" }, shop = { "Sell", "Ale", "Cart", "Back" } }
      local shop = {}
      function shop.draw() for row, text in ipairs(ROWS[screen]) do love.graphics.print(text, 100, 100 * row) end end
      function shop.click(x, y)
        local text = x > 90 and x < 160 and y % 100 < 20 and ROWS[screen][math.floor(y / 100)]
        if text == "Dig" then ore = math.min(3, ore + 1)
        elseif text == "Sell" then gold, ore = gold + ore, 0
        elseif text == "Ale" then gold = math.max(0, gold - 4)
        elseif text == "Give up" then gold, ore = 0, 0
        elseif text == "Cart" and gold >= 25 then reached = 1
        elseif text == "Shop" or text == "Back" then screen = text == "Shop" and "shop" or "mine" end
      end
      return shop`;
    const main = `local shop = require("shop")
      function love.draw() shop.draw() end
      function love.mousepressed(x, y) shop.click(x, y) end`;
    expect(await reached({ 'main.lua': main, 'shop.lua': shop }, 1200)).toBe(1);
  });

  test('draws the canvases of a game that reads them', async () => {
    const main = `
      local canvas = love.graphics.newCanvas(4, 4)
      function love.update()
        love.graphics.setCanvas(canvas)
        love.graphics.rectangle("fill", 0, 0, 4, 4)
        love.graphics.setCanvas()
        reached = canvas:newImageData():getPixel(1, 1)
      end`;
    expect(await reached({ 'main.lua': main }, 3)).toBe(1);
  });

  test('draws for a scene that takes a picture', async () => {
    const scene = [{ tool: 'time/step', arguments: { frames: 1 } }, { tool: 'screen/capture' }];
    expect(await reached({ 'main.lua': 'reached = 1 function love.draw() end' }, 3, scene)).toBe(1);
  });
});
