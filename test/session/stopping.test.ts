import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { inBackground, namedNode, outOfTree, runMod, wrapper } from '../launch/wrappers.ts';
import { createWorld, eventually, isAlive, MOD, mod, onLinux, playing } from '../support/world.ts';

const g = { gameId: 'g' };
const IDLE = [MOD, '{"listen":false}'];

async function startedBy(lines: string[], entry = {}, serverEnv = {}) {
  const world = createWorld();
  world.configure({ g: { target: wrapper(world, lines), ...entry } });
  const server = await world.server([], serverEnv);
  return { world, ...server, started: await server.ok('games_start', g) };
}

describe('stop', () => {
  test('waits for a game that is saving, and signals it once', async () => {
    const { ok, fails, world, started } = await playing(mod({ saveMs: 500 }));
    expect(await ok('games_stop', g)).toMatchObject({
      code: 'terminated',
      action: 'stop',
      claimRemoved: true,
    });

    expect(world.read('.gabs/g/launch.log')).toMatch(/listening\ngot SIGTERM\nsaved\n/);
    expect([isAlive(started.pid), world.claim()]).toEqual([false, undefined]);
    expect(await ok('games_status', g)).toMatchObject({
      status: 'stopped',
      lastExit: { exitCode: 0, requested: 'stop' },
    });
    expect((await fails('games_stop', g)).code).toBe('game_not_running');
  });

  test('never becomes a kill, and a restart kills only with force', async () => {
    const { ok, fails, started } = await playing(mod({ ignoreTerm: true }), {}, ['--grace', '300ms']);
    expect(await ok('games_stop', g)).toMatchObject({
      code: 'action_succeeded_running',
      claimRemoved: false,
    });
    expect((await fails('games_restart', g)).code).toBe('action_succeeded_running');
    expect((await ok('proc/info')).pid).toBe(started.pid);

    expect((await ok('games_restart', { ...g, force: true })).code).toBe('started_connected');
    expect(isAlive(started.pid)).toBe(false);
  });

  test('can be overtaken by a kill', async () => {
    const { ok, world } = await playing(mod({ ignoreTerm: true }));
    const stopping = ok('games_stop', g);
    await eventually(() => expect(world.read('.gabs/g/launch.log')).toContain('got SIGTERM'));

    expect((await ok('games_status', g)).status).toBe('stopping');
    expect((await ok('games_kill', g)).code).toBe('terminated');
    expect((await stopping).code).toBe('operation_in_progress');
  });

  test.each([
    ['a wrapper without exec', [runMod(), 'echo done']],
    ['a wrapper that forks and exits', [inBackground(runMod())]],
  ])('reaches the game behind %s, from a later server too', async (_name, body) => {
    const { world, ok, client } = await startedBy(body);
    const { pid } = await ok('proc/info');
    await client.close();

    const later = await world.server();
    expect((await later.ok('games_status', g)).status).toBe('shared-running');
    expect((await later.ok('games_stop', g)).code).toBe('terminated');
    expect(isAlive(pid)).toBe(false);
  });

  test('reaches grandchildren, also one that left the group and outlives its parent', async () => {
    const { ok } = await playing(mod(), {}, ['--grace', '500ms']);
    const inGroup = await ok('proc/fork');
    const stubborn = await ok('proc/fork', { detached: true, ignoreTerm: true });

    expect((await ok('games_stop', g)).code).toBe('action_succeeded_running');
    expect((await ok('games_kill', g)).code).toBe('terminated');
    expect([inGroup.pid, stubborn.pid].filter(isAlive)).toEqual([]);
  });

  test.runIf(onLinux)('works with no ps on the machine', async () => {
    const { ok, world } = await startedBy(
      [runMod(), 'echo done'],
      { stopProcessName: 'no-such-name' },
      { PATH: '/nonexistent' },
    );
    expect((await ok('games_kill', g)).code).toBe('terminated');
    expect(world.modPids().filter(isAlive)).toEqual([]);
  });
});

// macOS hides the environment and the folder of many programs.
describe.skipIf(process.platform === 'darwin')('stopProcessName', () => {
  test('finds a game that left its group, and never a stranger of the same name', async () => {
    const world = createWorld();
    const [ours, theirs] = [namedNode(world, 'ours'), namedNode(world, 'theirs')];
    world.configure({
      g: {
        target: wrapper(world, [outOfTree(runMod(ours.path))]),
        stopProcessName: ours.name,
      },
    });
    const stranger = world.start(theirs.path, IDLE).child.pid as number;
    const { ok, fails } = await world.server();

    expect(await ok('games_start', g)).toMatchObject({ code: 'started_connected', adopted: true });
    const { pid } = await ok('proc/info');
    expect((await ok('games_kill', g)).code).toBe('terminated');
    expect((await fails('games_kill', g)).code).toBe('game_not_running');
    expect((await fails('games_kill', { ...g, pid: stranger })).code).toBe('invalid_argument');
    expect([isAlive(pid), isAlive(stranger)]).toEqual([false, true]);
  });

  test('spares a stranger of the same name after a GABS that was killed as it spawned the game', async () => {
    const world = createWorld();
    const [ours, theirs] = [namedNode(world, 'ours'), namedNode(world, 'theirs')];
    world.configure({
      g: { target: wrapper(world, [outOfTree(runMod(ours.path))]), stopProcessName: ours.name },
    });
    const stranger = world.start(theirs.path, IDLE).child.pid as number;
    const { ok, fails } = await world.server();
    await ok('games_start', g);
    const file = join(world.home, '.gabs/g/runtime.json');
    const { gamePid, pidStartTime, trackedProcesses, processGroup, attachment, ...claim } = JSON.parse(
      readFileSync(file, 'utf8'),
    );
    await ok('games_kill', g);

    const processStartDeadline = new Date(Date.now() + 60_000).toISOString();
    writeFileSync(
      file,
      JSON.stringify({ ...claim, phase: 'starting', spawnState: 'spawning', processStartDeadline }),
    );
    expect((await fails('games_kill', { ...g, pid: stranger })).code).toBe('invalid_argument');
    expect(isAlive(stranger)).toBe(true);
  });

  test("reports a copy in the game's folder, and stops it only by pid", async () => {
    const world = createWorld();
    const { name, path } = namedNode(world, 'game');
    const workingDir = join(world.home, 'game');
    world.configure({
      g: { target: wrapper(world, [runMod()]), stopProcessName: name, workingDir },
    });
    const pid = world.start(path, IDLE, { cwd: workingDir, windowsHide: true }).child.pid as number;
    const { ok, fails } = await world.server();

    for (const tool of ['games_start', 'games_stop'])
      expect(await fails(tool, g)).toMatchObject({
        code: 'external_instance_detected',
        candidates: [{ pid }],
      });
    expect(isAlive(pid)).toBe(true);
    expect((await ok('games_stop', { ...g, pid })).code).toBe('terminated');
    expect((await ok('games_start', g)).code).toBe('started_connected');
  });

  test('a reused pid, group and all, is left alone', async () => {
    const world = createWorld({ g: mod() });
    const pid = world.start(process.execPath, IDLE, { detached: true }).child.pid as number;
    const stale = JSON.stringify({
      schemaVersion: 2,
      launchId: 'old',
      phase: 'active',
      pidRole: 'workload',
      gamePid: pid,
      processGroup: pid,
      pidStartTime: 1,
    });
    const { ok, fails } = await world.server();

    world.write('.gabs/g/runtime.json', stale);
    expect((await fails('games_kill', g)).code).toBe('game_not_running');
    world.write('.gabs/g/runtime.json', stale);
    expect((await ok('games_status', g)).status).toBe('stale-runtime-cleaned');
    expect((await ok('games_status', g)).status).toBe('stopped');
    expect(isAlive(pid)).toBe(true);
  });
});

describe('hooks', () => {
  const js = (script: string, more = {}) => ({
    command: process.execPath,
    args: ['-e', `const { env } = process; process.chdir(env.HOME); ${script}`],
    ...more,
  });

  test('a stop hook replaces the signal, and sees neither the token nor the game env', async () => {
    const world = createWorld();
    const pidFile = join(world.home, 'pid');
    const stop = js(
      `fs.writeFileSync('hook', ['\${gameId}', env.GABS_GAME_ID, env.GABP_TOKEN, env.MINE].join());
      process.kill(Number(fs.readFileSync('pid', 'utf8')), 'SIGINT')`,
    );
    world.configure({ g: mod({ pidFile }, { env: { MINE: '1' }, lifecycle: { stop } }) });
    const { ok } = await world.server();
    await ok('games_start', g);

    expect((await ok('games_stop', g)).code).toBe('terminated');
    expect(world.read('hook')).toBe('g,g,,');
    expect(world.read('.gabs/g/launch.log')).not.toContain('SIGTERM');
  });

  test('a hook that fails or hangs leaves the game alone and nothing behind', async () => {
    const lifecycle = {
      stop: js('console.error("cannot"); process.exitCode = 5'),
      kill: js(`child_process.spawnSync(process.execPath, ${JSON.stringify(IDLE)})`, { timeoutSeconds: 4 }),
    };
    const { ok, fails, world, started } = await playing(mod({}, { lifecycle }));

    expect(await fails('games_stop', g)).toMatchObject({
      code: 'action_failed',
      exitCode: 5,
      stderrTail: 'cannot',
    });
    expect((await fails('games_kill', g)).code).toBe('action_timed_out');
    expect(await ok('games_status', g)).toMatchObject({
      status: 'running',
      lastActionResult: { action: 'kill', outcome: 'action_timed_out' },
    });
    await eventually(() => expect(world.modPids().filter(isAlive)).toEqual([started.pid]));
  });

  test('a status hook finds an outside instance, and an odd exit code means unknown', async () => {
    const world = createWorld({
      g: mod(
        {},
        {
          lifecycle: {
            status: js('process.exitCode = Number(fs.readFileSync("code", "utf8"))', { timeoutSeconds: 30 }),
            stop: js('fs.writeFileSync("code", "1")'),
          },
        },
      ),
    });
    const { ok, fails } = await world.server();
    world.write('code', '0');
    expect(await fails('games_start', g)).toMatchObject({
      code: 'external_instance_detected',
      externalSnapshotPersisted: true,
    });

    world.write('code', '9');
    expect((await ok('games_status', g)).status).toBe('unknown');
    expect((await fails('games_start', g)).code).toBe('blocked_unknown_state');
    expect((await ok('games_stop', g)).code).toBe('terminated');
    expect((await ok('games_start', g)).code).toBe('started_connected');
  });
});
