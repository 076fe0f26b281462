import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { recordsIn } from '../support/traces.ts';
import { createWorld, DEMO, isAlive, type Json, mod, onPosix, ROOT } from '../support/world.ts';

const LIBRARY = pathToFileURL(join(ROOT, 'dist/library.js')).href;
const SOON = { timeout: 40_000 };

async function withGames(games: object) {
  const world = createWorld(games);
  const gabs = await import(LIBRARY);
  const open =
    (how: string) =>
    async (game: unknown, options: object = {}): Promise<Json> => {
      const opened = await gabs[how](game, { configDir: world.dir, ...options });
      onTestFinished(() => opened.close());
      return opened;
    };
  return { world, launch: open('launch'), connect: open('connect'), GabsError: gabs.GabsError };
}

const script = (world: Json, body: string, options = {}) =>
  world.start(
    process.execPath,
    [world.write('script.mjs', `const LIBRARY = ${JSON.stringify(LIBRARY)};\n${body}`)],
    options,
  );

test('a game is played, seen and restarted, and failures throw with their codes', async () => {
  const { launch, world, GabsError } = await withGames({ demo: DEMO });
  const game = await launch('demo');

  await game.call('skill/apply', { skill: 'builder', walker: 0 });
  expect(await game.call('time/step', { ticks: 100 }, { select: 'outcome' })).toMatchObject({ value: 'won' });
  expect((await game.wait({ event: 'level/ended' })).value.saved).toBe(5);
  expect((await game.events({ cursor: 0, channels: ['level/ended'] })).events).toHaveLength(1);
  expect((await game.screenshot()).toString('latin1', 1, 4)).toBe('PNG');
  await expect(game.call('level/load', { level: 'moon' })).rejects.toBeInstanceOf(GabsError);
  await expect(
    game.wait({ event: 'level/ended', until: 'saved == `9`', timeout: 0.1 }),
  ).rejects.toMatchObject({ code: 'wait_timed_out' });

  await game.restart();
  expect((await game.state({ select: 'alive' })).value).toBe(5);
  const { gamePid } = world.claim('demo');
  expect([(await game.stop()).code, (await game.stop()).code, isAlive(gamePid)]).toEqual([
    'terminated',
    'terminated',
    false,
  ]);
  await expect(game.state()).rejects.toMatchObject({ code: 'game_not_running' });
  expect(await game.saveTrace(join(world.home, 'kept'))).toBe(true);
  expect(recordsIn(join(world.home, 'kept'))).toContainEqual(
    expect.objectContaining({ tool: 'games_state', caller: 'library' }),
  );
});

test('two games have their own saves, state and ends, and the fixture is left alone', async () => {
  const { launch, world } = await withGames({});
  world.write('saves/slot.txt', 'day 1');
  const entry = mod({}, { env: { SAVES: '${dataDir}' } });
  const games = await Promise.all([0, 1].map(() => launch(entry, { fixture: join(world.home, 'saves') })));
  const [one, other] = await Promise.all(games.map(async (game) => (await game.call('proc/info')).env.SAVES));

  expect(one).not.toBe(other);
  await games[0].call('file/shoot', { from: join(one, 'slot.txt'), to: join(one, 'copy.txt') });
  expect(
    [one, other, join(world.home, 'saves')].map((folder) => existsSync(join(folder, 'copy.txt'))),
  ).toEqual([true, false, false]);

  await games[0].call('count/up');
  await expect(games[0].call('proc/crash')).rejects.toMatchObject({
    code: 'game_exited',
    details: { exitCode: 3 },
  });
  // The crashed game's copy is still its own, so a third takes another.
  await launch(entry);
  expect((await games[0].logs()).text).toContain('panic');
  await games[0].stop();
  expect([(await games[1].call('count/up')).count, existsSync(one)]).toEqual([1, false]);
});

test('a call that is given up after it was sent says that it may have run', async () => {
  const { launch } = await withGames({ g: mod() });
  const game = await launch('g');
  const givenUp = (tool: string, args: object) => game.call(tool, args, { signal: AbortSignal.timeout(700) });

  await expect(givenUp('time/sleep', { ms: 2000 })).rejects.toMatchObject({
    code: 'cancelled',
    details: { mayHaveRun: true },
  });
  // GABS is then still waiting to see whether the game has crashed.
  await expect(givenUp('mod/reload', { downMs: -1 })).rejects.toMatchObject({
    details: { mayHaveRun: true },
  });
});

test('a running game is joined and left running, and never launched over', async () => {
  const { launch, connect, world } = await withGames({ g: mod() });
  await expect(connect('g')).rejects.toMatchObject({ code: 'game_not_running' });
  await world.cli('games', 'start', 'g', '--wait');
  await expect(launch('g')).rejects.toMatchObject({ code: 'external_instance_detected' });

  const game = await connect('g');
  await game.call('count/up');
  await expect(game.call('echo/args', { success: false, error: 'No.', code: 5 })).rejects.toMatchObject({
    code: 'game_error',
    message: 'No.',
  });
  await expect(game.screenshot()).rejects.toMatchObject({ code: 'unsupported' });
  await game[Symbol.asyncDispose]();
  expect((await world.cli('call', 'g', 'count/up')).json).toEqual({ count: 2 });
});

test.each([
  ['nope', {}, 'game_not_found'],
  ['g', { fixtrue: 'x' }, 'unknown_argument'],
  ['g', { fixture: 'no such folder' }, 'invalid_argument'],
  [{ target: 5, args: {} }, {}, 'config_invalid'],
  [mod({ exitAtBoot: 4 }), {}, 'exited_during_start'],
  [mod({ listen: false }, { id: 'g' }), { timeout: 1 }, 'bridge_not_connected'],
])('launch(%j, %j) throws %s and leaves nothing', async (game, options, code) => {
  const { launch, world } = await withGames({ g: mod() });
  await expect(launch(game, options)).rejects.toMatchObject({ code });
  expect([world.claim(), existsSync(join(world.dir, 'g', 'library.pid'))]).toEqual([undefined, false]);
});

test('importing changes nothing global, nothing is printed, and the process ends by itself', async () => {
  const { done } = script(
    createWorld({ g: mod() }),
    `import fs from 'node:fs';
    import assert from 'node:assert';
    const look = () => [Reflect.ownKeys(globalThis), process.eventNames(), Reflect.ownKeys(BigInt.prototype), fs.close, process.emit];
    const before = look();
    const { launch } = await import(LIBRARY);
    assert.deepEqual(look(), before);
    const game = await launch('g');
    await game.call('count/up');
    await game.stop();`,
  );
  expect(await done).toMatchObject({ code: 0, stdout: '', stderr: '' });
});

test.each([
  ['throws', "throw new Error('failed')"],
  ['is killed', "process.kill(process.pid, 'SIGKILL')"],
  ...(onPosix ? [['is interrupted', "process.kill(-process.pid, 'SIGINT')"]] : []),
])('a program that %s leaves no game and no saves', async (_how, ending) => {
  const world = createWorld({ g: mod({ ignoreTerm: true }, { env: { SAVES: '${dataDir}' } }) });
  const { done } = script(
    world,
    `const game = await (await import(LIBRARY)).launch('g');
    const { pid, env } = await game.call('proc/info');
    (await import('node:fs')).writeFileSync('seen.json', JSON.stringify({ pid, saves: env.SAVES }));
    ${ending}`,
    { detached: onPosix },
  );
  expect((await done).code).not.toBe(0);

  const { pid, saves } = JSON.parse(world.read('seen.json'));
  await expect
    .poll(() => [isAlive(pid), world.claim(), existsSync(saves)], SOON)
    .toEqual([false, undefined, false]);
});
