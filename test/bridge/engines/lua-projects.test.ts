import { mkdirSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, test } from 'vitest';
import { recogniseLove } from '../../../src/bridge/engines/love/project.ts';
import { readSettings } from '../../../src/bridge/engines/luanti/content.ts';
import { resolveContent } from '../../../src/bridge/engines/luanti/dependencies.ts';
import { recogniseLuanti } from '../../../src/bridge/engines/luanti/project.ts';
import { writeServerConfig, writeWorld } from '../../../src/bridge/engines/luanti/world.ts';
import { folderWith } from '../../support/love.ts';

test('projects are told from other Lua code', () => {
  const folder = folderWith({
    'flat/main.lua': '',
    'repo/src/main.lua': '',
    'Packed.LOVE': '',
    'mod-main/mod.conf': '\ufeffdescription = """\nname = wrong\n"""\r\nname = right\r\n',
    'mod-main/init.lua': '',
    'bare/init.lua': 'minetest.register_node("bare:a", {})',
    'pack/modpack.txt': '',
    'editor/init.lua': 'vim.opt.number = true',
  });
  const seen = (path: string) => recogniseLove(join(folder, path)) ?? recogniseLuanti(join(folder, path));

  expect(seen('repo')).toEqual({ project: join(folder, 'repo/src'), name: 'repo' });
  expect(
    [
      'flat',
      'flat/main.lua',
      'Packed.LOVE',
      'mod-main',
      'bare',
      'pack',
      'editor',
      'editor/init.lua',
      'absent',
    ].map((path) => seen(path)?.name),
  ).toEqual(['flat', 'flat', 'Packed', 'right', 'bare', 'pack', undefined, undefined, undefined]);
});

test('a Luanti mod gets the game that it needs, and no other', () => {
  const folder = folderWith({
    'games/blocks/mods/pack/modpack.conf': '',
    'games/blocks/mods/pack/blocks_core/init.lua': '',
    'games/minetest_game/mods/default/init.lua': '',
    'work/plain/init.lua': '',
    'work/blocky/init.lua': '',
    'work/blocky/mod.conf': 'depends = blocks_core, ring\noptional_depends = plain',
    'mods/ring/init.lua': '',
    'mods/ring/depends.txt': 'blocky',
  });
  const resolved = (mod: string, ...games: string[]) => {
    const installed = {
      games: games.map((game) => join(folder, 'games', game)),
      modFolders: [join(folder, 'mods')],
    };
    const { game, mods } = resolveContent(join(folder, 'work', mod), [], installed);
    return [game && basename(game), ...mods.map(({ name }) => name)];
  };

  expect(resolved('plain', 'blocks', 'minetest_game')).toEqual(['minetest_game', 'plain']);
  expect(resolved('plain', 'blocks')).toEqual([undefined, 'plain']);
  expect(resolved('blocky', 'blocks', 'minetest_game')).toEqual(['blocks', 'blocky', 'ring']);
  expect(() => resolved('blocky', 'minetest_game')).toThrow('"blocky" needs "blocks_core"');
});

test("remaking a Luanti world harms neither the project nor a fixture's own files", () => {
  const folder = folderWith({ 'one/game.conf': '1', 'two/game.conf': '2', 'mod/init.lua': 'mine' });
  const [world, mods] = [join(folder, 'world'), [{ name: 'mod', path: join(folder, 'mod'), depends: [] }]];
  mkdirSync(join(world, 'worldmods/own'), { recursive: true });
  writeFileSync(join(world, 'worldmods/own/init.lua'), 'own');

  for (const game of ['one', 'two']) writeWorld(world, { game: join(folder, game), mods });

  expect(realpathSync(join(world, 'game'))).toBe(join(folder, 'two'));
  expect(
    ['one/game.conf', 'mod/init.lua', 'world/worldmods/own/init.lua'].map((file) =>
      readFileSync(join(folder, file), 'utf8'),
    ),
  ).toEqual(['1', 'mine', 'own']);
});

test("a fixture's settings apply, but cannot open the server to the network", async () => {
  const folder = folderWith({ own: 'mg_name = v7\nbind_address = 0.0.0.0\nsecure.trusted_mods = db' });
  await writeServerConfig(join(folder, 'made'), join(folder, 'own'));
  expect(Object.fromEntries(readSettings(join(folder, 'made')))).toMatchObject({
    mg_name: 'v7',
    bind_address: '127.0.0.1',
    'secure.trusted_mods': 'gabp,db',
  });
});
