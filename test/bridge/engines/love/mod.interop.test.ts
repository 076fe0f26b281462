import { readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { hasLove, playLove, spawnLove } from '../../../support/love.ts';
import { connectRaw, eventually, frame, refusal, TOKEN } from '../../../support/raw-client.ts';

const SMALL = 'function love.conf(t) t.window.width, t.window.height = 64, 48 end';

describe.skipIf(!hasLove)('the LÖVE bridge', () => {
  test('the game finds itself where it would be without GABS', async () => {
    const server = await spawnLove({
      'main.lua': `
        setmetatable(_G, { __index = function(_, name) error("undeclared " .. name) end })
        local keys = require("keys")
        local thread = love.thread.newThread("lib/worker.lua") thread:start() thread:wait()
        love.window.showMessageBox("Hello", "Anybody there?")
        function love.load(args) rawset(_G, "seen", { keys, #args, love.thread.getChannel("c"):pop() }) end`,
      'keys.lua': 'return "mine"',
      'lib/worker.lua': 'love.thread.getChannel("c"):push((love.filesystem.read("keys.lua")))',
    });
    const game = await server.join();

    expect(await game.value('seen')).toEqual(['mine', 0, 'return "mine"']);
    expect(await game.value('love.filesystem.getDirectoryItems("")')).toEqual([
      'keys.lua',
      'lib',
      'main.lua',
    ]);
    expect(
      await game.value('{ love.filesystem.getSource(), arg[1], love.filesystem.getIdentity() }'),
    ).toEqual([server.project, server.project, 'my gamé 100%25']);
    await game.value('assert(love.filesystem.write("save", "1"))');
    expect(readdirSync(server.project)).toEqual(['keys.lua', 'lib', 'main.lua']);
    await server.logged('[message box] Hello: Anybody there?');
  });

  test.each([
    [
      'an update',
      { 'main.lua': 'require("a.b")', 'a/b.lua': '\nfunction love.update() x.y = 1 end' },
      'a/b.lua',
      2,
    ],
    [
      'an error under a metatable of its own',
      {
        'main.lua':
          'setmetatable(love, {}) love.errorhandler = function() return print end\nfunction love.update() error("no") end',
      },
      'main.lua',
      2,
    ],
    ['a thrown table', { 'main.lua': '\n\nfunction love.draw() error({}) end' }, 'main.lua', 3],
    [
      'a bad argument',
      { 'main.lua': '\nfunction love.update() love.keyboard.isDown("nope") end' },
      'main.lua',
      2,
    ],
    ['bad text', { 'main.lua': '\nfunction love.draw() love.graphics.print(nil) end' }, 'main.lua', 2],
    ['a release', { 'main.lua': 'function love.keyreleased()\n error("no") end' }, 'main.lua', 2],
    [
      "the game's own error screen",
      {
        'main.lua':
          'function love.errorhandler() while true do end end\nfunction love.update() error("no") end',
      },
      'main.lua',
      2,
    ],
  ])('%s ends the game with file and line', async (_, files, file, line) => {
    const server = await spawnLove({ 'conf.lua': SMALL, ...files });
    const game = await server.join();

    await expect(game.call('input/key', { key: 'a' })).rejects.toThrow('Closed');
    expect(await server.exitCode).toBe(1);
    expect(game.events('error/raised')).toEqual([
      {
        file,
        line,
        text: expect.stringContaining(`${file}:${line}: `),
        stack: expect.stringMatching(`^\t${file}:${line}:`),
      },
    ]);
    expect(server.output()).toContain(`Error: ${file}:${line}: `);
  });

  test.each([
    [{ 'main.lua': '\nlocal = 1' }, 'Error: main.lua:2: '],
    [{ 'main.lua': 'require("b")', 'b.lua': '\n\nif' }, 'Error: b.lua:3: '],
    [{ 'main.lua': '', 'conf.lua': '\nerror("no")' }, 'Error: conf.lua:2: no'],
    [{ 'main.lua': '', 'conf.lua': 'function love.conf(t)\n t.screen.width = 1 end' }, 'Error: conf.lua:2: '],
    [{ 'src/main.lua': '' }, 'has no main.lua'],
  ])('a game that cannot load exits and says why: %j', async (files, message) => {
    const server = await spawnLove(files);
    expect(await server.exitCode).toBe(1);
    expect(server.output()).toContain(message);
  });

  test('eval reaches locals, and bounds what it runs and returns', async () => {
    const game = await playLove({
      'conf.lua': SMALL,
      'main.lua':
        'local score = 1 local function add() score = score + 1 end function love.update() add() end',
    });

    await game.value('score = 10');
    await game.step(2);
    expect(await game.value('local twice = score * 2; return twice')).toBe(24);
    expect(await game.call('script/eval', { code: 'nil' })).toEqual({ value: null });
    expect(
      await game.value(
        'local t = { 1 / 0, print, love.graphics.getFont(), { [5] = 2^53 }, "\\255" } t[6] = t return t',
      ),
    ).toEqual(['inf', expect.stringMatching(/^<function/), '<Font>', { 5: 2 ** 53 }, '\ufffd', '<cycle>']);

    for (const huge of [
      'local t = {} for i = 1, 1e6 do t[i] = i end return t',
      'local t = {} for i = 1, 1e5 do t = { t, t } end return t',
      '("x"):rep(5e7)',
    ]) {
      const result = await game.call('script/eval', { code: huge });
      expect([result.truncated, JSON.stringify(result).length < 1.1e6]).toEqual([true, true]);
    }

    await expect(game.value('1 +')).rejects.toMatchObject(refusal(-32602, 'does not parse'));
    await expect(game.value('\nnobody.x')).rejects.toMatchObject(refusal(-32603, 'eval:2:'));
    await expect(game.step(9, 'nobody.x')).rejects.toMatchObject(refusal(-32603, 'nobody'));
    await expect(
      game.value('while true do pcall(function() while true do end end) end'),
    ).rejects.toMatchObject(refusal(-32603, 'was stopped'));
    expect(await game.step(1)).toEqual({ frame: 4, stepped: 1 });
  });

  test('a game adds a tool, an event and state in a line each', async () => {
    const game = await playLove({
      'conf.lua': SMALL,
      'main.lua': `local hero = { gold = 0 } hero.self = hero
if love.gabs then love.gabs.state("hero", function() return hero end) end
if love.gabs then love.gabs.tool("gold/give", "Gives gold.", function(args) hero.gold = hero.gold + args.amount end) end
if love.gabs then love.gabs.tool("gold/take", "Takes gold.", function() love.gabs.refuse("Too poor.") end) end
function love.keypressed(key) if love.gabs then love.gabs.emit("hero/jumped", { key = key }) end end`,
    });

    expect(await game.call('gold/give', { amount: 5 })).toEqual({});
    expect((await game.state()).hero).toEqual({ gold: 5, self: '<cycle>' });
    await expect(game.call('gold/give')).rejects.toMatchObject(refusal(-32603, 'main.lua:3:'));
    await expect(game.call('gold/take')).rejects.toMatchObject(refusal(-32402, 'Too poor.'));
    await game.call('input/key', { key: 'Space' });
    expect(game.events('hero/jumped')).toEqual([{ key: 'space' }]);
  });

  test('refuses a wrong token, and outlives bad frames and bad calls', async () => {
    const server = await spawnLove({ 'conf.lua': SMALL, 'main.lua': '' });
    const game = await server.join();

    const stranger = await connectRaw(server.port);
    await expect(stranger.hello(`${TOKEN}0`)).rejects.toMatchObject(refusal(-32101));
    await expect(stranger.call('driver/eval', { code: 'ran = true' })).rejects.toMatchObject(refusal(-32100));
    for (const body of ['{', '[]', 'null', '['.repeat(5000)]) stranger.socket.write(frame(body));
    await eventually(() => expect(stranger.received).toHaveLength(6));

    for (const garbage of ['Content-Length: 99999999\r\n\r\n', 'Hello\r\n\r\n', 'x'.repeat(9000)]) {
      const rude = await connectRaw(server.port);
      rude.socket.write(garbage);
      await rude.closed;
    }

    await expect(game.call('perf/read', { unknown: [[]] })).rejects.toMatchObject(refusal(-32602));
    expect(await game.value('ran')).toBe(null);
    expect(server.output()).not.toContain(TOKEN);
  });
});
