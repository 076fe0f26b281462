import { cpSync, readdirSync, statSync } from 'node:fs';
import { get } from 'node:http';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { viewing } from '../support/traces.ts';
import { createWorld, type Json, mod, playing, ROOT } from '../support/world.ts';

const SAMPLE = join(ROOT, 'test/compat/samples/gabs-2.1/trace');

const statusOf = (url: URL, headers: Json = {}) =>
  new Promise((resolve, reject) =>
    get(url, { headers }, (response) => resolve(response.resume().statusCode)).on('error', reject),
  );

test('the viewer needs its token, its own Host and its own Origin', async () => {
  const { url, at, api } = await viewing(createWorld(), SAMPLE);
  const { key } = await api('rows');

  expect(url.hostname).toBe('127.0.0.1');
  for (const route of ['/', '/api/rows']) {
    expect(await statusOf(at(route), { Origin: url.origin })).toBe(200);
    expect(await statusOf(new URL(route, url))).toBe(401);
    expect(await statusOf(at(route, { token: 'wrong' }))).toBe(401);
    expect(await statusOf(at(route), { Host: 'example.test' })).toBe(403);
    expect(await statusOf(at(route), { Origin: 'http://127.0.0.1:1' })).toBe(403);
    expect(await statusOf(at(route), { Origin: `https://${url.host}` })).toBe(403);
    expect(await statusOf(at(route), { Host: `example.test@${url.host}` })).toBe(403);
  }
  expect(await statusOf(at('/api/picture', { trace: key, name: '../config.json' }))).toBe(404);
  expect((await fetch(url, { method: 'POST' })).status).toBe(405);
});

test('it follows a running game across a restart, and changes nothing', async () => {
  const { ok, world } = await playing();
  const { api } = await viewing(world, 'g');
  await ok('echo/args', { word: 'Needle' });
  await expect.poll(async () => (await api('rows')).rows.map(({ title }) => title)).toContain('echo/args');

  const { key, rows, isLive, nextId } = await api('rows');
  const { id } = rows.find(({ title }) => title === 'echo/args');
  const stamps = () =>
    readdirSync(join(world.dir, 'g')).map((name) => statSync(join(world.dir, 'g', name)).mtimeMs);
  const before = stamps();
  expect(isLive).toBe(true);
  expect(await api('search', { trace: key, q: 'needle ECHO' })).toEqual([id]);
  expect(await api('records', { trace: key, ids: id })).toMatchObject([{ result: { word: 'Needle' } }]);
  expect((await api('rows', { have: key, from: nextId })).rows.every((row) => row.id >= nextId)).toBe(true);
  expect(stamps()).toEqual(before);

  await ok('games_restart');
  const next = await api('rows', { have: key, from: nextId });
  expect([next.key === key, next.traces.length, next.rows[0].id]).toEqual([false, 2, 0]);
  expect((await api('rows', { trace: key })).isLive).toBe(false);
});

test('it opens a folder of traces, and waits for a game that has not run', async () => {
  const world = createWorld({ g: mod() });
  for (const name of ['bridge', 'door'])
    cpSync(SAMPLE, join(world.home, 'artifact', 'traces', name), { recursive: true });

  const { traces } = await (await viewing(world, 'artifact')).api('rows');
  expect(traces.map(({ label }) => label).sort()).toEqual(['bridge', 'door']);
  expect(await (await viewing(world, 'g')).api('rows')).toBeNull();
});

test.each([
  ['empty/notes.txt', '', 'empty', 'is not a trace: it has no trace.json'],
  ['other/trace.json', '{"traceEvents": []}', 'other', 'was not written by GABS'],
  ['torn/trace.json', '{"format', 'torn', 'is not JSON'],
  ['later/trace.json', '{"format": 2}', 'later', 'Update GABS'],
  ['traces.zip', '', 'traces.zip', 'Unzip it first'],
  ['unused', '', 'nowhere', 'There is no trace at'],
])('%s gets a clear error', async (file, content, typed, message) => {
  const world = createWorld();
  world.write(file, content);
  const { code, stdout, stderr } = await world.cli('view', typed, '--no-open');
  expect([code, stdout, stderr]).toEqual([1, '', expect.stringContaining(message)]);
});
