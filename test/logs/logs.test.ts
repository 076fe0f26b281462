import { appendFileSync, closeSync, mkdirSync, rmSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { outputTail } from '../../src/logs/files.ts';
import { GameLogs } from '../../src/logs/game-logs.ts';
import { startLogs } from '../../src/logs/start.ts';
import { createWorld, eventually, MOD, mod, playing } from '../support/world.ts';

const g = { gameId: 'g' };

/** A game with no mod that runs `code` and then stays. */
const script = (code: string, entry = {}, args: string[] = []) => ({
  target: process.execPath,
  args: ['-e', `const fs = require('fs'); ${code}; setTimeout(() => {}, 60000)`, '--', ...args],
  bridge: { type: 'none' },
  ...entry,
});

async function running(game) {
  const world = createWorld({ g: game });
  const server = await world.server();
  await server.ok('games_start', g);
  return { world, ...server };
}

describe('log files', () => {
  test('the file after -logFile shows in logs, waits and the tail of a crash', async () => {
    const { ok, fails, world } = await playing(mod({}, { args: [MOD, '{}', '-logFile', 'player.log'] }));
    const path = world.write('player.log', 'Mono is up\n');
    const tail = await ok('games_logs');
    expect(tail.text).toBe('==> launch.log <==\nmod starting\nlistening\n==> player.log <==\nMono is up');

    appendFileSync(path, 'world loaded\n');
    expect((await ok('games_wait', { log: 'world loaded' })).value).toBe('world loaded');
    // A cursor holds a place in both, also for another GABS.
    const other = await world.server();
    expect((await other.ok('games_logs', { cursor: tail.cursor })).text).toBe(
      '==> player.log <==\nworld loaded',
    );
    expect((await fails('proc/crash')).outputTail).toMatch(/index out of range.*player.log.*world loaded$/s);
  });

  test.each([
    ['adds to', 'appendFileSync'],
    ['rewrites', 'writeFileSync'],
  ])('of a file that the game %s, only this launch counts', async (_how, write) => {
    const code = `fs.existsSync('quiet') || fs.${write}('game.log', 'ready\\n')`;
    const { ok, fails, world } = await running(script(code, { logFiles: ['game.log'] }));
    await ok('games_wait', { log: 'ready' });

    await ok('games_restart', g);
    await ok('games_wait', { log: 'ready' });
    expect((await ok('games_logs')).text).toBe('ready');

    world.write('quiet', '');
    await ok('games_restart', g);
    expect((await fails('games_wait', { log: 'ready', timeout: 0.3 })).code).toBe('wait_timed_out');
    expect((await ok('games_logs', { file: 'game.log' })).text).toContain('ready');
  });

  test('one in the data folder is known to a GABS that comes later', async () => {
    const code = `fs.writeFileSync(process.argv[1] + '/a.log', 'saved in ' + process.argv[1] + '\\n')`;
    const world = createWorld({ g: script(code, { logFiles: [`\${dataDir}/a.log`] }, [`\${dataDir}`]) });
    await world.cli('games', 'start', 'g');
    const { ok } = await world.server();
    const { value } = await ok('games_wait', { log: 'saved in' });
    await ok('games_stop', g);

    expect(value).toContain(join(world.dir, 'g'));
    expect((await world.cli('games', 'logs', 'g', '--file', 'a.log')).stdout).toBe(`${value}\n`);
  });
});

test("a launch's own data folder, not the usual one, holds its log file", () => {
  const { home, write } = createWorld();
  const dataDir = join(home, 'fresh');
  closeSync(startLogs(home, { game: {}, args: [], logFiles: [join(dataDir, 'a.log')], cwd: home, dataDir }));
  const path = write('fresh/a.log', 'saved\n');

  const later = new GameLogs({ folder: home, dataDir: join(home, 'usual') }, () => ({
    logFiles: [`\${dataDir}/a.log`],
  }));
  expect(later.files[1].path).toBe(path);
  expect(outputTail(home)).toBe('saved');
});

describe('a cursor', () => {
  test('from two launches ago starts over, though the text is the same', async () => {
    const { ok, fails } = await playing();
    const { cursor } = await ok('games_logs');
    await ok('games_restart', g);
    expect((await ok('games_logs', { cursor, previous: true }))._gabs).toBeUndefined();
    await ok('games_restart', g);

    expect(await ok('games_logs', { cursor })).toMatchObject({
      text: 'mod starting\nlistening',
      _gabs: { warnings: [expect.stringContaining('earlier log')] },
    });
    expect((await fails('games_wait', { log: 'x', cursor })).code).toBe('invalid_argument');
  });

  test.each([{ file: 'a.log' }, {}])(
    'into a file that was rewritten in place starts over: %o',
    async (choice) => {
      const { ok, world } = await playing(mod({}, { logFiles: ['a.log'] }));
      const path = world.write('a.log', 'old\n');
      const { cursor } = await ok('games_logs', choice);
      writeFileSync(path, 'one\ntwo\n');

      const { text, _gabs } = await ok('games_logs', { ...choice, cursor });
      expect(text).toMatch(/one\ntwo$/);
      expect(_gabs.warnings[0]).toContain('from its beginning');
    },
  );
});

test('a secret is matched as it is, and shown masked', async () => {
  const { ok, world } = await playing(mod(), { apiKey: 'opensesame' });
  await ok('proc/print', { text: 'opensesame joined' });

  expect((await ok('games_wait', { log: 'opensesame joined' })).value).toBe('*** joined');
  expect((await ok('games_logs', { contains: 'opensesame' })).text).toBe('*** joined');
  expect((await world.cli('games', 'logs', 'g')).stdout).toContain('*** joined');
});

test('UTF-16 gets a warning, and with logEncoding can be read and searched', async () => {
  const code = `fs.writeSync(1, Buffer.from('\\ufeffGrüße 漢\\r\\nError: kaputt\\r\\n', 'utf16le'))`;
  const { ok, fails, world } = await running(script(code));
  await eventually(async () => expect((await ok('games_logs'))._gabs.warnings[0]).toContain('logEncoding'));
  expect((await fails('games_wait', { log: 'Grüße', timeout: 0.1 })).message).toContain('logEncoding');

  world.configure({ g: script(code, { logEncoding: 'UTF-16' }) });
  expect((await ok('games_logs')).text).toBe('Grüße 漢\nError: kaputt');
  expect((await ok('games_wait', { log: 'grüße' })).value).toBe('Grüße 漢');
});

test('an empty log, and a wait that times out, speak of buffering', async () => {
  const { ok, fails } = await running(script(''));
  expect((await ok('games_logs'))._gabs.warnings[0]).toMatch(/buffering.*flush/);
  expect((await fails('games_wait', { log: 'ready', timeout: 0.1 })).message).toMatch(/buffering.*flush/);
});

test('past 256 MiB launch.log loses its oldest part, says so, and goes on', async () => {
  const { ok, world } = await playing();
  const path = join(world.dir, 'g', 'launch.log');
  truncateSync(path, 255 * 2 ** 20);
  appendFileSync(path, '\nbefore the cut\n');
  const { cursor } = await ok('games_logs', { lines: 1 });
  appendFileSync(path, `${'x'.repeat(1023)}\n`.repeat(1100));
  await eventually(() => expect(statSync(path).size).toBeLessThan(40 * 2 ** 20));

  await ok('proc/print', { text: 'after the cut' });
  await ok('games_wait', { log: 'after the cut' });
  expect((await ok('games_logs', { cursor: 0, lines: 1 })).text).toMatch(
    /^\[GABS dropped the oldest +\d{9} bytes/,
  );
  expect((await ok('games_logs', { cursor, contains: 'the cut' })).text).toBe('after the cut');
  expect(statSync(path).size).toBeLessThan(40 * 2 ** 20);
});

test('a game that floods its log with errors is kept within the limit, and can be stopped', async () => {
  const code = `const flood = Buffer.from('Error: no ore\\n'.repeat(80_000)); for (let n = 0; n < 270; n++) fs.writeSync(1, flood); fs.writeFileSync('done', '')`;
  const { ok, world } = await running(script(code));
  await eventually(() => world.read('done'));
  await eventually(() =>
    expect(statSync(join(world.dir, 'g', 'launch.log')).size).toBeLessThan(128 * 2 ** 20),
  );

  expect((await ok('games_stop', g))._gabs).toMatchObject({
    errors: expect.arrayContaining([expect.objectContaining({ text: 'Error: no ore' })]),
    warnings: [expect.stringContaining('more errors than GABS could keep')],
  });
});

test.each([
  ['moved', ['launch.previous.log']],
  ['moved or written', ['launch.previous.log', 'launch.log']],
])('the game starts though launch.log cannot be %s', async (_how, blocked) => {
  const { ok, world } = await playing();
  await ok('games_stop', g);
  for (const name of blocked) {
    rmSync(join(world.dir, 'g', name), { force: true });
    mkdirSync(join(world.dir, 'g', name, 'in the way'), { recursive: true });
  }

  expect((await ok('games_start', g)).code).toBe('started_connected');
  expect((await ok('games_logs')).text).toBe('mod starting\nlistening');
});
