import { randomBytes } from 'node:crypto';
import { appendFileSync, readFileSync, truncateSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { createWorld, DEMO, eventually, type Json, mod, playing } from '../support/world.ts';

const g = { gameId: 'g' };
const bytesOf = (result) => Buffer.byteLength(result.content[0].text);

describe('events', () => {
  test('ride on the next result once, trimmed, without those of the agent', async () => {
    const { ok } = await playing();
    expect((await ok('event/emit', { count: 3 }))._gabs).toEqual({
      events: { tick: { count: 3, last: { n: 2 } } },
    });
    expect(await ok('event/emit', { payload: { source: 'agent' } })).toEqual({ emitted: 1 });

    const { events } = (await ok('event/emit', { pad: 5000 }))._gabs;
    expect(events.tick.last.pad).toMatch(/^x+…$/);
    expect(Buffer.byteLength(JSON.stringify(events))).toBeLessThanOrEqual(600);
  });

  test('ride whole or not at all, as the mode says, and within the cap', async () => {
    const { ok, raw } = await playing(mod(), { events: { mode: 'none' } });
    expect(await ok('event/emit')).toEqual({ emitted: 1 });

    await ok('games_connect', { ...g, events: 'full' });
    expect((await ok('event/emit', { payload: { source: 'agent' } }))._gabs.events).toEqual([
      { seq: 2, channel: 'tick', at: expect.any(String), payload: { source: 'agent' } },
    ]);

    const flood = await raw('event/emit', { count: 500, pad: 100 });
    expect(bytesOf(flood)).toBeLessThanOrEqual(20_000);
    expect(flood.structuredContent).toMatchObject({
      emitted: 500,
      _gabs: { warnings: [expect.stringContaining('games_events')] },
    });
  });

  test('are read by cursor and glob, and outlive a crash', async () => {
    const { ok, fails } = await playing();
    await ok('event/emit', { count: 3 });
    await ok('event/emit', { channel: 'mod.log', payload: 'last words' });
    await fails('proc/crash');

    expect(await ok('games_events', { limit: 2 })).toMatchObject({
      events: [{ seq: 1 }, { seq: 2 }],
      cursor: 2,
      more: true,
    });
    expect(await ok('games_events')).toMatchObject({ events: [{ seq: 3 }, { seq: 4 }], cursor: 4 });
    expect(await ok('games_events')).toEqual({ events: [], cursor: 4 });
    expect((await ok('games_events', { cursor: 0, channels: 'MOD/*' })).events).toMatchObject([
      { payload: 'last words' },
    ]);
    expect(await fails('games_events', { cursor: 99 })).toMatchObject({
      code: 'invalid_argument',
      nextActions: [{ arguments: { cursor: 0 } }],
    });
  });

  test('follow events.channels and later changes, across a reload', async () => {
    const { ok, fails } = await playing(mod({}, { events: { channels: ['unit/*'] } }));
    const heard = async (channel) => (await ok('event/emit', { channel }))._gabs !== undefined;
    expect([await heard('tick'), await heard('unit/died')]).toEqual([false, true]);

    expect(await ok('events/subscribe', { channels: ['tick'] })).toEqual({ subscribed: ['tick'] });
    expect((await ok('games_events', { unsubscribe: ['unit.*'] })).unsubscribed).toEqual(['unit/died']);
    await fails('mod/reload');
    expect([await heard('tick'), await heard('unit/died')]).toEqual([true, false]);
  });
});

describe('logs', () => {
  test('give a tail, follow a cursor, filter, keep the previous launch and mask the token', async () => {
    const { ok, world } = await playing();
    const { token } = world.claim().endpoint;
    await ok('proc/print', { text: `\u001b[31mERROR\u001b[0m with ${token}\r\nsecond` });
    await ok('games_wait', { log: 'second' });

    const tail = await ok('games_logs', { lines: 2 });
    expect(tail.text).toBe('ERROR with ***\nsecond');
    expect((await ok('games_logs', { contains: 'error' })).text).toBe('ERROR with ***');
    expect(await ok('games_logs', { cursor: 0, lines: 1 })).toMatchObject({
      text: 'mod starting',
      more: true,
    });
    expect(await ok('games_logs', { cursor: tail.cursor })).toEqual({ text: '', cursor: tail.cursor });

    await ok('games_restart', g);
    expect(await ok('games_logs', { cursor: tail.cursor })).toMatchObject({
      text: expect.stringMatching(/^mod starting/),
      _gabs: { warnings: [expect.stringContaining('earlier log')] },
    });
    expect((await world.cli('games', 'logs', 'g', '--previous')).stdout).toContain('ERROR with ***');
  });

  test('read only the configured files, and only the end of a 1 GB one', async () => {
    const world = createWorld({ g: mod({}, { logFiles: ['~/Player.log'] }) });
    const path = world.write('Player.log', '');
    truncateSync(path, 2 ** 30);
    appendFileSync(path, '\nnext to last\nlast\n');
    const { ok, fails } = await world.server();

    expect((await ok('games_logs', { file: 'Player.log', lines: 2 })).text).toBe('next to last\nlast');
    expect((await ok('games_logs', { file: path, contains: 'absent' }))._gabs.warnings[0]).toContain(
      'Only the last',
    );
    expect(await fails('games_logs', { file: join(world.dir, 'config.json') })).toMatchObject({
      code: 'invalid_argument',
      candidates: [path],
    });
  });

  test('are followed on the command line across a restart', async () => {
    const { ok, world } = await playing();
    const { output } = world.gabs(['games', 'logs', 'g', '--follow']);
    await eventually(() => expect(output.stdout).toContain('listening'));

    await ok('games_restart', g);
    await ok('proc/print', { text: 'after the restart' });
    await eventually(() => expect(output.stdout).toMatch(/listening.*listening\nafter the restart/s));
  });
});

describe('resources', () => {
  const resources = {
    'gabp://game/world': { content: { seed: 7 } },
    'gabp://game/state': { content: 'the mod has one too', mimeType: 'text/plain' },
    'gabp://mod/blob': { content: 'AAEC', encoding: 'base64', mimeType: 'application/octet-stream' },
  };

  test('are listed and read, as text or bytes', async () => {
    const { client, ok, fails } = await playing(mod({ resources }));
    const read = async (path): Promise<Json> =>
      (await client.readResource({ uri: `gab://g/${path}` })).contents[0];
    await ok('event/emit');

    const paths = ['state', 'events/logs', 'logs/latest.log', 'world', 'game/state', 'mod/blob'];
    expect((await client.listResources()).resources.map(({ uri }) => uri)).toEqual(
      paths.map((path) => `gab://g/${path}`),
    );
    expect((await client.listResourceTemplates()).resourceTemplates).toHaveLength(5);
    expect(JSON.parse((await read('state')).text)).toMatchObject({
      gameId: 'g',
      connected: true,
      lastUpdate: expect.stringMatching(/^\d+$/),
    });
    expect(JSON.parse((await read('events/logs')).text)).toMatchObject([{ channel: 'tick' }]);
    expect((await read('logs/latest.log')).text).toContain('listening');
    expect(await read('mod/blob')).toMatchObject({ uri: 'gab://g/mod/blob', blob: 'AAEC' });
    await expect(read('nope')).rejects.toMatchObject({ code: -32002 });

    expect(await ok('games_read', { uri: 'gab://g/world', select: 'seed' })).toEqual({ value: 7 });
    expect(await ok('games_read', { uri: 'gab://g/game/state', offset: 4 })).toEqual({
      text: 'mod has one too',
    });
    expect([...readFileSync((await ok('games_read', { uri: 'gabp://mod/blob' })).path)]).toEqual([0, 1, 2]);
    expect((await fails('games_read', { uri: 'gab://g/results/77' })).message).toContain('again');
  });

  test('notify their subscribers', async () => {
    const { client, ok, notices } = await playing();
    const uris = ['gab://g/events/logs', 'gab://g/logs/latest.log'];
    for (const uri of uris) await client.subscribeResource({ uri });
    await ok('event/emit');
    await ok('proc/print', { text: 'news' });
    await eventually(() =>
      expect(notices.map(({ params }) => params?.uri)).toEqual(expect.arrayContaining(uris)),
    );
  });
});

describe('state and shaping', () => {
  const units = Array.from({ length: 30 }, (_, n) => ({ id: 1000 + n, hp: 10, x: n }));

  test.each([
    [{ state: { tick: 1, units } }, {}],
    [{}, { stateTool: 'state/look' }],
  ])('compacts, selects and gives deltas', async (options, entry) => {
    const { ok } = await playing(mod(options, entry));
    await ok('state/put', { value: { tick: 1, units } });

    expect(await ok('games_state')).toEqual({ tick: 1, units: { count: 30, sample: units.slice(0, 3) } });
    expect((await ok('games_state', { preset: 'full' })).units).toEqual(units);
    expect(await ok('games_state', { components: ['tick'] })).toEqual({ tick: 1 });
    expect(await ok('games_state', { select: 'units[0].hp', delta: true })).toEqual({ full: 10 });

    const next = [
      ...units
        .filter(({ id }) => id !== 1007)
        .map((unit) => ({ ...unit, x: -1, hp: unit.id === 1002 ? 9 : 10 })),
      { id: 2000, hp: 1, x: 0 },
    ];
    await ok('state/put', { value: { tick: 2, units: next } });
    expect(await ok('games_state', { delta: true, ignore: ['x'] })).toEqual({
      changed: { tick: 2, units: { 1002: { hp: 9 }, 2000: { id: 2000, hp: 1 } } },
      removed: ['/units/1007'],
    });
    expect(await ok('games_state', { delta: true })).toEqual({ changed: {} });
  });

  test('sets state, also by the protocol names', async () => {
    const { ok } = await playing(mod({ state: { hp: 1 } }));
    expect(await ok('games_state', { set: { hp: 2 } })).toEqual({ applied: { hp: 2 } });
    await ok('state/set', { updates: { mp: 3 } });
    expect(await ok('state/get')).toEqual({ state: { hp: 2, mp: 3 }, timestamp: 1 });
  });

  test('caps a result, and serves the whole by select, by page and at once', async () => {
    const { ok, raw, client } = await playing();
    const result = await raw('data/big', { items: 5000, chars: 50_000 });
    const { items, text, _gabs } = result.structuredContent;
    const { uri, bytes } = _gabs.truncated;

    expect(bytesOf(result)).toBeLessThanOrEqual(20_000);
    expect(bytesOf(result)).toBeGreaterThan(19_000);
    expect([items[0], text.at(-1)]).toEqual([{ id: 0, name: 'unit 0' }, '…']);
    expect(await ok('games_read', { uri, select: 'items[-1].id' })).toEqual({ value: 4999 });
    expect((await ok('games_read', { uri }))._gabs.truncated.uri).toBe(uri);

    let whole = '';
    for (let offset = 0; offset !== undefined; ) {
      const page = await ok('games_read', { uri, offset });
      [whole, offset] = [whole + page.text, page.nextOffset];
    }
    expect(whole).toHaveLength(bytes);
    expect(await ok('games_read', { uri, maxBytes: 0 })).toEqual(JSON.parse(whole));
    expect((await client.readResource({ uri })).contents[0]).toMatchObject({ text: whole });
  });

  test('honours format.pretty and format.maxResultBytes', async () => {
    const { raw } = await playing(mod(), { format: { pretty: true, maxResultBytes: 2000 } });
    const result = await raw('data/big', { items: 60 });
    expect(result.content[0].text).toMatch(/^\{\n {2}"items"/);
    expect(bytesOf(result)).toBeLessThanOrEqual(2000);
  });

  test('keeps the result of a call whose expression turns out not to fit', async () => {
    const { ok, fails } = await playing();
    const { executed, uri } = await fails('games_call_tool', { tool: 'count/up', select: 'length(count)' });
    expect([executed, await ok('games_read', { uri })]).toEqual([true, { count: 1 }]);
  });

  test('refuses a bad expression before the game is called', async () => {
    const { ok, fails } = await playing();
    expect((await fails('games_call_tool', { tool: 'count/up', select: 'count[' })).code).toBe(
      'invalid_expression',
    );
    expect((await ok('count/up')).count).toBe(1);
  });
});

describe('games_wait', () => {
  test('looks back to the last call for an event, and uses each event once', async () => {
    const { ok, fails } = await playing();
    await ok('event/emit', { count: 3 });
    expect(await ok('games_wait', { event: 't*', until: 'n >= `1`', select: 'n' })).toMatchObject({
      matched: true,
      value: 1,
    });
    expect((await ok('games_wait', { event: 'tick', until: 'n >= `1`' })).value).toEqual({ n: 2 });

    await ok('echo/args');
    expect((await fails('games_wait', { event: 'tick', timeout: 0.1 })).code).toBe('wait_timed_out');
    expect((await ok('games_wait', { event: 'tick', cursor: 0 })).value).toEqual({ n: 0 });

    await ok('event/emit', { channel: 'unit/died', afterMs: 200 });
    expect((await ok('games_wait', { event: 'unit/died' })).channel).toBe('unit/died');
    expect((await fails('games_wait', { event: 'unit/dead', timeout: 0.1 })).message).toContain('unit/died');
  });

  test('polls a tool without disturbing event waits or baselines', async () => {
    const { ok, fails } = await playing();
    await ok('state/look');
    await ok('games_batch', {
      steps: [{ tool: 'state/put', arguments: { value: { hp: 3 }, afterMs: 200 } }, { tool: 'event/emit' }],
    });

    expect((await ok('games_wait', { tool: 'state/look', until: 'hp < `5`' })).value).toEqual({ hp: 3 });
    expect((await ok('games_wait', { event: 'tick' })).matched).toBe(true);
    expect(await ok('games_call_tool', { tool: 'state/look', delta: true })).toEqual({ changed: { hp: 3 } });
    expect(await fails('games_wait', { tool: 'state/look', until: 'hq != `3`', timeout: 0.3 })).toMatchObject(
      { code: 'wait_timed_out', expected: { until: 'hq != `3`' }, lastSeen: { hp: 3 } },
    );
  });

  test('waits for a log line and for a status', async () => {
    const { ok } = await playing();
    await ok('proc/print', { text: 'world ready', afterMs: 150 });
    expect((await ok('games_wait', { log: 'ready' })).value).toBe('world ready');
    await ok('proc/crash', { code: 0, afterMs: 100 });
    expect((await ok('games_wait', { status: 'stopped' })).value).toBe('stopped');
  });

  test('refuses a wait that makes no sense', async () => {
    const { fails } = await playing();
    for (const wait of [
      {},
      { event: 'a', log: 'b' },
      { state: true },
      { status: 'sleepy' },
      { tool: 'games_kill' },
    ])
      expect((await fails('games_wait', wait)).code).toBe('invalid_argument');
    expect((await fails('games_wait', { event: 'tick', until: 'done == true' })).message).toContain('`true`');
  });
});

describe('games_batch', () => {
  test('saves, fills in with types, expects and unwraps', async () => {
    const { ok } = await playing();
    const tricky = `it's \`"\\ \${x}`;
    const { results } = await ok('games_batch', {
      steps: [
        {
          tool: 'echo/args',
          arguments: { uid: 7, list: [{ a: 1 }], name: tricky.replace('$', '$$$$') },
          save: 'made',
        },
        {
          tool: 'echo/args',
          arguments: { uid: '${made.uid}', label: 'unit ${made.list[0].a}', name: '${made.name}' },
          expect: [
            { uid: '${made.uid}' },
            'uid == ${made.uid}',
            "name == '${made.name}'",
            'name == `"${made.name}"`',
          ],
        },
        { tool: 'error/throw', error: 'game_error', select: 'ignored' },
        { tool: 'echo/args', arguments: { success: false }, error: true },
        { tool: 'games_status', gameId: 'g', select: 'status', expect: "@ == 'running'" },
      ],
    });
    expect(results.slice(1)).toEqual([
      { uid: 7, label: 'unit 1', name: tricky },
      expect.objectContaining({ code: 'game_error' }),
      { success: false },
      'running',
    ]);
  });

  test('stops at the first failure unless told to go on', async () => {
    const { ok, fails } = await playing();
    const steps = [
      { tool: 'count/up' },
      { tool: 'echo/args', arguments: { hp: 3 }, expect: { hp: 4 } },
      { tool: 'count/up' },
    ];

    expect(await fails('games_batch', { steps })).toMatchObject({
      code: 'expectation_failed',
      step: 1,
      expected: { hp: 4 },
      actual: { hp: 3 },
      results: [{ count: 1 }, {}],
    });
    expect((await fails('games_batch', { steps, continueOnError: true })).results[2]).toEqual({ count: 3 });
    expect(
      await ok('games_batch', {
        steps: [{ tool: 'data/big', arguments: { items: 3000 }, expect: 'length(items) == `3000`' }],
      }),
    ).toHaveProperty('results');
  });

  test('runs nothing if any step is wrong', async () => {
    const { ok, fails } = await playing();
    const bad = [
      { tool: 'x', expcet: {} },
      { tool: 'x', expect: {} },
      { tool: 'x', expect: 'a ==' },
      { tool: 'x', arguments: { a: '${nope}' } },
      { tool: 'x', arguments: { a: '${env.HOME}' } },
      { tool: 'games_batch' },
      { wait: { evnt: 'x' } },
      {},
    ];

    for (const step of bad)
      expect(await fails('games_batch', { steps: [{ tool: 'count/up' }, step] })).toMatchObject({
        code: expect.stringMatching(/^invalid_/),
        step: 1,
      });
    expect((await ok('count/up')).count).toBe(1);
  });

  test('passes each step through the attention gate, and takes no typo for an expected error', async () => {
    const { fails } = await playing(mod({ attention: 'events' }));
    expect((await fails('games_batch', { steps: [{ tool: 'eror/throw', error: true }] })).code).toBe(
      'tool_not_found',
    );
    expect(
      await fails('games_batch', { steps: [{ tool: 'mod/raise' }, { tool: 'count/up' }] }),
    ).toMatchObject({ code: 'blocked_by_attention', step: 1 });
  });
});

describe('screenshots', () => {
  const noise = (side) =>
    sharp(randomBytes(side * side * 3), { raw: { width: side, height: side, channels: 3 } })
      .png()
      .toBuffer();
  const imagesOf = (result) => result.content.filter(({ type }) => type === 'image');

  test.each(['plain', 'uri', 'mcp'])('base64 (%s) becomes an image and leaves the text', async (style) => {
    const { raw, world } = await playing();
    const png = await noise(40);
    const result = await raw('file/base64', { from: world.write('a.png', png), style });

    expect(imagesOf(result)).toEqual([
      { type: 'image', mimeType: 'image/png', data: png.toString('base64') },
    ]);
    expect(bytesOf(result)).toBeLessThan(200);
  });

  test('a file is attached only if it is an image that the call has just written', async () => {
    const { raw, world } = await playing();
    const from = world.write('a.png', await noise(20));
    const to = join(world.home, 'shot.png');
    utimesSync(from, 1000, 1000);

    expect(imagesOf(await raw('file/shoot', { from, to }))).toHaveLength(1);
    expect(imagesOf(await raw('file/shoot', { to: from }))).toEqual([]);
    expect(
      imagesOf(await raw('games_call_tool', { tool: 'file/shoot', arguments: { from, to }, images: 'path' })),
    ).toEqual([]);
    expect(
      (await raw('file/shoot', { from: world.write('notes', 'secret'), to })).structuredContent._gabs
        .warnings[0],
    ).toContain('not an image');
  });

  test('large ones are scaled to share 1 MB, or saved on request', async () => {
    const { raw, ok, world } = await playing();
    const step = { tool: 'file/base64', arguments: { from: world.write('big.png', await noise(1700)) } };
    const images = imagesOf(await raw('games_batch', { steps: [step, step] }));

    expect(images).toHaveLength(2);
    expect(images[0].data.length + images[1].data.length).toBeLessThanOrEqual(1_000_000);
    expect(
      (await sharp((await ok('games_call_tool', { ...step, images: 'path' })).shot).metadata()).width,
    ).toBe(1700);
  });

  test("the demo game's come from its tool and its resource, and its extensions from the start", async () => {
    const { raw, started } = await playing(DEMO);
    expect(started.protocol.extensions.walkers.skills).toContain('builder');
    expect(imagesOf(await raw('screen/capture'))).toHaveLength(1);
    expect(imagesOf(await raw('games_read', { uri: 'gab://g/screen.png' }))).toHaveLength(1);
  });
});
