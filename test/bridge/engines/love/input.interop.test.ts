import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { hasLove, playLove } from '../../../support/love.ts';
import { refusal } from '../../../support/raw-client.ts';

const RECORDER = `
log, down, buttons = {}, 0, ""
for _, name in ipairs({ "keypressed", "keyreleased", "textinput", "mousepressed", "mousereleased", "wheelmoved" }) do
  love[name] = function(...)
    local parts = { name }
    for _, part in ipairs({ ... }) do if type(part) ~= "boolean" then parts[#parts + 1] = part end end
    log[#log + 1] = table.concat(parts, " ")
  end
end
function take() local taken = log; log = {}; return table.concat(taken, ", ") end
function love.update()
  if love.keyboard.isDown("right", "d") and love.keyboard.isScancodeDown({ "right" }) then down = down + 1 end
  buttons = buttons .. (love.mouse.isDown(1) and "1" or "0")
end`;

const sized = (width: number, height: number) =>
  `function love.conf(t) t.window.width, t.window.height = ${width}, ${height} end`;

describe.skipIf(!hasLove)('input to a LÖVE game', () => {
  test('a key reaches callbacks and polling for exactly its frames', async () => {
    const game = await playLove({ 'main.lua': RECORDER, 'conf.lua': sized(200, 100) });

    expect(await game.call('input/key', { key: 'ArrowRight' })).toEqual({ frame: 6 });
    expect(await game.value('take()')).toBe('keypressed right right, keyreleased right right');
    await game.call('input/key', { key: 'ArrowRight', frames: 10 });
    await game.step(5);
    expect(await game.value('{ down, #take() > 0 }')).toEqual([16, true]);

    await game.call('input/key', { key: 'Shift+a', frames: 1 });
    expect(await game.value('take()')).toBe(
      'keypressed lshift lshift, keypressed a a, textinput A, keyreleased a a, keyreleased lshift lshift',
    );
    await game.call('input/key', { key: 'Control+s', frames: 1 });
    expect(await game.value('take()')).not.toContain('textinput');

    await game.call('input/type', { text: 'é雪😀!\n' });
    const typed = await game.value('take()');
    expect([...typed.matchAll(/textinput ([^,]+)/g)].map((match) => match[1]).join('')).toBe('é雪😀!');
    expect(typed).toContain('keypressed return');
    expect((await game.state('keys')).keys).toEqual({ held: [], polled: ['d', 'ArrowRight'] });
    await expect(game.call('input/key', { key: 'Banana' })).rejects.toThrow('Banana');
  });

  test('a game with no window may set a cursor, but not one from a file that is missing', async () => {
    const game = await playLove(`love.mouse.setCursor(love.mouse.newCursor(love.image.newImageData(8, 8)))
      love.mouse.setCursor(love.mouse.getSystemCursor("hand"))`);
    expect(await game.value('love.mouse.getCursor():getType()')).toBe('hand');
    await expect(game.value('love.mouse.newCursor("hand.png")')).rejects.toThrow('hand.png');
  });

  test('the mouse takes pixels of the scaled picture', async () => {
    const game = await playLove({ 'main.lua': RECORDER, 'conf.lua': sized(2560, 200) });
    const mouse = async (args: object) => {
      await game.value('buttons = ""');
      await game.call('input/mouse', { x: 100, y: 50, frames: 3, ...args });
      return game.value('{ take(), buttons, love.mouse.getX() }');
    };

    const click = 'mousepressed 200 100 1 1, mousereleased 200 100 1 1';
    expect(await mouse({})).toEqual([click, '111', 200]);
    expect(await mouse({ action: 'double' })).toEqual([
      `${click}, mousepressed 200 100 1 2, mousereleased 200 100 1 2`,
      '0101',
      200,
    ]);
    expect(await mouse({ wheel: 2 })).toEqual(['wheelmoved 0 -2', '000', 200]);
    expect(await mouse({ to: { x: 300, y: 10 }, button: 'right' })).toEqual([
      'mousepressed 200 100 2 1, mousereleased 600 20 2 1',
      '00000000',
      600,
    ]);
    await expect(mouse({ y: 100 })).rejects.toMatchObject(refusal(-32602, '1280 by 100'));
    await expect(mouse({ action: 'drag' })).rejects.toThrow('"to"');
  });

  test('text is found where it is drawn, however it got there, and can be clicked', async () => {
    const game = await playLove({
      'conf.lua': sized(600, 400),
      'main.lua': `${RECORDER}
local g = love.graphics
local font, canvas = g.newFont(20), g.newCanvas(150, 100)
local object = g.newText(font, "Object")
canvas:renderTo(function() g.setColor(0, 0, 1) g.print("Canvas", 10, 10) end)
function love.draw()
  g.setColor(1, 0, 0) g.printf({ { 1, 1, 1 }, "Cen", { 1, 1, 1 }, "tred" }, font, 0, 10, 600, "center")
  g.push() g.translate(50, 100) g.scale(2)
  g.setColor(0, 0, 0) g.print("Play", font, 6, 6)
  g.setColor(0, 1, 0) g.print("Play", font, 5, 5) g.pop()
  g.setColor(1, 1, 1) g.draw(canvas, 300, 200, 0, 2, 2)
  g.setColor(1, 1, 0) g.draw(object, love.math.newTransform(20, 300))
  g.print("Outside", 700, 0)
  g.setColor(1, 1, 1, 0) g.print("Invisible")
end`,
    });
    await game.step(2);
    const { items } = await game.call('screen/text');
    expect(items.map(({ text }) => text)).toEqual(['Centred', 'Play', 'Canvas', 'Object']);

    const pixels = await sharp(Buffer.from((await game.call('screen/capture')).image, 'base64'))
      .removeAlpha()
      .raw()
      .toBuffer();
    for (const [index, colour] of ['100', '010', '001', '110'].entries()) {
      const lit = Array.from({ length: 600 * 400 }, (_, at) => at).filter(
        (at) =>
          [0, 1, 2].map((channel) => Number(pixels.readUInt8(at * 3 + channel) > 100)).join('') === colour,
      );
      const [xs, ys] = [lit.map((at) => at % 600), lit.map((at) => Math.floor(at / 600))];
      const { x, y, width, height } = items[index];
      const margins = [
        Math.min(...xs) - x,
        x + width - Math.max(...xs),
        Math.min(...ys) - y,
        y + height - Math.max(...ys),
      ];
      expect(
        margins.filter((margin) => margin < -3 || margin > 13),
        items[index].text,
      ).toEqual([]);
    }

    await game.call('input/mouse', { text: 'canv' });
    expect(await game.value('take()')).toMatch(/^mousepressed 3[56]\d 23\d /);
    await expect(game.call('input/mouse', { text: 'Quit' })).rejects.toThrow('"Centred", "Play"');
  });
});
