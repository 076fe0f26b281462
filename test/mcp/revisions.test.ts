import { describe, expect, test } from 'vitest';
import { serveHttp } from '../support/http.ts';
import { bareServer, connectOver, NEW, OLD } from '../support/mcp-clients.ts';
import { createWorld, eventually, type Json, mod } from '../support/world.ts';

const EVENTS = 'gab://g/events/logs';
const ENVELOPE = {
  'io.modelcontextprotocol/protocolVersion': NEW,
  'io.modelcontextprotocol/clientCapabilities': {},
};

describe.each([
  [NEW, 'stdio'],
  [NEW, 'HTTP'],
  [OLD, 'stdio'],
  [OLD, 'HTTP'],
])('revision %s over %s', (revision, transport) => {
  test('plays, with progress, change notices and a subscription', async () => {
    const world = createWorld({ g: mod() }, { exposeGameTools: true });
    const { client, ok, raw, notices } = await connectOver(world, revision, transport);
    const filter = { toolsListChanged: true, resourcesListChanged: true };
    if (revision === NEW) await client.listen(filter);
    expect((await client.listTools()).tools).toHaveLength(21);

    await ok('games_start', { gameId: 'g' });
    await eventually(() =>
      expect(notices).toEqual(expect.arrayContaining(['tools/list_changed', 'resources/list_changed'])),
    );

    const listening = revision === NEW ? await client.listen({ resourceSubscriptions: [EVENTS] }) : undefined;
    if (!listening) await client.subscribeResource({ uri: EVENTS });
    await ok('event/emit');
    await eventually(() => expect(notices).toContain(EVENTS));

    await (listening ? listening.close() : client.unsubscribeResource({ uri: EVENTS }));
    notices.length = 0;
    await ok('event/emit');
    const progress: unknown[] = [];
    await raw('time/sleep', { ms: 1500 }, { onprogress: (notice) => progress.push(notice) });
    expect(progress).not.toEqual([]);
    expect(notices).toEqual([]);
  });

  test('a cancelled call stops, and its events are shown later', async () => {
    const { ok, raw } = await connectOver(createWorld({ g: mod() }), revision, transport);
    await ok('games_start', { gameId: 'g' });

    const cancel = new AbortController();
    const steps = [{ tool: 'event/emit' }, { wait: { event: 'unit/died' } }, { tool: 'count/up' }];
    await expect(
      raw('games_batch', { steps }, { signal: cancel.signal, onprogress: () => cancel.abort() }),
    ).rejects.toThrow();

    expect(JSON.stringify((await ok('time/sleep', { ms: 500 }))._gabs)).toContain('tick');
    await ok('event/emit', { channel: 'unit/died' });
    expect((await ok('count/up')).count).toBe(1);
  });
});

test('a client may probe for the new revision and then fall back', async () => {
  const { request, initialize, call } = bareServer(createWorld());
  const { result } = await request('server/discover', { _meta: ENVELOPE });
  expect(result.supportedVersions).toEqual([NEW]);
  expect(result.instructions.split('\n')[0]).toMatch(/launches.*games.*games_list/);

  expect((await initialize('late')).result.protocolVersion).toBe('2024-11-05');
  expect((await call('games_list')).structuredContent.count).toBe(0);
  expect((await request('resources/read')).error.code).toBe(-32602);
});

test.each([
  [NEW, { _meta: ENVELOPE }, -32602],
  [OLD, {}, -32002],
])('a missing resource has the code of revision %s', async (_revision, params, code) => {
  const { error } = await bareServer(createWorld()).request('resources/read', {
    uri: 'gab://none/state',
    ...params,
  });
  expect(error).toMatchObject({ code, message: expect.stringMatching(/^There is no resource/) });
});

test('request 0 can be cancelled, and a cancellation that crosses its reply takes the reply back', async () => {
  const world = createWorld({ g: mod() });
  await world.cli('games', 'start', 'g', '--wait');
  const { send, call, received, lastId } = bareServer(world);
  const cancel = (requestId: number) => send({ method: 'notifications/cancelled', params: { requestId } });
  const delta = async () =>
    (await call('games_call_tool', { tool: 'state/look', delta: true })).structuredContent;

  void call('games_wait', { event: 'tick' }).catch(() => {});
  cancel(0);
  await call('event/emit');

  await delta();
  await call('state/put', { value: { hp: 3 } });
  expect((await delta()).changed).not.toEqual({});
  cancel(lastId());
  expect((await delta()).changed).not.toEqual({});
  expect((await delta()).changed).toEqual({});
  expect(received().map(({ id }) => id)).not.toContain(0);
});

describe('over HTTP', () => {
  const post = (url: string, message: object | string, headers = {}) =>
    fetch(url, {
      method: 'POST',
      headers: {
        'content-type': 'application/json',
        accept: 'application/json, text/event-stream',
        ...headers,
      },
      body: typeof message === 'string' ? message : JSON.stringify({ jsonrpc: '2.0', ...message }),
    });
  const modern = (method: string, name?: string) => ({
    'mcp-protocol-version': NEW,
    'mcp-method': method,
    ...(name && { 'mcp-name': name }),
  });

  test('an unknown version is 400, an unknown method 404, and too many subscriptions are refused', async () => {
    const { url } = await serveHttp(createWorld());
    for (const version of ['1999-01-01', '2099-01-01', 'junk'])
      expect(
        (await post(url, { id: 1, method: 'tools/list' }, { 'mcp-protocol-version': version })).status,
      ).toBe(400);
    expect(
      (await post(url, { id: 1, method: 'nope', params: { _meta: ENVELOPE } }, modern('nope'))).status,
    ).toBe(404);

    const notifications = { resourceSubscriptions: Array.from({ length: 257 }, (_, n) => `gab://g/${n}`) };
    const method = 'subscriptions/listen';
    const refused: Json = await (
      await post(url, { id: 1, method, params: { _meta: ENVELOPE, notifications } }, modern(method))
    ).json();
    expect(refused.error.data.code).toBe('too_large');
  });

  test('64-bit digits reach the game exactly in the new revision', async () => {
    const world = createWorld({ g: mod() });
    await world.cli('games', 'start', 'g', '--wait');
    const { url } = await serveHttp(world);
    const params = { name: 'echo/args', arguments: { n: 0 }, _meta: ENVELOPE };
    const body = JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/call', params });

    await post(url, body.replace('"n":0', '"n":18446744073709551615'), modern('tools/call', 'echo/args'));
    const sent: Json = await (
      await post(url, { id: 2, method: 'tools/call', params: { name: 'proc/requests' } })
    ).json();
    expect(sent.result.structuredContent.requests.join()).toContain('{"n":18446744073709551615}');
  });

  test("a cancelled call's stream ends, with no reply", async () => {
    const world = createWorld({ g: mod() });
    await world.cli('games', 'start', 'g', '--wait');
    const { url } = await serveHttp(world);
    const params = { protocolVersion: OLD, capabilities: {}, clientInfo: { name: 'test', version: '1' } };
    const opened = await post(url, { id: 0, method: 'initialize', params });
    const session = { 'mcp-session-id': opened.headers.get('mcp-session-id') };

    const wait = { name: 'games_wait', arguments: { event: 'tick', timeout: 600 } };
    const waiting = await post(url, { id: 1, method: 'tools/call', params: wait }, session);
    await post(url, { method: 'notifications/cancelled', params: { requestId: 1 } }, session);
    expect(await waiting.text()).not.toContain('data:');
  });
});
