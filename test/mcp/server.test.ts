import { describe, expect, test } from 'vitest';
import { createWorld, eventually, isAlive, mod, onPosix, playing } from '../support/world.ts';

const request = (id, name, args = {}) =>
  `${JSON.stringify({ jsonrpc: '2.0', id, method: 'tools/call', params: { name, arguments: args } })}\n`;
const replies = (stdout) =>
  stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))
    .filter((message) => 'id' in message);

describe('the tool list', () => {
  test('is fixed, annotated, strict and within 13,500 bytes', async () => {
    const { client } = await playing();
    const listed = await client.listTools();

    expect(listed.tools).toHaveLength(21);
    expect(Buffer.byteLength(JSON.stringify(listed))).toBeLessThanOrEqual(13_500);
    expect(JSON.stringify(listed)).not.toContain('$schema');
    for (const tool of listed.tools) {
      expect(tool).toMatchObject({
        inputSchema: { additionalProperties: false },
        annotations: { readOnlyHint: expect.any(Boolean) },
      });
      expect(tool.description).toContain(`(Original: ${tool._meta?.originalName})`);
    }
    expect(client.getInstructions()).toContain('games_start');
    await client.ping();
  });

  test('is dotted when normalisation is off, and both spellings still resolve', async () => {
    const { client, ok } = await playing(mod(), { toolNormalization: {}, exposeGameTools: true });
    expect((await client.listTools()).tools.map(({ name }) => name)).toEqual(
      expect.arrayContaining(['games.call_tool', 'g.echo.args']),
    );
    expect((await ok('games.list')).count).toBe((await ok('games_list')).count);
  });

  test('has no collisions under a short name limit', async () => {
    const { client, ok } = await playing(mod(), {
      toolNormalization: { enableOpenAINormalization: true, maxToolNameLength: 10 },
      exposeGameTools: true,
    });
    const { tools } = await client.listTools();

    expect(new Set(tools.map(({ name }) => name)).size).toBe(tools.length);
    expect(Math.max(...tools.map(({ name }) => name.length))).toBe(10);
    expect(
      await ok(tools.find(({ _meta }) => _meta?.originalName === 'g.echo.args')?.name ?? '', { a: 1 }),
    ).toEqual({ a: 1 });
  });

  test('follows exposeGameTools and stripOutputSchema live, with sanitised schemas and notices', async () => {
    const inputSchema = { $schema: 'x', oneOf: [{ properties: { list: { type: 'array' }, 'bad key': {} } }] };
    const game = mod({
      descriptors: [{ name: 'odd/one', inputSchema, outputSchema: { description: 'Stuff' } }],
    });
    const { client, ok, world, notices } = await playing(game, { exposeGameTools: true });
    const listed = async () => (await client.listTools()).tools.find(({ name }) => name === 'g_odd_one');

    expect((await listed())?.inputSchema).toEqual({
      type: 'object',
      properties: { list: { type: 'array', items: {} } },
    });
    expect((await listed())?.outputSchema).toMatchObject({ type: 'object' });
    world.configure({ g: game }, { exposeGameTools: true, stripOutputSchema: true });
    expect(await listed()).not.toHaveProperty('outputSchema');

    notices.length = 0;
    await ok('games_stop', { gameId: 'g' });
    expect(await listed()).toBeUndefined();
    expect(notices.map(({ method }) => method)).toEqual(
      expect.arrayContaining(['notifications/tools/list_changed', 'notifications/resources/list_changed']),
    );
  });
});

describe('names', () => {
  test('a mirrored tool answers to every alias, directly and through games_call_tool', async () => {
    const { ok } = await playing();
    for (const tool of ['g_echo_args', 'g.echo.args', 'g/echo/args', 'echo.args', 'echo/args']) {
      expect(await ok(tool, { a: 1 })).toEqual({ a: 1 });
      expect(await ok('games_call_tool', { tool, arguments: '{"a":2}' })).toEqual({ a: 2 });
    }
    expect((await ok('g.hidden.tool')).called).toBe('hidden/tool');
  });

  test('a name that two games share is ambiguous', async () => {
    const { ok, fails } = await createWorld({ a: mod(), b: mod() }).server();
    const [a, b] = await Promise.all(['a', 'b'].map((gameId) => ok('games_start', { gameId })));

    expect(await fails('proc/info')).toMatchObject({
      code: 'ambiguous_tool',
      candidates: [{ name: 'a_proc_info' }, { name: 'b_proc_info' }],
    });
    expect(await fails('games_state')).toMatchObject({
      code: 'ambiguous_game_reference',
      candidates: ['a', 'b'],
    });
    expect((await ok('a_proc_info')).pid).toBe(a.pid);
    expect((await ok('games_call_tool', { gameId: 'b', tool: 'proc/info' })).pid).toBe(b.pid);
  });

  test('an unknown game, tool or argument gets the close candidates', async () => {
    const { ok, fails } = await createWorld({ rimworld: mod(), other: mod() }).server();
    await ok('games_start', { gameId: 'rimworld' });

    expect(await fails('games_start', { gameId: 'RimWorld' })).toMatchObject({
      code: 'game_not_found',
      candidates: ['rimworld'],
    });
    expect(await fails('games_show', { gameID: 'x' })).toMatchObject({
      code: 'unknown_argument',
      path: '/gameID',
      allowed: ['gameId'],
      candidates: ['gameId'],
    });
    expect(await fails('games_show')).toMatchObject({
      code: 'invalid_argument',
      message: expect.stringContaining('"gameId" is required'),
    });
    expect((await fails('games_lsit')).candidates[0].name).toBe('games_list');
    for (const name of ['rimworld_echo_arg', 'ecko/args']) {
      expect(await fails(name)).toMatchObject({
        code: 'tool_not_found',
        requested: name,
        candidates: expect.arrayContaining([expect.objectContaining({ name: 'rimworld_echo_args' })]),
      });
    }
  });

  test('a stopped or booting game says so', async () => {
    const { ok, fails } = await createWorld({ g: mod({ listen: false }) }).server();
    for (const name of ['g_echo_args', 'echo/args'])
      expect((await fails(name)).code).toBe('game_not_running');
    expect(await ok('games_tool_names', { gameId: 'g' })).toMatchObject({
      code: 'game_not_running',
      tools: [],
    });

    await ok('games_start', { gameId: 'g', timeout: 1 });
    const errors = await Promise.all([
      fails('g_echo_args'),
      fails('games_tool_detail', { tool: 'echo/args' }),
    ]);
    expect(errors.map(({ code }) => code)).toEqual(['bridge_not_connected', 'bridge_not_connected']);
  });
});

describe('discovery', () => {
  test('pages, filters and refuses a bad cursor', async () => {
    const { ok, fails } = await playing();
    const first = await ok('games_tool_names', { gameId: 'g', prefix: 'PROC/', limit: '2', brief: 'true' });

    expect(first).toMatchObject({ total: 5, returned: 2, nextCursor: '2', brief: true, prefix: 'PROC/' });
    expect(first.tools[0]).toEqual({
      name: 'g_proc_crash',
      gameId: 'g',
      localName: 'proc/crash',
      gabpName: 'proc/crash',
      originalName: 'g.proc.crash',
      summary: 'The proc/crash tool.',
    });
    expect(await ok('games_tools', { prefix: 'proc/', cursor: 2 })).toMatchObject({
      returned: 3,
      nextCursor: '',
    });
    expect((await ok('games_tool_names', { query: 'c/inf' })).tools.map(({ name }) => name)).toEqual([
      'g_proc_info',
    ]);
    expect(await ok('games_tool_names', { query: 'zzzzzz' })).toMatchObject({
      gameId: '',
      total: 0,
      tools: [],
    });
    for (const bad of [{ cursor: '999' }, { cursor: -1 }, { limit: 0 }])
      expect((await fails('games_tool_names', bad)).code).toBe('invalid_argument');
  });

  test('ranks and pages 2,000 tools within the size cap', async () => {
    const tools = Array.from({ length: 2000 }, (_, n) => ({
      name: `family${n % 40}/action${n}`,
      description: `Does thing ${n}. ${'Filler text. '.repeat(20)}`,
    }));
    tools[1234].description = 'Teleports a colonist across the map.';
    const world = createWorld();
    world.configure({ g: mod({ toolsFile: world.write('tools.json', JSON.stringify({ tools })) }) });
    const { ok, raw } = await world.server();
    await ok('games_start', { gameId: 'g' });

    expect((await ok('games_tool_names', { query: 'teleporting colonists' })).tools[0].localName).toBe(
      tools[1234].name,
    );
    const seen = new Set();
    for (let cursor = '0'; cursor; ) {
      const { content, structuredContent: page } = await raw('games_tools', { cursor });
      expect(Buffer.byteLength(content[0].text)).toBeLessThanOrEqual(20_000);
      for (const { name } of page.tools) seen.add(name);
      cursor = page.nextCursor;
    }
    expect(seen.size).toBe(2000);
  });
});

describe('requests', () => {
  test('run concurrently', async () => {
    const { ok } = await playing();
    expect(
      await Promise.all(Array.from({ length: 16 }, () => ok('time/barrier', { size: 16 }))),
    ).toHaveLength(16);
  });

  test('send progress while they wait, and stop when cancelled', async () => {
    const { raw, ok, requests } = await playing();
    const cancel = new AbortController();
    const steps = [{ wait: { event: 'tick' } }, { tool: 'count/up' }];
    await expect(
      raw('games_batch', { steps }, { signal: cancel.signal, onprogress: () => cancel.abort() }),
    ).rejects.toThrow();

    await ok('event/emit');
    expect((await ok('games_wait', { event: 'tick' })).matched).toBe(true);
    expect((await requests()).map(({ params }) => params.name)).not.toContain('count/up');
  });

  test('bad lines get an answer and the server goes on', async () => {
    const { child, done } = createWorld().gabs(['server']);
    const lines = [
      '{oops',
      '[]',
      '{"id":3,"method":7}',
      '{"jsonrpc":"2.0","id":4,"method":"nope"}',
      '{"jsonrpc":"2.0","id":5,"method":"tools/call","params":{}}',
      '',
    ];
    child.stdin.end(`${lines.join('\r\n')}\n{"jsonrpc":"2.0","id":6,"method":"ping"}`);

    const { code, stdout } = await done;
    const answers = replies(stdout).map(({ id, error }) => `${id} ${error?.code}`);
    expect(answers.toSorted()).toEqual([
      '3 -32600',
      '4 -32601',
      '5 -32602',
      '6 undefined',
      'null -32600',
      'null -32700',
    ]);
    expect(code).toBe(0);
  });

  test('bare 64-bit digits reach the game exactly', async () => {
    const world = createWorld({ g: mod() });
    await world.cli('games', 'start', 'g', '--wait');
    const { child, output } = world.gabs(['server']);

    child.stdin.write(request(1, 'echo/args', { id: 0 }).replace('"id":0', '"id":18446744073709551615'));
    await eventually(() => expect(replies(output.stdout)).toHaveLength(1));
    child.stdin.write(request(2, 'proc/requests'));
    await eventually(() =>
      expect(replies(output.stdout)[1].result.structuredContent.requests.join()).toContain(
        '{"id":18446744073709551615}',
      ),
    );
  });
});

describe('leaving', () => {
  test.each(['EOF', 'closed stdout', ...(onPosix ? ['SIGINT', 'SIGTERM'] : [])])(
    'on %s it exits 0 and leaves the game running',
    async (how) => {
      const world = createWorld({ g: mod() });
      const { child, output, done } = world.gabs(['server']);
      child.stdin.write(request(1, 'games_start', { gameId: 'g' }));
      await eventually(() => expect(output.stdout).toContain('started_connected'));

      child.stdin.write(request(2, 'games_wait', { event: 'never' }));
      if (how === 'EOF') child.stdin.end();
      else if (how === 'closed stdout')
        child.stdout.destroy().on('close', () => child.stdin.write(request(3, 'games_list')));
      else child.kill(how as NodeJS.Signals);

      const { code, stderr } = await done;
      expect(code).toBe(0);
      expect(isAlive(world.claim().gamePid)).toBe(true);
      expect(world.claim()).not.toHaveProperty('attachment');
      for (const line of stderr.trim().split('\n')) expect(JSON.parse(line)).toHaveProperty('level');
      if (how === 'EOF') expect(replies(output.stdout)[1].result.structuredContent.code).toBe('cancelled');
    },
  );
});
