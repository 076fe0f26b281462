import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { folderWith } from '../../../support/love.ts';
import { hasLuanti, luantiProject, prepareLuanti } from '../../../support/luanti.ts';
import { spawnGame } from '../../../support/raw-client.ts';
import { createWorld, eventually, playing, ROOT } from '../../../support/world.ts';

const KILN = join(ROOT, 'test/fixtures/kiln');
const MESECONS = '/usr/share/games/minetest/mods/mesecons';

async function play(project: string, mods?: string[]) {
  const { ok, fails, world } = await playing(luantiProject(project, mods));
  const call = (tool: string, args: object = {}) => ok('games_call_tool', { tool, arguments: args });
  const refused = (tool: string, args: object = {}) => fails('games_call_tool', { tool, arguments: args });
  const value = async (code: string) => (await call('script/eval', { code })).value;
  return { ok, call, refused, value, world };
}

describe.skipIf(!hasLuanti)('a Luanti project', () => {
  test('has its timer, metadata, drop, punch, recipe and command tested, unchanged', async () => {
    const { ok, call, refused, world } = await play(KILN);
    const at = { x: 500, y: 20, z: -300 };

    expect(await call('chat/command', { command: '/ash 3' })).toMatchObject({ reply: 'agent has 3' });
    expect((await refused('chat/command', { command: 'ash many' })).message).toContain('agent has many');
    expect((await call('players/list')).players).toEqual([]);

    expect((await call('craft/recipes', { item: 'kiln:cold' })).recipes[0].grid).toEqual([
      ['default:brick'],
      ['default:torch'],
    ]);
    expect(await call('craft/make', { grid: [['default:brick'], ['default:torch']] })).toMatchObject({
      name: 'kiln:cold',
      count: 1,
    });
    expect(await refused('craft/make', { grid: [['default:torch'], ['default:brick']] })).toMatchObject({
      gabpCode: -32402,
    });

    expect(await call('player/place', { ...at, item: 'kiln:cold' })).toMatchObject({
      name: 'kiln:cold',
      gained: { 'kiln:cold': -1 },
    });
    expect((await call('meta/get', at)).fields).toEqual({ owner: 'agent' });

    await call('player/punch', at);
    await ok('games_wait', { event: 'chat/received', until: "message == 'Lit.'" });
    await eventually(async () => expect((await call('node/get', at)).name).toBe('kiln:hot'));

    expect((await refused('player/dig', at)).message).toContain('Pass item "default:pick_');
    expect(await call('player/dig', { ...at, item: 'default:pick_wood' })).toMatchObject({
      name: 'air',
      gained: { 'kiln:ash': 2 },
    });
    expect((await call('inventory/get')).counts).toEqual({ 'kiln:ash': 2, 'default:pick_wood': 1 });

    expect(readdirSync(KILN)).toEqual(['init.lua', 'mod.conf']);
    await ok('games_stop');
    await world.cli('games', 'start', 'g', '--wait');
    expect((await world.cli('games', 'doctor', 'g', '--live')).stdout).toContain('No departure');
  });

  test("a simulated player works with Minetest Game's own furnace, sign, chest, food and boat", async () => {
    const { ok, call, refused, value, world } = await play(KILN);
    const at = (x: number) => ({ x, y: 1, z: 0 });
    await call('area/set', {
      from: { x: -4, y: 0, z: -4 },
      to: { x: 12, y: 0, z: 4 },
      name: 'default:stone',
    });
    expect(await call('player/join', at(-2))).toMatchObject({ id: 'agent', x: -2, hp: 20 });
    await call('player/join', { player: 'ada', ...at(-3) });

    await call('player/place', { ...at(0), item: 'default:furnace' });
    await call('inventory/put', { ...at(0), list: 'src', item: 'default:cobble' });
    expect(
      (await refused('inventory/put', { ...at(0), list: 'fuel', item: 'default:dirt' })).message,
    ).toContain('does not let');
    await call('inventory/put', { ...at(0), list: 'fuel', item: 'default:coal_lump' });

    await call('player/place', { ...at(2), item: 'default:sign_wall_wood' });
    await call('player/submit', { ...at(2), fields: { text: 'Grüße' } });
    expect((await call('meta/get', at(2))).fields.text).toBe('Grüße');
    expect((await call('meta/set', { fields: { level: 3 } })).fields).toMatchObject({ level: '3' });

    await call('player/place', { ...at(4), item: 'default:chest_locked' });
    await call('inventory/set', { ...at(4), item: 'default:apple 3' });
    await refused('inventory/take', { ...at(4), player: 'ada', item: 'default:apple' });
    await call('player/use', at(4));
    await ok('games_wait', { event: 'form/shown', until: "form == 'default:chest'" });
    await call('inventory/take', { ...at(4), item: 'default:apple 2' });

    await value(
      'core.get_player_by_name("agent"):punch(core.get_player_by_name("ada"), 9, { damage_groups = { fleshy = 5 } })',
    );
    expect((await call('player/use', { item: 'default:apple' })).gained).toEqual({ 'default:apple': -1 });
    expect((await call('players/list')).players).toMatchObject([
      { id: 'ada', hp: 20 },
      { id: 'agent', hp: 17 },
    ]);

    const boat = await call('entity/spawn', { ...at(8), name: 'boats:boat' });
    expect((await call('entities/list')).entities).toMatchObject([{ id: boat.id, name: 'boats:boat' }]);
    await call('player/use', { entity: boat.id });
    expect(await value('core.get_player_by_name("agent"):get_attach() ~= nil')).toBe(true);
    await call('player/use', { entity: boat.id });
    expect((await call('player/punch', { entity: boat.id })).gained).toEqual({ 'boats:boat': 1 });

    await call('player/move', { player: 'ada', x: 900, y: 5, z: 900 });
    expect(
      await value('core.get_objects_inside_radius({ x = 900, y = 5, z = 900 }, 1)[1]:get_player_name()'),
    ).toBe('ada');
    await eventually(async () =>
      expect((await call('inventory/get', at(0))).lists.dst).toMatchObject([{ name: 'default:stone' }]),
    );

    await call('player/leave');
    await call('chat/command', { command: 'clearobjects quick' });
    expect((await call('players/list')).players).toMatchObject([{ id: 'ada', x: 900 }]);
    expect(world.read('.gabs/g/launch.log')).not.toContain('ERROR');
  });

  test('code stays in the sandbox, and no bad call ends the server', async () => {
    const { call, refused, value } = await play(KILN);

    expect(await value('kept = core.get_node({ x = 1, y = 1, z = 1 }).name')).toBe(null);
    expect(await value('{ kept, core.request_insecure_environment() == nil, os.execute == nil }')).toEqual([
      'air',
      true,
      true,
    ]);
    for (const [tool, args, gabpCode, text] of [
      ['script/eval', { code: 'while true do end' }, -32603, 'was stopped'],
      ['script/eval', { code: 'require("socket")' }, -32603, 'disabled'],
      ['chat/command', { command: '/as' }, -32602, 'Try ash'],
      ['player/place', { x: 0, y: 0, z: 0, item: 'kiln:col' }, -32602, 'Try kiln:cold'],
      ['player/punch', { entity: 999 }, -32602, 'entities/list'],
      ['player/join', { player: 'a b' }, -32602, 'letters'],
      ['player/join', { x: 1 }, -32602, 'all of x, y and z'],
      ['inventory/set', { list: 'bag', item: 'kiln:ash' }, -32602, 'craft, '],
      ['entity/spawn', { x: 0, y: 0, z: 0, name: 'gabp:player' }, -32602, 'no entity'],
    ] as const) {
      expect(await refused(tool, args)).toMatchObject({ gabpCode, message: expect.stringContaining(text) });
    }
    expect(await call('script/eval', { code: '#core.get_connected_players() <= 1' })).toMatchObject({
      value: true,
    });
  });

  test('installed by hand, it has only the tools that it had, and outlives a caller that leaves', async () => {
    const { target, args, env } = await prepareLuanti();
    const server = await spawnGame(target, args, env);
    const [leaver, game] = [await server.join(), await server.join()];
    const far = { x: 9000, y: 0, z: 0 };
    leaver.call('node/set', { ...far, name: 'default:stone' }).catch(() => {});
    leaver.socket.end();
    await eventually(async () => expect((await game.call('node/get', far)).name).toBe('default:stone'));

    expect((await game.request('tools/list')).tools.map(({ name }) => name).join(' ')).toBe(
      'node/get node/set area/get area/set players/list time/set chat/send',
    );
  });

  test('a game is loaded with further mods, and their dependencies from beside it', async () => {
    const folder = folderWith({
      'tiny/game.conf': 'title = Tiny',
      'tiny/mods/base/init.lua': 'base, kept = "base", core.get_player_by_name',
      'library/init.lua': 'library = base .. " library"',
      'library/depends.txt': 'base\r\nabsent?\r\n',
      'unused/init.lua': 'error("loaded")',
      'addon-main/mod.conf': 'name = addon\r\ndepends = library\r\n',
      'addon-main/init.lua': 'addon = library .. " addon"',
    });
    const { value, call } = await play(join(folder, 'tiny'), [join(folder, 'addon-main')]);
    expect(await value('{ addon, core.get_modpath("default") == nil }')).toEqual([
      'base library addon',
      true,
    ]);
    await call('player/join');
    expect(await value('kept("agent"):get_hp()')).toBe(20);
  });

  test('a missing dependency and an error in loading are named', async () => {
    const folder = folderWith({
      'needy/mod.conf': 'name = needy\ndepends = default, moonbeam',
      'needy/init.lua': '',
      'broken/init.lua': '\nminetest.register_nod("broken:a", {})',
    });
    const { fails } = await createWorld({
      needy: luantiProject(join(folder, 'needy')),
      broken: luantiProject(join(folder, 'broken')),
    }).server();

    expect((await fails('games_start', { gameId: 'needy' })).message).toContain(
      'missing: "needy" needs "moonbeam".',
    );
    expect(await fails('games_start', { gameId: 'broken' })).toMatchObject({
      code: 'exited_during_start',
      outputTail: expect.stringContaining('broken/init.lua:2:'),
    });
  });

  test("lights a lamp with Debian's mesecons, in two copies at once", async () => {
    const { cli } = createWorld({ mesecons: luantiProject(MESECONS) });
    const run = await cli('test', join(ROOT, 'examples/mesecons'), '--repeat', '2', '--jobs', '2');
    expect(run.code, run.stdout + run.stderr).toBe(0);
  });
});
