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
    expect(await reached({ 'main.lua': main, 'shop.lua': shop }, 2000)).toBe(1);
  });

  test('earns by errands between places, and spends it at a third', async () => {
    const main = `
      local me, places = { x = 400, y = 300, coins = 0, parcel = false }, {
        post = { x = 200, y = 300 }, mill = { x = 600, y = 200 }, shop = { x = 400, y = 500 },
      }
      local function at(place) return math.abs(place.x - me.x) < 40 and math.abs(place.y - me.y) < 40 end
      function love.keypressed(key)
        if key ~= "e" then return end
        if at(places.post) then me.parcel = true end
        if at(places.mill) and me.parcel then me.parcel, me.coins = false, me.coins + 1 end
        if at(places.shop) and me.coins >= 10 then reached = 1 end
      end
      local function axis(less, more)
        return (love.keyboard.isDown(more) and 4 or 0) - (love.keyboard.isDown(less) and 4 or 0)
      end
      function love.update()
        me.x = math.max(150, math.min(650, me.x + axis("left", "right")))
        me.y = math.max(150, math.min(550, me.y + axis("up", "down")))
      end`;
    expect(await reached({ 'main.lua': main }, 3000)).toBe(1);
  });

  test('tells rooms apart that it enters by walking off the screen', async () => {
    const main = `
      local hero, sector, wait = { x = 3, y = 3 }, 0, 0
      function love.update()
        wait = wait - 1
        local dx = (love.keyboard.isDown("right") and 1 or 0) - (love.keyboard.isDown("left") and 1 or 0)
        local dy = (love.keyboard.isDown("down") and 1 or 0) - (love.keyboard.isDown("up") and 1 or 0)
        if wait > 0 or dx == 0 and dy == 0 then return end
        wait, hero.y = 10, math.max(1, math.min(5, hero.y + dy))
        local x, door = hero.x + dx, function(index) return index * 3 % 5 + 1 end
        if x == 10 and hero.y == door(sector) then hero.x, sector = 1, sector + 1
        elseif x == 0 and sector > 0 and hero.y == door(sector - 1) then hero.x, sector = 9, sector - 1
        else hero.x = math.max(1, math.min(9, x)) end
        if sector == 12 then reached = 1 end
      end`;
    expect(await reached({ 'main.lua': main }, 5000)).toBe(1);
  });

  test('jumps the fences of a runner that stands still in a moving world', async () => {
    const main = `
      local hero, distance = { x = 100, y = 0, vy = 0 }, 0
      function love.keypressed(key) if key == "space" and hero.y == 0 then hero.vy = -8 end end
      function love.update()
        distance, hero.vy = distance + 4, hero.vy + 0.4
        hero.y = math.min(0, hero.y + hero.vy)
        if hero.y == 0 then hero.vy = 0 end
        if distance % 400 > 370 and hero.y > -20 then distance, hero.y, hero.vy = 0, 0, 0 end
        if distance > 3200 then reached = 1 end
      end`;
    expect(await reached({ 'main.lua': main }, 3000)).toBe(1);
  });

  test('drags each piece onto the slot with its name', async () => {
    const main = `
      local NAMES, placed, count = { "Ash", "Elm", "Oak", "Yew", "Fir", "Box", "Bay", "Fig" }, {}, 0
      local function row(x, y, left) return x > left - 10 and x < left + 90 and y % 60 < 20 and NAMES[math.floor(y / 60)] end
      function love.mousepressed(x, y) held = row(x, y, 100) end
      function love.mousereleased(x, y)
        local slot = row(x, 555 - y, 600)
        if not (held and slot) or placed[held] then return end
        if slot == held then placed[held], count = true, count + 1 else placed, count = {}, 0 end
        if count == #NAMES then reached = 1 end
      end
      function love.draw()
        for index, name in ipairs(NAMES) do
          if not placed[name] then love.graphics.print(name, 100, 60 * index) end
          love.graphics.print(name .. " slot", 600, 540 - 60 * index)
        end
      end`;
    expect(await reached({ 'main.lua': main }, 600)).toBe(1);
  });

  test('merges pieces that have no text, beside a bee and a key that deals anew', async () => {
    const main = `
      local board, bee, points, held = {}, { x = 0, y = 0, time = 0 }, 0
      local function cell(x, y) return x > 100 and x < 400 and y > 100 and y < 400 and math.floor(x / 100) + 3 * math.floor(y / 100) - 3 end
      local function sow() local at = love.math.random(9) if board[at] == 0 then board[at] = 1 else sow() end end
      function love.load() board, points = { 0, 0, 0, 0, 0, 0, 0, 0, 0 }, 0 for _ = 1, 7 do sow() end end
      function love.keypressed(key) if key == "r" then love.load() end end
      function love.mousepressed(x, y) held = (board[cell(x, y)] or 0) > 0 and cell(x, y) or nil end
      function love.mousereleased(x, y)
        local from, to = held, cell(x, y)
        held = nil
        if not (from and to) or from == to or board[from] ~= board[to] then return end
        board[from], board[to], points = 0, board[to] + 1, points + 1
        if board[to] == 6 then reached = 1 end
        sow()
      end
      function love.update(dt)
        bee.time = bee.time + dt
        bee.x, bee.y = 400 + 300 * math.sin(bee.time / 2), 50 + 20 * math.sin(3 * bee.time)
      end
      function love.draw()
        for at, size in ipairs(board) do
          love.graphics.setColor(size / 6, 0.5, 0)
          love.graphics.circle("fill", 150 + (at - 1) % 3 * 100, 150 + math.floor((at - 1) / 3) * 100, 7 * size)
        end
      end`;
    expect(await reached({ 'main.lua': main }, 800)).toBe(1);
  });

  test('fills orders from a shelf, and carries each to the guest', async () => {
    const main = `
      local SHELF, plate, order, coins, hand = { "Bun", "Egg", "Ham", "Cheese", "Leek", "Onion" }, {}, {}, 0
      local function near(x, y, at_x, at_y) return math.abs(x - at_x) < 55 and math.abs(y - at_y) < 40 end
      function love.load()
        local first = love.math.random(4)
        plate, order = {}, { SHELF[first], SHELF[first + 1], SHELF[first + 2] }
      end
      function love.mousepressed(x, y)
        hand = #plate > 0 and near(x, y, 400, 300) and "plate" or y > 480 and SHELF[math.floor(x / 120)] or nil
      end
      function love.mousereleased(x, y)
        if hand == "plate" and near(x, y, 400, 100) then
          coins = coins + (table.concat(plate) == table.concat(order) and 1 or 0)
          if coins == 8 then reached = 1 end
          love.load()
        elseif hand and hand ~= "plate" and #plate < 4 and near(x, y, 400, 300) then plate[#plate + 1] = hand end
        hand = nil
      end
      function love.draw()
        love.graphics.printf("I want " .. table.concat(order, ", "), 0, 95, 800, "center")
        love.graphics.circle("fill", 400, 300, 40)
        for index, name in ipairs(SHELF) do love.graphics.print(name, 120 * index + 20, 500) end
      end`;
    expect(await reached({ 'main.lua': main }, 1500)).toBe(1);
  });

  test('returns to a place in a window that has grown on the way', async () => {
    const main = `
      local page = 0
      local function place() return page == 0 and 50 or 700, 50 + page % 4 * 100 end
      function love.draw() love.graphics.print("Next", place()) end
      function love.mousepressed(x, y)
        local left, top = place()
        if math.abs(x - left) > 40 or math.abs(y - top) > 20 or page == 12 then return end
        if page == 0 then love.window.setMode(800, 600) end
        page = page + 1
        if page == 12 then reached = 1 end
      end`;
    const conf = 'function love.conf(t) t.window.width, t.window.height = 200, 100 end';
    expect(await reached({ 'main.lua': main, 'conf.lua': conf }, 500)).toBe(1);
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
