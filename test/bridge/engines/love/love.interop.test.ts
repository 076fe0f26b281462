import { readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { folderWith, hasLove, loveProject } from '../../../support/love.ts';
import { createWorld, isAlive, playing } from '../../../support/world.ts';

describe.skipIf(!hasLove)('LÖVE through gabs', () => {
  test('a frozen game is played, seen, checked and stopped, and saves in its data folder', async () => {
    const project = folderWith({
      'conf.lua': 'function love.conf(t) t.identity = "wide" t.window.width, t.window.height = 2560, 100 end',
      'main.lua': `function love.load(args) given = args end
        function love.keypressed(key) last = key end
        function love.quit() love.filesystem.write("save.txt", last) end`,
    });
    const { ok, raw, world, started } = await playing({
      ...loveProject(project, { frozen: true }),
      args: ['--easy'],
    });

    expect(await ok('input/key', { key: 'RIGHT' })).toMatchObject({ frame: 6 });
    expect(await ok('script/eval', { code: '{ last, given[1] }' })).toMatchObject({
      value: ['right', '--easy'],
    });
    const { content } = await raw('screen/capture');
    expect(JSON.parse(content[0].text)).toMatchObject({ width: 1280, height: 50 });
    expect(content[1].type).toBe('image');

    expect((await ok('games_stop')).code).toBe('terminated');
    expect(isAlive(started.pid)).toBe(false);
    expect(world.read('.gabs/g/.data/love/wide/save.txt')).toBe('right');
    expect(readdirSync(project)).toEqual(['conf.lua', 'main.lua']);

    await world.cli('games', 'start', 'g', '--wait');
    expect((await world.cli('games', 'doctor', 'g', '--live')).stdout).toContain('No departure');
  });

  test('an error is a crash, with file and line, at the start or later', async () => {
    const { ok, fails } = await createWorld({
      early: loveProject(folderWith({ 'main.lua': '\nfunction love.load( end' })),
      late: loveProject(folderWith({ 'main.lua': '\n\nfunction love.keypressed() hero.x = 1 end' })),
      nested: loveProject(folderWith({ 'src/main.lua': '' })),
    }).server();

    expect(await fails('games_start', { gameId: 'early' })).toMatchObject({
      code: 'exited_during_start',
      outputTail: expect.stringContaining('main.lua:2:'),
    });
    expect((await fails('games_start', { gameId: 'nested' })).message).toMatch(/Set bridge.project .*src\.$/);

    await ok('games_start', { gameId: 'late' });
    expect(await fails('games_call_tool', { tool: 'input/key', arguments: { key: 'a' } })).toMatchObject({
      code: 'game_exited',
      exitCode: 1,
      outputTail: expect.stringContaining("main.lua:3: attempt to index global 'hero'"),
    });
  });
});
