import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createWorld, mod, playing } from '../../support/world.ts';

const g = { gameId: 'g' };
const printer = (world) => (text: string) => appendFileSync(join(world.dir, 'g', 'launch.log'), `${text}\n`);

test('errors ride on the next result once, from output and log files', async () => {
  const { ok, world } = await playing(mod({}, { logFiles: ['a.log'] }), { apiKey: 'opensesame' });
  printer(world)('TypeError: opensesame is null\n    at tick (/game/cart.js:3:8)\n'.repeat(500));
  world.write('a.log', 'KeyError: tin\n');

  expect((await ok('mod/status'))._gabs.errors).toEqual([
    {
      text: 'TypeError: *** is null',
      count: 500,
      file: '/game/cart.js',
      line: 3,
      stack: 'at tick (/game/cart.js:3:8)',
    },
    { text: 'KeyError: tin', count: 1 },
  ]);
  expect(await ok('mod/status')).toEqual({ fine: true });

  for (const tool of ['games_status', 'games_logs']) {
    printer(world)('KeyError: lead');
    expect((await ok(tool, g))._gabs.errors).toEqual([{ text: 'KeyError: lead', count: 1 }]);
  }
});

test('they stay within 1,000 bytes, and say what is left out', async () => {
  const { ok, world } = await playing();
  for (const name of 'abcdefghijkl')
    printer(world)(`Error: ${name} ${'😀'.repeat(900)}${'\n  at Cart.Tick ()'.repeat(99)}`);

  const { errors, warnings } = (await ok('mod/status'))._gabs;
  expect(Buffer.byteLength(JSON.stringify(errors))).toBeLessThanOrEqual(1000);
  expect(errors[0].text).toMatch(/^Error: a 😀+…$/u);
  expect(warnings).toEqual([expect.stringContaining(`${12 - errors.length} more errors`)]);
});

test('event mode none turns them off, and an edit to ignore applies at once', async () => {
  const { ok, world } = await playing();
  world.configure({ g: mod({}, { errors: { ignore: ['tin'] } }) });
  printer(world)('KeyError: tin\nKeyError: lead');
  expect((await ok('mod/status'))._gabs.errors).toEqual([{ text: 'KeyError: lead', count: 1 }]);

  await ok('games_connect', { ...g, events: 'none' });
  printer(world)('KeyError: lead');
  expect(await ok('mod/status')).toEqual({ fine: true });
});

test("a mod's own errors ride, and so do a dying game's", async () => {
  const { ok, fails } = await playing();
  const payload = { text: 'no ore', file: 'cart.lua', line: 3 };
  const body = JSON.stringify({
    v: 'gabp/1',
    id: 'e',
    type: 'event',
    channel: 'error/raised',
    seq: 1,
    payload,
  });
  const text = `Content-Length: ${body.length}\r\n\r\n${body}`;

  expect((await ok('wire/write', { text }))._gabs).toEqual({ errors: [{ ...payload, count: 1 }] });
  expect((await fails('proc/crash'))._gabs.errors).toEqual([{ text: 'panic: index out of range', count: 1 }]);
});

test('each command tells of the errors since the last one', async () => {
  const world = createWorld({ g: mod({ banner: 'Error: at boot' }) });
  const call = async () => (await world.cli('call', 'g', 'mod/status')).json._gabs?.errors;
  expect((await world.cli('games', 'start', 'g', '--wait')).stderr).toContain('Error: at boot');

  printer(world)('Error: between two calls');
  expect(await call()).toEqual([{ text: 'Error: between two calls', count: 1 }]);
  expect(await call()).toBeUndefined();
});
