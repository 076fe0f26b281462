import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Validator } from '@cfworker/json-schema';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { hasInteropData, validateReceived } from '../../../support/interop-data.ts';
import { hasLuanti, prepareLuanti } from '../../../support/luanti.ts';
import { connectRaw, eventually, frame, refusal, spawnGame, TOKEN } from '../../../support/raw-client.ts';

// No game client runs here, so a second mod stands in for a player: placing its node calls the mod's callbacks.
const ACTOR = `
local function fire(callbacks, ...)
	for _, callback in ipairs(callbacks) do
		if core.callback_origins[callback].mod == "gabp" then assert(not callback(...)) end
	end
end
local ada = { is_player = function() return true end, get_player_name = function() return "ada" end,
	get_pos = function() return { x = 1.26, y = 2, z = -3 } end, get_hp = function() return 20 end }

core.register_node("actor:play", { on_construct = function(at)
	fire(core.registered_on_joinplayers, ada)
	fire(core.registered_on_chat_messages, "ada", "/setpassword ada secret")
	fire(core.registered_on_chat_messages, "ada", "hello")
	fire(core.registered_on_placenodes, at, { name = "default:wood" }, ada, { name = "air" })
	fire(core.registered_on_dignodes, vector.offset(at, 1, 0, 0), { name = "default:wood" }, nil)
	fire(core.registered_on_leaveplayers, ada, false)
	core.set_timeofday(0)
end })
core.register_node("actor:stay", { on_construct = function()
	core.get_connected_players = function() return { ada } end
end })
core.register_node("actor:broken", { on_construct = function() error("broken node") end })
`;

async function start(env: NodeJS.ProcessEnv = {}, settings = {}) {
  const world = await prepareLuanti(settings);
  const actor = join(world.modDir, '..', 'actor');
  await mkdir(actor);
  await writeFile(join(actor, 'mod.conf'), 'name = actor\n');
  await writeFile(join(actor, 'init.lua'), ACTOR);
  return spawnGame(world.target, world.args, { ...world.env, ...env });
}

const joinWorld = async () => (await start()).join();

const at = { x: 1, y: 2, z: -3 };
const stone = 'default:stone';
const cube = (side: number) => ({
  from: { x: 0, y: 0, z: 0 },
  to: { x: side - 1, y: side - 1, z: side - 1 },
});

describe.skipIf(!hasLuanti)('the Luanti mod', () => {
  test('refuses strangers, and logs no token even from a broken hello', async () => {
    const server = await start();
    await server.join();
    const stranger = await connectRaw(server.port);

    stranger.socket.write(frame(`{"params":{"token":"${TOKEN}"`));
    await expect(stranger.hello(`${TOKEN}0`)).rejects.toMatchObject(refusal(-32101));
    await expect(stranger.call('players/list')).rejects.toMatchObject(refusal(-32100));
    expect(stranger.received[0]?.message.error.code).toBe(-32700);

    await stranger.closed;
    server.child.kill('SIGTERM');
    expect(await server.exitCode).toBe(0);
    expect(server.output()).toContain('no valid hello');
    expect(server.output()).not.toContain(TOKEN);
  });

  test('sets a node and reads it back, in the order asked', async () => {
    const game = await joinWorld();
    const [set, read] = await Promise.all([
      game.call('node/set', { ...at, name: 'mapgen_stone' }),
      game.request('tools/call', { name: 'node/get', parameters: at }),
    ]);

    expect(read).toEqual({ ...at, name: stone, param2: 0 });
    expect(set).toEqual({ ...read, previous: 'air' });
    await game.call('node/set', { ...at, name: stone });
    expect(game.events('node/changed')).toEqual([{ ...at, name: stone, previous: 'air', source: 'agent' }]);
  });

  test('fills an area, and only the building component changes', async () => {
    const game = await joinWorld();
    const before = await game.state();
    const { from, to } = cube(2);

    expect(await game.call('area/set', { from: to, to: from, name: stone })).toEqual({
      name: stone,
      volume: 8,
      changed: 8,
    });
    expect(await game.call('area/set', { from, to, name: stone })).toMatchObject({ changed: 0 });
    expect(await game.call('area/get', cube(3))).toEqual({ volume: 27, counts: { air: 19, [stone]: 8 } });

    expect(game.events('area/changed')).toEqual([{ from, to, name: stone, changed: 8, source: 'agent' }]);
    expect(before).toMatchObject({ players: [], world: { name: 'world', mapgen: 'singlenode', seed: '1' } });
    expect(await game.state()).toEqual({
      ...before,
      building: { revision: 1, nodesChanged: 8, placed: { [stone]: 8 } },
    });
  });

  test('builds in generated terrain too', async () => {
    const game = await (await start({}, { mg_name: 'v7' })).join();
    const deep = { x: 500, y: -200, z: 500 };

    expect(
      (await game.call('area/get', { from: deep, to: { x: 520, y: -180, z: 520 } })).counts[stone],
    ).toBeGreaterThan(0);
    expect(await game.call('node/set', { ...deep, name: 'default:glass' })).toMatchObject({
      name: 'default:glass',
    });
  });

  test('sets the time, and carries any text through chat', async () => {
    const game = await joinWorld();
    const night = { hour: 22.5, phase: 'night' };

    expect(await game.call('time/set', { hour: 22.5 })).toEqual(night);
    expect(await game.state('time')).toEqual({ time: night });
    expect(game.events('time/changed')).toEqual([{ ...night, source: 'agent' }]);

    const messages = ['é "雪" \\ 😀\n\0', ...fc.sample(fc.string({ unit: 'binary' }), 30)];
    await Promise.all(messages.map((message) => game.call('chat/send', { message })));
    expect(game.events('chat/message')).toEqual(messages.map((message) => ({ message, source: 'agent' })));

    const escaped = String.raw`{ "v":"gabp/1", "id":"\u00e9\u96ea\ud83d\ude00\ud83d", "type":"request", "method":"state/get", "params":null }`;
    for (const piece of frame(escaped).match(/.{1,7}/gs) ?? []) game.socket.write(piece);
    await game.state();
    expect(game.received.at(-2)?.message).toMatchObject({
      id: 'é雪😀\ufffd',
      result: { state: { time: night } },
    });
  });

  test('reports what players and the clock do, to subscribers only', async () => {
    const server = await start();
    const [game, deaf] = [await server.join(), await server.join()];
    await deaf.request('events/unsubscribe', { channels: deaf.welcome.capabilities.events });

    await game.call('node/set', { ...at, name: 'actor:play' });
    await eventually(() =>
      expect(game.events('time/changed')).toEqual([{ hour: 0, phase: 'night', source: 'game' }]),
    );

    const byAda = { player: 'ada', source: 'game' };
    expect(game.events('player/joined')).toEqual([byAda]);
    expect(game.events('chat/message')).toEqual([{ ...byAda, message: 'hello' }]);
    expect(game.events('player/left')).toEqual([{ ...byAda, timedOut: false }]);
    expect(game.events('node/changed').slice(0, 2)).toEqual([
      { ...byAda, ...at, name: 'default:wood', previous: 'air' },
      { source: 'game', ...at, x: 2, name: 'air', previous: 'default:wood' },
    ]);

    await game.call('node/set', { ...at, name: 'actor:stay' });
    expect(await deaf.call('players/list')).toEqual({
      players: [{ id: 'ada', x: 1.3, y: 2, z: -3, hp: 20 }],
    });
    expect(deaf.received.filter(({ message }) => message.type === 'event')).toEqual([]);
  });

  test('delivers large replies to a slow reader while it serves others', async () => {
    const server = await start();
    const [slow, other] = [await server.join(), await server.join()];
    await slow.call('area/set', { ...cube(32), name: stone });

    slow.socket.pause();
    const replies = Array.from({ length: 16 }, () => slow.call('area/get', { ...cube(32), list: true }));
    for (let turn = 0; turn < 30; turn++)
      expect(await other.call('node/get', cube(1).to)).toMatchObject({ name: stone });
    slow.socket.resume();

    for (const { nodes } of await Promise.all(replies)) {
      expect([nodes.length, nodes.at(-1)]).toEqual([32_768, { id: '31,31,31', name: stone }]);
    }
  });

  test('names the cause of bad input and survives it', async () => {
    const server = await start({}, { mapgen_limit: 1000 });
    const game = await server.join();
    const cases: [string, object, number, string][] = [
      ['node/set', { ...at, name: 'default:ston' }, -32602, `Try ${stone}`],
      ['node/set', { ...at, name: 'ignore' }, -32602, 'not a node that can be placed'],
      ['node/set', { ...at, name: 'actor:broken' }, -32603, 'broken node'],
      ['node/get', { ...at, x: 1.5 }, -32602, 'arguments.x must be of type integer'],
      ['node/get', { x: 1, y: 1 }, -32602, 'arguments.z is required'],
      ['node/get', { ...at, w: 1 }, -32602, 'Accepted keys: x, y, z'],
      ['node/get', { ...at, x: 30_000 }, -32402, 'mapgen_limit'],
      ['area/get', cube(33), -32602, 'Split it'],
      ['time/set', { hour: 25 }, -32602, 'from 0 to 24'],
      ['chat/send', { message: 'x'.repeat(600_000) }, -32602, 'at most 500'],
      ['no/such', {}, -32400, 'tools/list'],
    ];

    for (const [tool, args, code, cause] of cases) {
      await expect(game.call(tool, args)).rejects.toMatchObject(refusal(code, cause));
    }
    await expect(game.state('weather')).rejects.toThrow('building, players, time, world');
    await expect(game.request('resources/list')).rejects.toMatchObject(refusal(-32601));

    for (const garbage of ['Content-Length: 99999999\r\n\r\n', 'Hello\r\n\r\n', 'x'.repeat(9000)]) {
      const rude = await connectRaw(server.port);
      rude.socket.write(garbage);
      await rude.closed;
    }
    expect(await game.call('players/list')).toEqual({ players: [] });
    expect(server.output()).not.toContain('no valid hello');
  });

  test('serves where the engine has no LuaSocket', async () => {
    const game = await (await start({ LUA_CPATH: './none/?.so' })).join();
    await game.call('node/set', { ...at, name: stone });
    expect(await game.call('node/get', at)).toMatchObject({ name: stone });
  });

  test('refuses a place beyond the map at once, and goes on answering', async () => {
    const game = await joinWorld();
    for (const z of [-31000, -30993, 31000])
      await expect(game.call('node/get', { x: 0, y: 0, z })).rejects.toThrow('mapgen_limit');
    expect(await game.call('node/get', at)).toMatchObject({ name: 'air' });
  });

  test.each([
    ['GABP_TOKEN are not both set', { GABP_SERVER_PORT: undefined, GABP_TOKEN: undefined }, {}],
    ['must be a number', { GABP_SERVER_PORT: 'http' }, {}],
    ['secure.trusted_mods = gabp', {}, { 'secure.trusted_mods': '' }],
  ])('stays off and logs "%s"', async (advice, env, settings) => {
    const server = await start(env, settings);
    await server.logged(advice);
    await server.logged('Server for gameid');
    await expect(connectRaw(server.port)).rejects.toThrow('ECONNREFUSED');
  });

  test.skipIf(!hasInteropData)('keeps to the official schemas and to its own', async () => {
    const game = await joinWorld();
    const tour = {
      'node/get': at,
      'node/set': { ...at, name: 'actor:play' },
      'area/set': { ...cube(2), name: stone },
      'area/get': { ...cube(2), list: true },
      'players/list': {},
      'time/set': { hour: 12 },
      'chat/send': { message: 'hi' },
    };

    for (const { name, inputSchema, outputSchema } of (await game.request('tools/list')).tools) {
      expect(new Validator(inputSchema).validate(tour[name]).errors).toEqual([]);
      expect(new Validator(outputSchema).validate(await game.call(name, tour[name])).errors).toEqual([]);
    }
    await game.state();
    await game.request('events/unsubscribe', { channels: ['node/changed'] });
    await expect(game.call('no/such')).rejects.toThrow('no tool');

    const { methods, events } = game.welcome.capabilities;
    const seen = game.received.map(({ method, message }) => method ?? message.channel);
    expect(new Set(seen)).toEqual(new Set([...methods, ...events]));
    expect(validateReceived(game.received)).toEqual([]);
  });
});
