import { request } from 'node:http';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { expect, onTestFinished, test } from 'vitest';
import { serveHttp } from '../support/http.ts';
import { createWorld, isAlive, type Json, mod, onPosix } from '../support/world.ts';

const LIST = '{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"games_list"}}';

function send(url, body?: string, headers = {}): Promise<{ status?: number; json: Json }> {
  return new Promise((resolve, reject) => {
    const outgoing = request(
      url,
      { method: body === undefined ? 'GET' : 'POST', headers },
      async (response) => {
        const text = Buffer.concat(await response.toArray()).toString();
        resolve({ status: response.statusCode, json: text && JSON.parse(text) });
      },
    );
    outgoing.on('error', reject).end(body);
  });
}

test("the SDK's client plays over HTTP, with progress, and the game outlives the server", async () => {
  const world = createWorld({ g: mod() }, { apiKey: 'sesame-123' });
  const { url, child, done } = await serveHttp(world);
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(
    new StreamableHTTPClientTransport(new URL(url), {
      requestInit: { headers: { authorization: 'Bearer sesame-123' } },
    }),
  );
  onTestFinished(() => client.close());

  await client.callTool({ name: 'games_start', arguments: { gameId: 'g' } });
  const progress: unknown[] = [];
  const result = await client.callTool({ name: 'g_time_sleep', arguments: { ms: 1500 } }, undefined, {
    onprogress: (notice) => progress.push(notice),
  });
  expect(result.structuredContent).toEqual({ slept: 1500 });
  expect(progress).not.toEqual([]);

  child.kill();
  const { code, stderr } = await done;
  if (onPosix) expect(code).toBe(0);
  expect(stderr).not.toContain('sesame-123');
  expect(isAlive(world.claim().gamePid)).toBe(true);
});

test('a bare POST works as in Go GABS, and the key reloads live', async () => {
  const world = createWorld();
  const { url } = await serveHttp(world);

  expect(await send(url.replace('/mcp', '/health'))).toMatchObject({
    status: 200,
    json: { status: 'ok', server: 'gabs' },
  });
  expect(await send(url, LIST)).toMatchObject({
    status: 200,
    json: { id: 1, result: { structuredContent: { count: 0 } } },
  });
  expect((await send(url, '{"jsonrpc":"2.0","method":"notifications/initialized"}')).status).toBe(204);
  expect(await send(url, '{oops')).toMatchObject({ status: 400, json: { error: expect.any(String) } });
  expect((await send(url)).status).toBe(405);
  expect((await send(url, LIST + ' '.repeat(16 * 2 ** 20))).status).toBe(413);

  world.configure({}, { apiKey: 'sesame-123' });
  expect((await send(url, LIST, { authorization: 'Bearer wrong' })).status).toBe(401);
  expect((await send(url, LIST, { authorization: 'Bearer sesame-123' })).status).toBe(200);
});

test('a foreign Origin or Host is refused', async () => {
  const { url } = await serveHttp(createWorld());
  for (const headers of [
    { origin: 'https://site.example' },
    { origin: 'null' },
    { host: 'site.example' },
    { host: '127.0.0.1.site.example' },
  ]) {
    expect((await send(url, LIST, headers)).status).toBe(403);
  }
  expect((await send(url, LIST, { origin: 'http://localhost:3000' })).status).toBe(200);
});

test('it does not start open by mistake', async () => {
  const world = createWorld();
  expect(await world.cli('server', '--http', '0.0.0.0:0')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('apiKey'),
  });
  for (const config of ['{"api_key": "x"}', '{"apiKey": "x"']) {
    world.write('.gabs/config.json', config);
    expect((await world.cli('server', 'http', '--addr', '127.0.0.1:0')).code).toBe(1);
  }
});
