import { describe, expect, test } from 'vitest';
import { folderWith } from '../../../support/love.ts';
import { hasLuanti, luantiProject } from '../../../support/luanti.ts';
import { eventually, playing } from '../../../support/world.ts';

const BAGS = '/usr/share/games/minetest/mods/unified_inventory';
const MOD = `
trial = { log = {} }
local function note(...) table.insert(trial.log, table.concat({ ... }, " ")) end
core.register_node("trial:thorns", { walkable = false, damage_per_second = 4 })
core.register_on_player_hpchange(function(_, change, reason) note("hp", change, reason.type, reason.node) end)
core.register_on_chat_message(function(name, message) if message == "ping" then core.chat_send_player(name, "pong") return true end end)
core.register_allow_player_inventory_action(function(_, action, _, info)
  if action == "move" and info.to_list == "craft" or action == "take" and info.stack:get_name() == "default:mese" then return 0 end
end)
core.register_on_player_inventory_action(function(_, action) note("player", action) end)
core.create_detached_inventory("vault", {
  allow_put = function() return 2 end,
  allow_take = function() return -1 end,
  on_put = function(_, list, index, stack) note("vault", list, index, stack:to_string()) end,
}):set_size("main", 5)
core.register_on_player_receive_fields(function(_, form, fields)
  if form == "trial:ask" then note(fields.who, fields.size, fields.ok or "-", fields.quit or "-") end
end)
core.register_chatcommand("ask", { func = function(name)
  core.show_formspec(name, "trial:ask", "size[4,4]label[0,0;Who\\\\; and how big?]field[0,1;3,1;who;Name;Ann]"
    .. "dropdown[0,2;3;size;S,M,L;2]button_exit[0,3;2,1;ok;OK]list[detached:vault;main;0,0;5,1;]")
end })
core.register_on_joinplayer(function(player)
  player:hud_change(player:hud_add({ hud_elem_type = "text", name = "score", text = "0" }), "text", core.colorize("red", "7"))
end)
`;

async function play(mods?: string[]) {
  const project = folderWith({ 'init.lua': MOD, 'mod.conf': 'name = trial\ndepends = default' });
  const { ok, fails } = await playing(luantiProject(project, mods));
  const call = (tool: string, args: object = {}) =>
    ok('games_call_tool', { tool, arguments: args, maxBytes: 0 });
  const why = async (tool: string, args: object) =>
    (await fails('games_call_tool', { tool, arguments: args })).message;
  const value = async (code: string) => (await call('script/eval', { code })).value;
  await call('player/join', { x: 0, y: 5, z: 0 });
  await value('p = core.get_player_by_name("agent")');
  const log = async () => Object.values(await value('local log = trial.log trial.log = {} return log'));
  return { call, why, value, log };
}

const at = (x: number, y = 0, z = 0) => ({ x, y, z });

describe.skipIf(!hasLuanti)("Luanti's simulated player", () => {
  test('keeps only the privileges that were granted, and can speak', async () => {
    const { call, why, value } = await play();
    const privileges = async () => Object.keys(await value('core.get_player_privs("agent")')).sort();
    await call('chat/command', { command: '/grant agent home' });
    await call('chat/command', { command: '/revoke agent shout' });
    expect(await privileges()).toEqual(['home', 'interact']);
    expect(await why('chat/command', { command: '/time 100', ownPrivileges: true })).toContain('settime');
    expect(await why('chat/command', { command: '/giveme default:dirt', ownPrivileges: true })).toContain(
      'give',
    );
    expect((await call('player/say', { message: 'ping' })).reply).toBe('pong');
    expect(await why('player/say', { message: 'hello' })).toContain('shout');
  });

  test('reads and submits forms as a client would', async () => {
    const { call, why, value, log } = await play();
    await call('chat/command', { command: '/ask' });
    expect(await call('player/form')).toMatchObject({
      form: 'trial:ask',
      labels: ['Who; and how big?'],
      buttons: [{ name: 'ok', label: 'OK', closes: true }],
      fields: [
        { name: 'who', value: 'Ann' },
        { name: 'size', options: ['S', 'M', 'L'], value: 'M' },
      ],
      lists: [{ inventory: 'detached:vault', list: 'main' }],
    });
    expect(await why('player/submit', { fields: { okay: '' } })).toContain('It has: ok, size, who');
    await call('player/submit', { fields: { ok: 'OK', who: 'Bo' } });
    expect(await log()).toEqual(['Bo M OK true']);
    expect((await call('player/form')).form).toBe('');

    await call('player/place', { ...at(1), item: 'default:chest' });
    await call('player/use', at(1));
    await eventually(async () => expect((await call('player/form')).form).toBe('default:chest'));
    await call('player/submit', { fields: { quit: true } });
    await value('p:set_inventory_formspec("size[1,1]button[0,0;1,1;own;Own]")');
    await value(
      'core.register_on_player_receive_fields(function(_, form, fields) sent = { form, fields.own } end)',
    );
    await call('player/submit', { fields: { own: 'Own' } });
    expect(await value('sent')).toEqual(['', 'Own']);
    expect((await call('meta/get', at(1))).fields.infotext).toBe('Chest');
  });

  test('moves items between any two lists, with the callbacks of both', async () => {
    const { call, why, log } = await play();
    await call('inventory/set', { item: 'default:dirt 9' });
    expect(await why('inventory/move', { from: {}, to: { list: 'craft' } })).toContain('does not let');
    expect(await why('inventory/put', { detached: 'vault', item: 'default:mese' })).toContain('does not let');
    expect((await call('inventory/get')).counts).toEqual({ 'default:dirt': 9 });

    expect(
      await call('inventory/move', { from: { slot: 1 }, to: { detached: 'vault', slot: 3 } }),
    ).toMatchObject({ moved: 2 });
    expect(await log()).toEqual(['vault main 3 default:dirt 2', 'player take']);
    expect(await call('inventory/take', { detached: 'vault', item: 'default:dirt' })).toMatchObject({
      counts: { 'default:dirt': 2 },
      sizes: { main: 5 },
    });
    expect((await call('inventory/get')).counts).toEqual({ 'default:dirt': 8 });
  });

  test("fills a bag of unified_inventory's", async () => {
    const { call, why, value } = await play([BAGS]);
    await call('player/submit', { fields: { bags: '' } });
    const { inventory, list } = (await call('player/form')).lists.find((one) => one.list === 'bag1');
    expect(await why('inventory/put', { detached: inventory, list, item: 'default:dirt' })).toContain(
      'does not let',
    );
    await call('inventory/put', { detached: inventory, list, item: 'unified_inventory:bag_small' });
    expect(await value('p:get_inventory():get_size("bag1contents")')).toBe(8);
  });

  test('is hurt by the node that they stand in, and has a HUD', async () => {
    const { call, log } = await play();
    await call('node/set', { ...at(0, 6), name: 'trial:thorns' });
    await eventually(async () => expect((await call('player/hud')).hp).toBeLessThan(20));
    expect((await log())[0]).toBe('hp -4 node_damage trial:thorns');
    expect((await call('player/hud')).elements).toContainEqual(
      expect.objectContaining({ name: 'score', text: '7' }),
    );
  });

  test('places on the face that was asked for, looking the way that was asked for', async () => {
    const { call, why, value } = await play();
    for (const place of [at(3, -1), at(4), at(8, -1)])
      await call('node/set', { ...place, name: 'default:stone' });
    expect((await call('player/place', { ...at(3), item: 'default:torch', face: 'west' })).name).toBe(
      'default:torch_wall',
    );
    expect(await why('player/place', { ...at(8), item: 'default:torch', face: 'north' })).toContain(
      '(8,0,-1)',
    );
    await call('player/place', { ...at(8), item: 'default:furnace', facing: 'west' });
    expect(await value('{ core.get_node(vector.new(8, 0, 0)).param2, p:get_pos().x }')).toEqual([3, 0]);
  });

  test("answers every method of the engine's as a real player does", async () => {
    const { value } = await play();
    await value(
      `p:set_fov(90) p:set_clouds({ color = "#ff000080" }) p:set_sky({ sky_color = { indoors = "blue" } })`,
    );
    expect(await value('{ p:get_fov() }')).toEqual([90, false, 0]);
    expect(await value('p:get_clouds()')).toMatchObject({ height: 120, color: { r: 255, g: 0, a: 128 } });
    expect(await value('(select(2, p:get_sky()))')).toBe('regular');
    expect(await value('p:get_sky(true).sky_color')).toMatchObject({
      indoors: { b: 255 },
      day_sky: { r: 97 },
    });
    expect(await value('p:get_inventory():get_location()')).toEqual({ type: 'player', name: 'agent' });
    expect(
      await value('not p.get_guid or p:get_guid() == "agent" and p:get_player_control().movement_x == 0'),
    ).toBe(true);

    // Only these give nothing on a real player who has just joined.
    const silent = await value(`local names = {}
      for name, method in pairs(getmetatable(p)) do
        local ok, answer = pcall(name:find("get_") and method or error, p)
        if ok and answer == nil then names[#names + 1] = name end
      end
      return names`);
    const forEntities = [
      'get_acceleration',
      'get_entity_name',
      'get_luaentity',
      'get_rotation',
      'get_texture_mod',
      'get_yaw',
    ];
    const unset = [
      'get_attach',
      'get_day_night_ratio',
      'get_observers',
      'get_effective_observers',
      'get_attribute',
    ];
    expect(silent.filter((name) => ![...forEntities, ...unset].includes(name))).toEqual([]);
  });
});
