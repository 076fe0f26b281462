import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { connectRaw } from '../support/raw-client.ts';
import { createWorld, eventually, freePort, isAlive, MOD, onLinux, ROOT } from '../support/world.ts';
import { inBackground, namedNode, outOfTree, runMod, wrapper } from './wrappers.ts';

const g = { gameId: 'g' };
const DAEMON = join(ROOT, 'test/launch/daemon.mjs');
const game = (options = {}) => [process.execPath, MOD, JSON.stringify(options)];

/** A game that goes through the daemon's client. Unless that is to boot one, a daemon runs already. */
async function handedOver(mode: string, command: string[], entry = {}, serverArgs: string[] = []) {
  const port = String(await freePort());
  const world = createWorld({
    g: { target: process.execPath, args: [DAEMON, mode, port, ...command], ...entry },
  });
  const running = mode === 'boot' ? undefined : world.start(process.execPath, [DAEMON, 'serve', port]);
  if (running) await eventually(() => expect(running.output.stdout).toContain('serving'));

  const daemon = () =>
    running?.child.pid ?? Number(/daemon (\d+)/.exec(world.read('.gabs/g/launch.log'))?.[1]);
  return { world, daemon, ...(await world.server(serverArgs)) };
}

// macOS hides the environment of many programs.
describe.skipIf(process.platform === 'darwin')('a game that a daemon starts', () => {
  test('is waited for after its wrapper has gone, and killed without the daemon', async () => {
    const { ok, daemon } = await handedOver('send', game({ bootMs: 2500 }));
    const started = await ok('games_start', { ...g, timeout: 60 });
    const { pid } = await ok('proc/info');
    expect(started).toMatchObject({ code: 'started_connected', pid });

    expect((await ok('games_kill', g)).code).toBe('terminated');
    expect([isAlive(pid), isAlive(daemon())]).toEqual([false, true]);
  });

  test('is found by a command that never connects, while its wrapper waits', async () => {
    const { world, daemon } = await handedOver('run', game());
    await world.cli('games', 'start', 'g');
    await eventually(() => connectRaw(world.claim().endpoint.port));
    const pid = world.modPids()[2];

    expect((await world.cli('games', 'kill', 'g', '--json')).json.code).toBe('terminated');
    expect([isAlive(pid), isAlive(daemon())]).toEqual([false, true]);
  });

  test('leaves alone a daemon that the launch itself started', async () => {
    const { ok, daemon } = await handedOver('boot', game());
    await ok('games_start', { ...g, timeout: 60 });
    const { pid } = await ok('proc/info');

    expect((await ok('games_kill', g)).code).toBe('terminated');
    expect([isAlive(pid), isAlive(daemon())]).toEqual([false, true]);
    expect((await ok('games_status', g)).status).toBe('stopped');
  });

  test('has ended when it crashes, though the daemon lives on with its token', async () => {
    const { ok, fails, daemon } = await handedOver('boot', game());
    await ok('games_start', { ...g, timeout: 60 });
    await fails('proc/crash');
    await ok('games_wait', { status: 'stopped' });
    expect(isAlive(daemon())).toBe(true);
  });

  test('has failed when its build does', async () => {
    const { fails, ok, daemon } = await handedOver('boot', []);
    expect(await fails('games_start', g)).toMatchObject({ code: 'exited_during_start', exitCode: 1 });
    expect((await ok('games_status', g)).status).toBe('stopped');
    expect(isAlive(daemon())).toBe(true);
  });

  test('with no port and no name is neither signalled nor called stopped', async () => {
    const { world, ok, fails } = await handedOver(
      'run',
      game({ listen: false }),
      { bridge: { type: 'none' } },
      ['--grace', '2s'],
    );
    await ok('games_start', g);
    await eventually(() => expect(world.modPids()).toHaveLength(3));
    const pid = world.modPids()[2];

    expect(await ok('games_kill', g)).toMatchObject({
      code: 'action_succeeded_running',
      evidence: expect.stringContaining('stopProcessName'),
    });
    expect((await fails('games_kill', g)).code).toBe('kill_unsupported');
    expect(await ok('games_status', g)).toMatchObject({ pid, diagnostics: { code: 'game-not-identified' } });
    expect(isAlive(pid)).toBe(true);
  });
});

describe.skipIf(process.platform === 'darwin')('what a wrapper opens beside the game', () => {
  test('is left alone: a store client in its tree, and any other carrier of the token outside', async () => {
    const world = createWorld();
    const [store, other] = [namedNode(world, 'store', 'GalaxyClient'), namedNode(world, 'other')];
    const idle = world.write(
      'idle.mjs',
      // Newer Nodes name their process themselves.
      `if (process.argv[2]) process.title = process.argv[2];\nprocess.argv[2] = '{"listen":false}';\nawait import(${JSON.stringify(new URL('../fixtures/mod.mjs', import.meta.url))});`,
    );
    const lines = [
      inBackground(`"${store.path}" "${idle}" ${store.name}`),
      outOfTree(`"${other.path}" "${idle}"`),
      runMod(),
    ];
    world.configure({ g: { target: wrapper(world, lines) } });
    const { ok } = await world.server();
    await ok('games_start', { ...g, timeout: 60 });
    const { pid } = await ok('proc/info');
    await eventually(() => expect(world.modPids()).toHaveLength(3));

    expect((await ok('games_kill', g)).code).toBe('terminated');
    expect(world.modPids().filter(isAlive)).toEqual(world.modPids().filter((one) => one !== pid));
  });
});

test.runIf(onLinux)('a stop is not claimed while the mod still listens, out of sight', async () => {
  const world = createWorld();
  const hidden = `setsid -f env -u GABP_TOKEN ${runMod()} '{"anyToken":true}'`;
  world.configure({ g: { target: wrapper(world, [hidden, 'exec sleep 300']) } });
  expect((await world.cli('games', 'start', 'g', '--wait')).code).toBe(0);

  expect((await world.cli('games', 'stop', 'g', '--json')).json).toMatchObject({
    code: 'termination_unverified',
    message: expect.stringContaining('still listens'),
  });
  expect(world.modPids().filter(isAlive)).toHaveLength(1);
});
