import { describe, expect, test } from 'vitest';
import { createWorld, eventually, mod, playing } from '../../support/world.ts';

const lastCall = (requests, name) => requests.findLast(({ params }) => params.name === name);

describe('what a client must send', () => {
  test('non-ASCII text is escaped, so a mod that counts characters answers', async () => {
    const { ok } = await playing(mod({ libgab: true }));
    expect(await ok('echo/args', { text: 'Grüße 日本語 🎮' })).toEqual({ text: 'Grüße 日本語 🎮' });
  });

  test('the hello is complete, under both headers with CRLF', async () => {
    const { requests } = await playing();
    const [hello] = await requests();

    expect(hello).toMatchObject({
      v: 'gabp/1',
      type: 'request',
      method: 'session/hello',
      id: expect.stringMatching(/^[0-9a-f-]{36}$/),
    });
    expect(hello.params).toEqual({
      token: expect.stringMatching(/^[0-9a-f]{64}$/),
      bridgeVersion: expect.any(String),
      platform: expect.stringMatching(/^(linux|macos|windows)$/),
      launchId: expect.stringMatching(/^[0-9a-f-]{36}$/),
      clientInfo: { name: 'gabs', version: expect.any(String) },
    });
  });

  test.each(['arguments', 'parameters'])(
    'a mod that reads only %s gets the arguments',
    async (argumentKey) => {
      const { ok } = await playing(mod({ argumentKey }));
      expect(await ok('echo/args', { a: 1 })).toEqual({ a: 1 });
    },
  );

  test('strict sends only arguments', async () => {
    const { ok, requests } = await playing(mod({}, { bridge: { strict: true } }));
    await ok('echo/args');
    expect(lastCall(await requests(), 'echo/args').params).toEqual({ name: 'echo/args', arguments: {} });
  });

  test('a late reply is dropped and the socket stays open', async () => {
    const { ok, fails, requests, world } = await playing();
    const error = await fails('games_call_tool', {
      tool: 'time/sleep',
      arguments: { ms: 600 },
      timeout: 0.1,
    });
    expect(error).toMatchObject({ code: 'call_timed_out', mayHaveRun: true });

    await eventually(() => expect(world.read('.gabs/g/launch.log')).toContain('slept 600'));
    expect(await ok('echo/args', { next: 1 })).toEqual({ next: 1 });
    expect((await requests()).filter(({ method }) => method === 'session/hello')).toHaveLength(1);
  });

  test('on leaving, a call that was given up on may finish before the socket closes', async () => {
    const { fails, client, world } = await playing();
    await fails('games_call_tool', { tool: 'time/sleep', arguments: { ms: 700 }, timeout: 0.05 });
    await client.close();
    await eventually(() => expect(world.read('.gabs/g/launch.log')).toMatch(/slept 700\nclient left/));
  });

  test('a request that gets no reply times out', async () => {
    const { fails } = await playing();
    expect(
      (await fails('games_call_tool', { tool: 'time/barrier', arguments: { size: 2 }, timeout: 0.1 })).code,
    ).toBe('call_timed_out');
  });
});

describe('what a client must tolerate', () => {
  test.each([{ libgab: true }, { omitNull: true }, { noContentType: true }])(
    'null and missing fields: %j',
    async (options) => {
      const { ok, fails } = await playing(mod(options));
      expect(await ok('raw/reply', { text: 'null' })).toEqual({ value: null });
      expect(await fails('error/throw')).toMatchObject({
        code: 'game_error',
        gabpCode: -32603,
        message: 'boom',
      });
    },
  );

  test('interleaved frames', async () => {
    const { ok } = await playing(mod({ interleave: true }));
    const sent = Array.from({ length: 12 }, (_, n) => ({ n, pad: 'é'.repeat((n * 7) % 5) }));
    expect(await Promise.all(sent.map((args) => ok('echo/args', args)))).toEqual(sent);
  });

  test('a reply of 8 MB', async () => {
    const { ok } = await playing();
    expect(
      await ok('games_call_tool', { tool: 'data/big', arguments: { chars: 8e6 }, select: 'length(text)' }),
    ).toEqual({ value: 8e6 });
  });

  test.each([
    {},
    { capabilities: { tools: ['echo/args'] } },
    { capabilities: { methods: ['ping', 'echo/args'], events: null }, app: 7 },
  ])('tools are listed whatever the welcome says: %j', async (welcome) => {
    const { started } = await playing(mod({ welcome }));
    expect(started.toolCount).toBeGreaterThan(10);
  });

  test.each([true, false])(
    'a refused token is reported at once and never retried (Lib.GAB codes: %s)',
    async (libgab) => {
      const world = createWorld();
      const record = world.write('requests', '');
      world.configure({ g: mod({ token: 'other', libgab, record }) });
      const { fails } = await world.server();

      expect(await fails('games_start', { gameId: 'g' })).toMatchObject({
        code: 'bridge_auth_failed',
        processStarted: true,
      });
      expect((await fails('g_echo_args')).code).toBe('bridge_auth_failed');
      await eventually(() => expect(world.read('.gabs/g/launch.log')).toContain('client left'));
      expect(world.read('requests').trim().split('\n')).toHaveLength(1);
    },
  );

  test.each([-31002, -32400])('error %i means an unknown tool', async (code) => {
    const { fails } = await playing();
    expect((await fails('error/throw', { code })).code).toBe('tool_not_found');
  });

  test('error data is kept, and a hidden exception points to the log', async () => {
    const { fails } = await playing();
    const error = await fails('error/throw', {
      code: -32001,
      message: 'Exception has been thrown by the target of an invocation.',
      data: { at: [1] },
    });
    expect(error).toMatchObject({
      gabpCode: -32001,
      data: { at: [1] },
      message: expect.stringContaining('games_logs'),
    });
  });

  test('missing methods are unsupported, or simply empty', async () => {
    const { ok, fails } = await playing();
    expect(await fails('games_state')).toMatchObject({
      code: 'unsupported',
      message: expect.stringContaining('stateTool'),
    });
    expect(await ok('games_get_attention')).toEqual({ gameId: 'g', supported: false, attention: null });
    expect((await ok('games_read')).resources).toHaveLength(3);
  });

  test('a schema is built from parameters, and bad descriptors hide no others', async () => {
    const parameters = [
      { name: 'kind', type: 'String', description: null, required: true, defaultValue: null },
      { name: 'count', type: 'Int32', required: false, defaultValue: 1 },
      { name: 'scale', type: 'Double' },
      { name: 'hostile', type: 'Boolean' },
      { name: 'names', type: 'List`1' },
    ];
    const { ok } = await playing(
      mod({
        descriptors: [
          null,
          7,
          { name: 5 },
          { name: 'odd', inputSchema: 3, tags: 'x' },
          { name: 'old/spawn', description: null, parameters },
        ],
      }),
    );

    expect((await ok('games_tool_detail', { tool: 'old/spawn' })).inputSchema).toEqual({
      type: 'object',
      properties: {
        kind: { type: 'string' },
        count: { type: 'integer', default: 1 },
        scale: { type: 'number' },
        hostile: { type: 'boolean' },
        names: {},
      },
      required: ['kind'],
    });
    expect((await ok('g_odd')).called).toBe('odd');
  });

  test('a wrong schema or an unknown key warns and never blocks', async () => {
    const inputSchema = {
      type: 'object',
      properties: {
        values: { type: 'array' },
        mood: { type: 'object' },
        count: { type: 'integer' },
        kind: {},
      },
      required: ['kind'],
    };
    const { ok } = await playing(mod({ descriptors: [{ name: 'lua/run', inputSchema }] }));
    const { args, _gabs } = await ok('lua/run', { values: '{"k":1}', mood: 'Angry', count: '3', cuont: 2 });

    expect(args).toEqual({ values: { k: 1 }, mood: 'Angry', count: 3, cuont: 2 });
    expect(_gabs.warnings.join()).toMatch(
      /"kind" is missing.*"values".*"mood".*"cuont".*Did you mean "count"/,
    );
  });

  test('an output schema does not bind, so failures pass the client', async () => {
    const outputSchema = {
      properties: { n: { type: 'integer', nullable: true }, m: { $ref: '#/gone' } },
      required: ['n'],
      additionalProperties: false,
    };
    const { client, ok } = await playing(mod({ descriptors: [{ name: 'typed/out', outputSchema }] }), {
      exposeGameTools: true,
    });
    await client.listTools();
    expect((await ok('g_typed_out')).called).toBe('typed/out');
  });

  test.each(['player_get_health', 'World.PlaceBlock'])(
    '%s goes to the game as it was advertised',
    async (name) => {
      const { ok } = await playing(mod({ descriptors: [{ name }] }));
      expect((await ok(`g_${name.replace('.', '_')}`)).called).toBe(name);
    },
  );

  test('the list is sorted, and fetched again for an unknown name', async () => {
    const { ok } = await playing();
    await ok('mod/add', { name: 'aaa/late' });
    expect(await ok('g_aaa_late')).toEqual({ late: true });

    const names = (await ok('games_tool_names')).tools.map(({ originalName }) => originalName);
    expect(names).toEqual(names.toSorted());
    expect(names[0]).toBe('g.aaa.late');
  });

  test('any JSON value is a result, and numbers stay exact and valid', async () => {
    const { ok } = await playing();
    expect(await ok('raw/reply', { text: '[1,"two"]' })).toEqual({ value: [1, 'two'] });
    expect(await ok('raw/reply', { text: '"plain"' })).toEqual({ value: 'plain' });
    expect(
      await ok('raw/reply', {
        text: '{"u":18446744073709551615,"n":-9007199254740993,"ok":9007199254740991,"f":1e999,"nan":NaN}',
      }),
    ).toEqual({
      u: '18446744073709551615',
      n: '-9007199254740993',
      ok: 9007199254740991,
      f: '1e999',
      nan: 'NaN',
    });
  });

  test('a 64-bit integer sent as a string reaches an integer parameter as bare digits', async () => {
    const inputSchema = {
      type: 'object',
      properties: { id: { type: 'integer' }, label: { type: 'string' } },
    };
    const { ok } = await playing(mod({ descriptors: [{ name: 'pawn/get', inputSchema }] }));
    await ok('pawn/get', { id: '9223372036854775807', label: '9223372036854775807' });
    expect((await ok('proc/requests')).requests.join()).toContain(
      '"arguments":{"id":9223372036854775807,"label":"9223372036854775807"}',
    );
  });

  test('a failure inside a success is an error that keeps its payload', async () => {
    const { ok, fails } = await playing();
    const failure = { success: false, message: 'Pawn not found', operation: { Success: true } };
    expect(
      await fails('games_call_tool', {
        tool: 'echo/args',
        arguments: failure,
        select: 'message',
        delta: true,
      }),
    ).toEqual(failure);
    expect(await fails('echo/args', { error: 'No campaign' })).toEqual({ error: 'No campaign' });
    await ok('echo/args', { error: 'a note', success: true });
  });

  test('events arrive under opaque names, even if the subscription reply is odd', async () => {
    const { ok } = await playing(mod({ oddSubscribeReply: true }));
    expect((await ok('event/emit', { channel: 'mod.log' }))._gabs.events).toEqual({
      'mod.log': { count: 1, last: { n: 0 } },
    });
    expect((await ok('games_events', { subscribe: ['no/such'] }))._gabs.warnings[0]).toContain('no/such');
  });

  test('a stalled mod is silent, not dead, and answers come by id', async () => {
    const { ok, fails } = await playing();
    await fails('games_call_tool', { tool: 'time/block', arguments: { ms: 4000 }, timeout: 1.1 });
    expect(await ok('games_status', { gameId: 'g' })).toMatchObject({
      status: 'running',
      diagnostics: { code: 'bridge-silent' },
    });

    expect(await Promise.all([ok('time/sleep', { ms: 100 }), ok('echo/args', { a: 1 })])).toEqual([
      { slept: 100 },
      { a: 1 },
    ]);
    expect((await ok('games_status', { gameId: 'g' })).diagnostics.code).toBe('healthy');
  });

  test.each([{ timeoutMs: 500 }, { durationMs: 500 }, { timeout: 5 }])(
    "the deadline follows the tool's own %j",
    async (own) => {
      const { ok } = await playing();
      expect(
        await ok('games_call_tool', { tool: 'time/sleep', arguments: { ms: 400, ...own }, timeout: 0.1 }),
      ).toEqual({ slept: 400 });
    },
  );
});

describe('broken frames', () => {
  test.each([
    ['Content-Length: -5\r\n\r\n', 'connection_lost'],
    ['hello there\n\n', 'connection_lost'],
    ['Content-Length: 99999999999999999999\r\n\r\n', 'too_large'],
  ])('%j costs the connection, which comes back', async (text, code) => {
    const { ok, fails } = await playing();
    expect(await fails('wire/write', { text })).toMatchObject({ code, mayHaveRun: true });
    expect(await ok('echo/args', { a: 1 })).toEqual({ a: 1 });
  });

  test('a frame that is not JSON is skipped', async () => {
    const { ok } = await playing();
    expect(await ok('wire/write', { text: 'Content-Length: 5\r\n\r\n{oops' })).toEqual({ value: null });
  });
});

describe.each(['events', 'asked'])('the attention gate (%s)', (attention) => {
  test('blocks calls until the right id is acknowledged, and lets diagnostics through', async () => {
    const { ok, fails } = await playing(
      mod({ attention, descriptors: [{ name: 'map/peek', tags: ['Read_Only'] }] }),
    );
    await ok('mod/raise');

    const blocked = await fails('count/up');
    expect(blocked).toMatchObject({
      executed: false,
      status: 'blocked_by_attention',
      gameId: 'g',
      tool: 'count/up',
      attention: { summary: 'A pawn exploded' },
    });
    expect(blocked.attention).not.toHaveProperty('secretKey');
    await ok('mod/status');
    await ok('map/peek');

    const { attentionId } = blocked.attention;
    expect(await ok('games_get_attention')).toMatchObject({
      supported: true,
      blocking: true,
      attention: { attentionId },
    });
    expect(await fails('games_ack_attention', { attentionId: 'nope' })).toMatchObject({
      acknowledged: false,
      currentAttention: { attentionId },
    });
    expect(await ok('games_ack_attention', { attentionId })).toMatchObject({
      acknowledged: true,
      currentAttention: null,
    });
    expect((await ok('count/up')).count).toBe(1);
  });

  test('is asked before each call only when there are no events', async () => {
    const { ok, requests } = await playing(mod({ attention }));
    const raised = await ok('mod/raise', { blocking: false });
    await ok('count/up');

    expect((await requests()).filter(({ method }) => method === 'attention/current')).toHaveLength(
      attention === 'events' ? 1 : 4,
    );
    expect(raised._gabs?.attention?.summary).toBe(attention === 'events' ? 'A pawn exploded' : undefined);
  });
});
