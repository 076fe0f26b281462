import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import {
  createWorld,
  eventually,
  freePort,
  isAlive,
  MOD,
  mod,
  onLinux,
  onPosix,
  playing,
} from '../support/world.ts';

const g = { gameId: 'g' };

describe('a crash', () => {
  test('in mid-call reports the exit code and output, then and afterwards', async () => {
    const { ok, fails, world } = await playing();
    const outputTail = expect.stringContaining('index out of range');

    expect(await fails('proc/crash', { code: 42 })).toMatchObject({
      code: 'game_exited',
      exitCode: 42,
      outputTail,
      mayHaveRun: true,
    });
    expect(await ok('games_status', g)).toMatchObject({
      status: 'stopped',
      lastExit: { exitCode: 42, outputTail },
    });
    expect(await fails('g_echo_args')).toMatchObject({
      code: 'game_not_running',
      lastExit: { exitCode: 42 },
    });
    expect((await world.cli('games', 'status', 'g')).stdout).toMatch(/^g: stopped \(.*code 42/);

    expect((await ok('games_restart', g)).code).toBe('started_connected');
    expect(await ok('games_status', g)).not.toHaveProperty('lastExit');
  });

  test.runIf(onPosix)('by a signal names it, and ends every kind of wait', async () => {
    const { ok, fails } = await playing(mod({ state: { hp: 1 } }));
    const kinds = [
      { event: 'never' },
      { log: 'never' },
      { state: true, until: 'hp > `5`' },
      { status: 'stopping' },
    ];
    const waits = kinds.map((wait) => fails('games_wait', wait));
    // These began later, so the first are under way once they have timed out.
    await Promise.all(kinds.map((wait) => fails('games_wait', { ...wait, timeout: 0.2 })));
    await ok('proc/crash', { signal: 'SIGKILL', afterMs: 300 });
    for (const error of await Promise.all(waits))
      expect(error).toMatchObject({ code: 'game_exited', signal: 'SIGKILL' });
  });

  test('that leaves a helper behind still reports its code', async () => {
    const { ok, fails } = await playing(mod(), {}, onPosix ? [] : ['--grace', '500ms']);
    // On Windows, Node ends its other children with itself. This one has no console, so it takes a kill.
    const helper = await ok('proc/fork', { detached: !onPosix });
    expect(await fails('proc/crash', { code: 5 })).toMatchObject({ code: 'game_exited', exitCode: 5 });
    expect((await ok('games_status', g)).status).toBe('running-disconnected');

    await ok('games_restart', { ...g, force: !onPosix });
    expect(isAlive(helper.pid)).toBe(false);
  });

  test.runIf(onPosix)('that is seen before its socket closes still reports its code', async () => {
    const { ok, fails } = await playing();
    await ok('proc/fork');
    expect(await fails('proc/crash', { code: 5, holdSocketMs: 100 })).toMatchObject({
      code: 'game_exited',
      exitCode: 5,
    });
  });

  test('of an adopted game reports the output, and the code where the system tells it', async () => {
    const world = createWorld({ g: mod() });
    await world.cli('games', 'start', 'g');
    const error = await (await world.server()).fails('proc/crash');
    expect(error).toMatchObject({
      code: 'game_exited',
      outputTail: expect.stringContaining('panic'),
      message: expect.stringContaining(onPosix ? 'known only' : 'exited with code 3'),
    });
  });
});

describe('the game is not lost', () => {
  test('when its mod reloads: tools and subscriptions come back, and no call is repeated', async () => {
    const { ok, fails, requests } = await playing();
    expect(await fails('mod/reload', { add: 'new/tool' })).toMatchObject({
      code: 'connection_lost',
      mayHaveRun: true,
    });

    expect((await ok('games_tool_names', { prefix: 'new/' })).total).toBe(1);
    expect((await ok('event/emit'))._gabs.events.tick.count).toBe(1);
    expect((await requests()).filter(({ params }) => params.name === 'mod/reload')).toHaveLength(1);
  });

  test('when its server is killed', async () => {
    const { world, pid, started } = await playing();
    process.kill(pid, 'SIGKILL');
    await eventually(() => expect(isAlive(pid)).toBe(false));

    const { ok } = await world.server();
    expect((await ok('g_proc_info')).pid).toBe(started.pid);
    expect((await ok('games_status', g)).status).toBe('connected');
  });

  test('when it leaves the config, or its claim is deleted', async () => {
    const { world, ok, started } = await playing();
    world.configure({});
    expect((await ok('games_status')).games).toMatchObject([
      { gameId: 'g', status: 'running', configured: false },
    ]);

    rmSync(join(world.dir, 'g', 'runtime.json'));
    expect((await ok('games_kill', g)).code).toBe('terminated');
    expect(isAlive(started.pid)).toBe(false);
  });
});

describe('ownership', () => {
  test('an active lease blocks another server until it takes over', async () => {
    const first = await playing();
    const second = await first.world.server();

    expect(await second.fails('g_count_up')).toMatchObject({
      executed: false,
      status: 'blocked_by_active_runtime_owner',
      ownerPID: first.pid,
    });
    expect(await second.ok('games_connect', g)).toMatchObject({
      foreignOwner: true,
      ownerActive: true,
      ownerPID: first.pid,
    });
    expect(await second.ok('games_connect', { ...g, forceTakeover: true })).toMatchObject({
      connected: true,
      forceTakeover: true,
      previousPID: first.pid,
    });

    expect((await first.fails('count/up')).status).toBe('blocked_by_active_runtime_owner');
    expect(await second.ok('count/up')).toEqual({ count: 1 });
    expect((await first.ok('games_kill', g)).code).toBe('terminated');
    await eventually(async () => expect((await second.ok('games_status', g)).status).toBe('stopped'));
  });

  test.runIf(onLinux)(
    'a launch that took the place of the one being dialled is not mistaken for it',
    async () => {
      // Like any status hook, it cannot tell one launch from the next. It is slow, so that the dialling comes first.
      const isUp = 'sleep 0.3; grep -qs "^State:.[RS]" /proc/$(tail -n 1 "$0")/status && exit 0; exit 1';
      const world = createWorld();
      const status = { command: '/bin/sh', args: ['-c', isUp, world.env.TEST_PIDS] };
      world.configure({ g: mod({}, { lifecycle: { status } }) });
      const { ok, raw, pid } = await world.server();
      await ok('games_start', g);
      await raw('games_call_tool', { tool: 'mod/reload', arguments: { downMs: -1 } });
      const connecting = raw('games_connect', { ...g, timeout: 100 });
      await eventually(() =>
        expect(Date.parse(world.claim().ownerLeaseUntil)).toBeGreaterThan(Date.now() + 60_000),
      );
      await ok('games_list');

      process.kill(pid, 'SIGSTOP');
      const restart = await world.cli('games', 'restart', 'g', '--force', '--wait');
      process.kill(pid, 'SIGCONT');
      expect(restart, restart.stderr).toMatchObject({ code: 0 });

      // A server that was stopped before it dialled finds the new launch, and rightly connects to that.
      const { code, connected } = (await connecting).structuredContent;
      expect(code ?? connected).toBeOneOf(['game_exited', true]);
      expect((await ok('games_call_tool', { tool: 'proc/info' })).pid).toBe(world.modPids()[1]);
    },
  );

  test('an idle lease is taken over', async () => {
    const first = await playing(mod(), { timeouts: { session: { ownerLeaseSeconds: 1 } } });
    await first.ok('games_connect', g);
    const second = await first.world.server();
    await eventually(async () =>
      expect(await second.ok('games_connect', g)).toMatchObject({
        idleTakeover: true,
        previousPID: first.pid,
      }),
    );
  });

  test('a failed takeover restores the owner', async () => {
    const first = await playing();
    await first.fails('mod/reload', { downMs: -1 });
    const second = await first.world.server();

    expect((await second.fails('games_connect', { ...g, forceTakeover: true, timeout: 0.3 })).code).toBe(
      'bridge_not_connected',
    );
    expect(first.world.claim().ownerPid).toBe(first.pid);
  });

  test('calls do not rewrite the claim', async () => {
    const { ok, world } = await playing(mod(), { timeouts: { session: { ownerLeaseSeconds: 600 } } });
    await eventually(() => expect(world.claim().attachment).toBeDefined());
    const { generation } = world.claim();
    for (let call = 0; call < 20; call++) await ok('count/up');
    expect(world.claim().generation).toBe(generation);
  });

  test('eight servers racing to start one game launch it once', async () => {
    const world = createWorld({ g: mod() });
    const servers = await Promise.all(Array.from({ length: 8 }, () => world.server()));
    const codes = (await Promise.all(servers.map(({ ok }) => ok('games_start', g)))).map(({ code }) => code);

    expect(codes.filter((code) => !['already_running', 'operation_in_progress'].includes(code))).toEqual([
      'started_connected',
    ]);
    expect(world.modPids()).toHaveLength(1);
  });

  test('an unreadable claim blocks until it is forgotten', async () => {
    const world = createWorld({ g: mod() });
    world.write('.gabs/g/runtime.json', '{"gamePid": "twelve"');
    const { ok, fails } = await world.server();

    expect(await ok('games_status', g)).toMatchObject({
      status: 'unknown',
      diagnostics: { code: 'runtime-state-error' },
    });
    for (const tool of ['games_start', 'games_stop', 'games_connect'])
      expect((await fails(tool, g)).code).toBe('blocked_unknown_state');
    expect((await world.cli('games', 'repair', 'g', '--forget-runtime')).code).toBe(1);
    expect((await world.cli('games', 'repair', 'g', '--forget-runtime', '-y')).code).toBe(0);
    expect((await ok('games_start', g)).code).toBe('started_connected');
  });
});

describe.runIf(onLinux)("Go GABS's game", () => {
  /** As Go GABS leaves it: in its parent's process group, which here is this test's own. */
  async function launchedByGo(claimFor) {
    const world = createWorld({ g: mod() });
    const endpoint = { port: await freePort(), token: 'ab'.repeat(32) };
    const pid = world.start(process.execPath, [MOD], {
      env: { GABP_SERVER_PORT: endpoint.port, GABP_TOKEN: endpoint.token },
    }).child.pid as number;
    const pidStartTime = Number(readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1].split(' ')[19]);

    world.write('.gabs/g/bridge.json', JSON.stringify({ ...endpoint, gameId: 'g' }));
    world.write('.gabs/g/runtime.json', claimFor({ gameId: 'g', gamePid: pid, pidStartTime, endpoint }));
    return { world, pid, ...(await world.server()), gamePid: pid };
  }

  test('is adopted with every other key kept exactly, and stopped without its group', async () => {
    const { world, ok, gamePid } = await launchedByGo((known) =>
      JSON.stringify({
        ...known,
        schemaVersion: 2,
        launchId: 'f'.repeat(32),
        generation: 8,
        status: 'running',
        phase: 'active',
        source: 'gabs',
        pidRole: 'workload',
        ownerLeaseUntil: '0001-01-01T00:00:00Z',
        updatedAt: '2026-01-01T10:00:00.123456789Z',
        historySuccess: { fileTime: 0 },
      }).replace('"fileTime":0', '"fileTime":134117352000000007'),
    );
    expect((await ok('g_proc_info')).pid).toBe(gamePid);
    expect(world.read('.gabs/g/runtime.json')).toContain('"fileTime": 134117352000000007');
    expect(world.claim().generation).toBeGreaterThan(8);

    const child = await ok('proc/fork');
    expect((await ok('games_stop', g)).code).toBe('terminated');
    expect([gamePid, child.pid].filter(isAlive)).toEqual([]);
  });

  test('is adopted from the 1.0 format too', async () => {
    const { ok, gamePid } = await launchedByGo(({ gameId, gamePid }) =>
      JSON.stringify({ gameId, gamePid, status: 'running' }),
    );
    await ok('games_connect', g);
    expect((await ok('proc/info')).pid).toBe(gamePid);
  });
});
