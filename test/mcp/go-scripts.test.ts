import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { serveHttp } from '../support/http.ts';
import { bareServer } from '../support/mcp-clients.ts';
import { createWorld, type Json, mod } from '../support/world.ts';

const PAGE = { tool: 'data/big', arguments: { items: 2000 } };

test('a script that frames with Content-Length starts and stops a game by the three phrases', async () => {
  const args = ['stdio', '--log-level', 'warning'];
  const { initialize, send, call } = bareServer(createWorld({ g: mod() }), { framed: true, args });
  const text = async (tool: string) => (await call(tool, { gameId: 'g' })).content[0].text;
  await initialize('smoke');
  send({ method: 'notifications/initialized', params: {} });

  expect(await text('games.status')).toContain(': stopped');
  expect(await text('games.start')).toContain('started successfully');
  expect(await text('games.status')).not.toContain(': stopped');
  const second = await text('games.start');
  expect(second).toContain('already running');
  expect(second).not.toContain('started successfully');

  expect((await call('games.connect', { gameId: 'g' })).isError).toBeUndefined();
  expect((await call('echo/args', { text: 'é🎮' })).structuredContent).toEqual({ text: 'é🎮' });
  expect((await call('games.call_tool', PAGE)).structuredContent.items).toHaveLength(2000);

  await text('games.stop');
  expect(await text('games.status')).toContain(': stopped');
});

test('a bare POST gets a whole page, unless it names a version or a cap is asked for or configured', async () => {
  const world = createWorld({ g: mod() });
  await world.cli('games', 'start', 'g', '--wait');
  const { url } = await serveHttp(world);
  async function isWhole(args: object, headers = {}) {
    const body = JSON.stringify({
      jsonrpc: '2.0',
      id: 1,
      method: 'tools/call',
      params: { name: 'games_call_tool', arguments: args },
    });
    const { result }: Json = await (await fetch(url, { method: 'POST', body, headers })).json();
    return result.structuredContent.items.length === 2000;
  }

  expect(await isWhole(PAGE)).toBe(true);
  expect(await isWhole(PAGE, { 'mcp-protocol-version': '2025-06-18' })).toBe(false);
  expect(await isWhole({ ...PAGE, maxBytes: 5000 })).toBe(false);
  world.configure({ g: mod() }, { format: { maxResultBytes: 20_000 } });
  expect(await isWhole(PAGE)).toBe(false);
});

test('log levels are read as Go GABS reads them, and what was asked for goes to stdout', async () => {
  const { cli } = createWorld();
  const { stdout } = await cli('version', '--log-level', 'DEBUG');
  expect(stdout).toMatch(/^gabs \d/);
  expect(await cli('version', '--log-level', 'loud')).toMatchObject({ code: 2, stdout: '' });

  expect(await cli('--version')).toMatchObject({ code: 0, stdout });
  expect((await cli('--version', '--json')).json).toHaveProperty('version');
  expect(await cli('games', '--help')).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('Usage:'),
    stderr: '',
  });
  expect(await cli('games')).toMatchObject({ code: 2, stdout: '' });
});

test('a slow reader gets the whole result of a game that is called "server"', async () => {
  const world = createWorld({ server: mod() });
  await world.cli('games', 'start', 'server', '--wait');
  const { child, done } = world.gabs(['call', 'server', 'data/big', '{"chars": 3000000}']);

  await once(child.stdout, 'data');
  child.stdout.pause();
  // Longer than the MCP server waits for a client that has left.
  await sleep(6000);
  child.stdout.resume();
  expect((await done).json.text).toHaveLength(3_000_000);
});
