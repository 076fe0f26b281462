import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { maskArguments } from '../../src/base/secrets.ts';
import { createWorld, mod } from '../support/world.ts';

const g = { gameId: 'g' };
const doctor = async (world) => (await world.cli('games', 'doctor', 'g', '--show-last-good')).stdout;

test('a failed start names what has changed since a launch connected, and no secret is kept', async () => {
  const entry = (options: object, env: object, more = {}) => {
    const game = mod(options, { env, ...more });
    return { g: { ...game, args: [...game.args, '--password', 'in-an-argument', '--fast'] } };
  };
  const world = createWorld(entry({ exitAtBoot: 3 }, {}));
  const { ok, fails } = await world.server();
  expect(await fails('games_start', g)).not.toHaveProperty('lastGood');
  expect(await doctor(world)).toContain('No launch that connected');

  const good = { SAME: 'a', LICENCE: 'first-value', GONE: '1' };
  world.configure(entry({}, good));
  await ok('games_start', g);
  await ok('games_stop', g);

  world.configure(entry({ exitAtBoot: 3 }, { SAME: 'a', LICENCE: 'second-value' }, { name: 'Renamed' }));
  const failure = await fails('games_start', g);
  expect(failure).toMatchObject({
    code: 'exited_during_start',
    message: expect.stringMatching(/texture missing\n.*connected: args, env\.LICENCE, env\.GONE\.$/s),
    lastGood: { changed: ['args', 'env.LICENCE', 'env.GONE'] },
  });
  const report = await doctor(world);
  expect(report).toMatch(/args was \[.*"\{\}","--password","\*\*\*","--fast"\], and is now .*exitAtBoot/);
  expect(report).toContain('env.LICENCE has another hidden value');
  expect(report).toContain('env.GONE was ***, and is now not set');

  const stored = readdirSync(join(world.dir, 'g'), { recursive: true, withFileTypes: true })
    .filter((file) => file.isFile())
    .map((file) => readFileSync(join(file.parentPath, file.name), 'utf8'));
  expect([JSON.stringify(failure), report, ...stored].join()).not.toMatch(
    /in-an-argument|(first|second)-value/,
  );

  world.configure(entry({}, good, { target: 'no-such-program' }));
  expect((await world.cli('games', 'start', 'g')).stderr).toMatch(/connected: target\.\n.*--show-last-good/s);

  world.configure(entry({}, good, { bridge: { type: 'no such type' } }));
  expect(await doctor(world)).toContain(`target = ${process.execPath}`);

  world.configure(entry({ mute: true }, good));
  expect(await ok('games_start', { ...g, timeout: 1 })).toMatchObject({
    code: 'started_bridge_pending',
    gabpError: expect.stringContaining('connected: args.'),
  });
});

test('each profile is compared with its own launch, as it was spawned', async () => {
  const entry = (dev: string, more = {}) => ({
    g: mod({}, { defaultProfile: 'dev', profiles: { dev: { args: [dev] }, live: { args: ['l'] } }, ...more }),
  });
  const world = createWorld(entry('spawned'));
  const { ok, fails } = await world.server();
  expect((await world.cli('games', 'start', 'g')).code).toBe(0);
  world.configure(entry('edited'));
  await ok('games_connect', g);
  await ok('games_stop', g);

  world.configure(entry('edited', { workingDir: 'nowhere' }));
  const changed = async (profile: string) => (await fails('games_start', { ...g, profile })).lastGood.changed;
  expect(await changed('live')).toContain('profile');

  world.configure(entry('edited'));
  await ok('games_start', { ...g, profile: 'live' });
  await ok('games_stop', g);
  world.configure(entry('edited', { workingDir: 'nowhere' }));
  expect(await changed('live')).toEqual(['workingDir']);
  expect(await changed('dev')).toEqual(['profiles.dev.args', 'workingDir']);

  world.write('.gabs/g/last-good.json', '{"launches": [');
  expect(await fails('games_start', g)).toMatchObject({ code: 'launch_spec_unresolvable' });
});

test.each([
  [
    ['+rcon_password', 'a b', '-x'],
    ['+rcon_password', '***', '-x'],
  ],
  [
    ['--api-key=a b', '/Pass:c'],
    ['--api-key=***', '/Pass:***'],
  ],
  [['java -jar s.jar --token "a b" nogui'], ['java -jar s.jar --token *** nogui']],
  [['http://me:p@ss@host/?token=a&b'], ['http://me:***@host/?token=***']],
  [
    ['--keymap', 'us', '--token-file', 't.txt', 'C:\\key', 'x'],
    ['--keymap', 'us', '--token-file', 't.txt', 'C:\\key', 'x'],
  ],
])('an argument is hidden by its place: %j', (words, shown) => {
  expect(maskArguments(words)).toEqual(shown);
});
