import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { folderWith, hasLove, LOVE, playLove } from '../../../support/love.ts';
import { createWorld } from '../../../support/world.ts';

async function drawing(draw: string, more = '') {
  const game = await playLove(`local g = love.graphics\n${more}\nfunction love.draw()\n${draw}\nend`);
  await game.step(1);
  return { ...game, texts: async () => (await game.call('screen/text')).items.map(({ text }) => text) };
}

const pixelOf = async ({ image }, left: number, top: number) => [
  ...(await sharp(Buffer.from(image, 'base64'))
    .extract({ left, top, width: 1, height: 1 })
    .removeAlpha()
    .raw()
    .toBuffer()),
];

describe.runIf(hasLove)('looking at LÖVE', () => {
  test('a scissor ignores the transform, and clips a canvas and the lines of one text too', async () => {
    const game = await drawing(
      `g.setCanvas(canvas) g.clear() g.print("On it", 0, 0) g.print("Off it", 0, 60) g.setCanvas()
      g.translate(100, 100) g.setScissor(100, 100, 400, 60)
      for row = 1, 9 do g.print("Row " .. row, 0, row * 20 - 20) end
      g.print("one\\ntwo\\nthree\\nfour\\nfive\\nsix", 100, 17)
      g.draw(canvas, 200, 0) g.setScissor()`,
      'local canvas = g.newCanvas(50, 50)',
    );
    expect(await game.texts()).toEqual(['Row 1', 'Row 2', 'Row 3', 'one\ntwo\nthree', 'On it']);
    await expect(game.call('input/mouse', { text: 'Row 5' })).rejects.toThrow('scrolled out of view');
  });

  test('letters that are drawn one by one become words, and the cells of a board do not', async () => {
    const game = await drawing(`
      for i = 1, 4 do for shift = 2, 0, -2 do g.print(("PLAY"):sub(i, i), i * 14 + shift, 20 + 3 * math.sin(i) + shift) end end
      local x = 0
      for c in ("Hello will you"):gmatch(".") do
        if c ~= " " then g.print(c, x, 100) end
        x = x + g.getFont():getWidth(c)
      end
      for i = 1, 3 do g.print(i, i * 30, 200) end`);
    expect(await game.texts()).toEqual(['PLAY', 'Hello will you', '1', '2', '3']);
  });

  test('a click goes to its own line of a text, and to the dialog above a dimmed menu', async () => {
    const game = await drawing(
      `g.setColor(1, 1, 1) g.printf("New game\\nOptions\\nQuit", 0, 100, 800, "center") g.print("Back", 0, 0)
      g.setColor(0, 0, 0, 0.5) g.rectangle("fill", 0, 0, 800, 600) g.setColor(1, 1, 1) g.print("Back", 0, 300)`,
      'function love.mousepressed(_, y) pressed = y end',
    );
    await game.call('input/mouse', { text: 'Quit' });
    expect(await game.value('pressed')).toBe(135);
    await game.call('input/mouse', { text: 'Back' });
    expect(await game.value('pressed')).toBe(307);
  });

  test('a game that finds its hover in love.update presses what was meant', async () => {
    const game = await drawing(
      'g.print("Save", 0, 0) g.print(hovered == "Erase" and "> Erase" or "Erase", 0, 100)',
      `function love.update() hovered = love.mouse.getY() < 50 and "Save" or "Erase" end
      function love.mousepressed() pressed = hovered end`,
    );
    for (const text of ['Erase', 'Save']) {
      await game.call('input/mouse', { text });
      expect(await game.value('pressed')).toBe(text);
    }
  });

  test("a menu's cursor that jumps is seen", async () => {
    const game = await drawing(
      'g.print("Start", 40, 0) g.print(">", 0, row)',
      'row = 0 function love.keypressed() row = 30 end',
    );
    expect((await game.call('input/key', { key: 'ArrowDown' })).seen.changed).toMatchObject([
      { text: '>', at: [5, 37] },
    ]);
  });

  test('images are actors, unless they are tiles, and a solid one hides text', async () => {
    const game = await drawing(
      `for i = 0, 99 do g.draw(tile, i % 10 * 20, 300 + math.floor(i / 10) * 20) end
      g.print("Hidden", 400, 10) g.draw(wall, 390, 0, 0, 30, 30) g.draw(hero, 50, 60)`,
      `local function image(name)
        local pixels = love.image.newImageData(20, 20)
        pixels:mapPixel(function() return 1, 0, 0, 1 end)
        pixels:encode("png", name)
        return g.newImage(name)
      end
      local tile, hero, wall = image("tile.png"), image("hero.png"), image("wall.png")`,
    );
    expect((await game.call('screen/look')).items).toEqual([
      { ref: expect.any(String), role: 'actor', name: 'hero', at: [60, 70] },
    ]);
  });

  test('frames that nobody sees are not drawn, though love.draw runs, and the last one is whole', async () => {
    const game = await drawing(
      `draws = draws + 1
      g.setScissor(0, 0, 700, 600) g.push("all") g.setScissor() g.pop()
      scissors[table.concat({ g.getScissor() }, " ")] = true
      canvas:renderTo(function() g.points(draws + 0.5, 0.5) end)
      g.setShader(slow) g.rectangle("fill", 0, 100, 800, 500) g.setShader()
      g.draw(canvas) g.rectangle("fill", updates, 50, 1, 1) g.setScissor()
      if updates == broken then g.draw(nil) end`,
      `draws, updates, scissors = 0, 0, {}
      local canvas = g.newCanvas(600, 1)
      local slow = g.newShader("vec4 effect(vec4 c, Image t, vec2 u, vec2 p) { for (int i = 0; i < 30; i++) c.r = sin(c.r + p.x); return c; }")
      function love.update() updates = updates + 1 end`,
    );
    await game.step(199);
    await game.step(1000, 'updates == 333');
    const picture = await game.call('screen/capture');
    expect(await game.value('{ draws, scissors }')).toEqual([333, { '0 0 700 600': true }]);
    expect(await pixelOf(picture, 333, 50)).toEqual([255, 255, 255]);
    expect(await pixelOf(picture, 107, 0)).toEqual([255, 255, 255]);
    expect((await game.call('perf/read')).drawCalls).toBeLessThan(8);

    await game.value('broken = 340');
    await expect(game.step(50)).rejects.toThrow();
  });

  test.each([
    ['conf.lua', { 'conf.lua': 'function love.conf(t) t.window.fullscreen = true end' }, ''],
    ['setFullscreen', {}, 'function love.load() love.window.setFullscreen(true) end'],
  ])('desktop fullscreen by %s fills the picture on a virtual display', async (_how, files, load) => {
    const main = `${load} function love.draw() love.graphics.clear(1, 0, 0) end`;
    const bridge = { type: 'love', project: folderWith({ 'main.lua': main, ...files }), frozen: true };
    const { ok, raw } = await createWorld({ g: { target: LOVE, display: 'virtual', bridge } }).server();
    await ok('games_start', { gameId: 'g', timeout: 60 });
    await ok('games_call_tool', { tool: 'time/step', arguments: { frames: 3 } });
    const { content, structuredContent: size } = await raw('games_call_tool', { tool: 'screen/capture' });
    const picture = { image: content.find(({ type }) => type === 'image').data };
    expect(size.width).toBe(1280);
    for (const [x, y] of [
      [0, 0],
      [size.width - 1, 0],
      [0, size.height - 1],
      [size.width - 1, size.height - 1],
    ])
      expect(await pixelOf(picture, x, y)).toEqual([255, 0, 0]);
  });
});
