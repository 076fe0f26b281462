import { describe, expect, test } from 'vitest';
import { createWorld, eventually, freePort, isAlive, mod, onPosix, playing } from '../support/world.ts';

const g = { gameId: 'g' };
const stubborn = () => playing(mod({ ignoreTerm: true }), {}, ['--grace', '300ms']);

describe.runIf(onPosix)('a game that ignored a stop', () => {
  test.each([
    ['plays on', { tool: 'count/up' }],
    ['is left alone', { tool: 'games_status' }],
  ])('and %s has crashed when it later fails', async (_name, step) => {
    const { ok, started } = await stubborn();
    expect((await ok('games_stop', g)).code).toBe('action_succeeded_running');
    await ok('games_batch', { steps: [step] });
    process.kill(started.pid, 'SIGSEGV');
    await ok('games_wait', { status: 'stopped' });

    const { lastExit } = await ok('games_status', g);
    expect(lastExit).toEqual({
      at: expect.any(String),
      signal: 'SIGSEGV',
      outputTail: expect.stringContaining('got SIGTERM'),
    });
  });

  test('is not asked again by the forced restart that the failure suggests', async () => {
    const { ok, fails } = await stubborn();
    const [next] = (await fails('games_restart')).nextActions;

    expect((await ok(next.tool, next.arguments)).code).toBe('started_connected');
    expect((await ok('games_logs', { previous: true })).text.match(/got SIGTERM/g)).toHaveLength(1);
  });
});

test.each(['stopping', 'starting'])(
  'a stop while a restart is %s leaves the game stopped',
  async (status) => {
    const { ok, raw, world } = await playing(mod({ saveMs: 700, bootMs: 700 }));
    const restart = raw('games_restart');
    await eventually(async () => expect((await ok('games_status', g)).status).toBe(status));

    expect((await ok('games_stop', g)).code).toBe('terminated');
    expect((await restart).structuredContent.code).toBe('cancelled');
    expect((await ok('games_status', g)).status).toBe('stopped');
    expect(world.modPids().filter(isAlive)).toEqual([]);
  },
);

test('a game starts once its config has changed from an Attach that failed', async () => {
  const world = createWorld({ g: { launchMode: 'Attach', bridge: { port: await freePort() } } });
  const { ok, fails } = await world.server();
  await fails('games_start', { ...g, timeout: 1 });
  world.configure({ g: mod() });

  expect((await ok('games_start', g)).code).toBe('started_connected');
});

test('an edit to events.channels applies at the next call', async () => {
  const { ok, world } = await playing(mod({}, { events: { channels: ['tick'] } }));
  world.configure({ g: mod({}, { events: { channels: ['unit/*'] } }) });
  for (const channel of ['tick', 'unit/died']) await ok('event/emit', { channel });

  expect((await ok('games_events')).events.map(({ channel }) => channel)).toEqual(['unit/died']);
});

describe('a policy', () => {
  test.each(['g_admin_wipe', 'g.admin.wipe', 'g/admin/wipe', 'admin_wipe', 'G_ADMIN_*'])(
    'knows a tool as %s',
    async (name) => {
      const { ok, fails, world } = await playing(mod({}, { policy: { deny: [name] } }));
      expect((await fails('admin/wipe')).code).toBe('blocked_by_policy');
      await ok('count/up');

      world.configure({ g: mod({}, { policy: { allow: [name] } }) });
      await ok('admin/wipe');
      expect((await fails('count/up')).code).toBe('blocked_by_policy');
    },
  );

  test("does not take a family for the game's id", async () => {
    const { ok, fails } = await createWorld({ count: mod({}, { policy: { allow: ['count/*'] } }) }).server();
    await ok('games_start', { gameId: 'count' });
    await ok('count/up');
    expect((await fails('admin/wipe')).code).toBe('blocked_by_policy');
  });

  test('gives no turn to calls that were cancelled in its queue', async () => {
    // Were their turns kept, the last call would wait 80 s, which the client does not.
    const { raw, ok } = await playing(mod({}, { policy: { maxCallsPerSecond: 0.5 } }));
    await Promise.allSettled(Array.from({ length: 40 }, () => raw('count/up', {}, { timeout: 500 })));
    expect((await ok('count/up')).count).toBeLessThan(5);
  });
});

describe('with a mod that answers one call at a time', () => {
  async function behind(first: string, input: object) {
    const game = await playing(mod({ attention: 'events', oneAtATime: true }));
    return { ...game, first: game.raw(first, input) };
  }

  test('a call is blocked by the item that the call before it opens', async () => {
    const { fails, ok } = await behind('mod/raise', { afterMs: 2500 });
    expect((await fails('admin/wipe')).code).toBe('blocked_by_attention');
    await ok('games_ack_attention', { attentionId: 'a1' });
    expect((await ok('admin/wipe')).wiped).toBe(1);
  });

  test('a call that times out behind another never runs', async () => {
    const { fails, ok, first } = await behind('time/sleep', { ms: 1500 });
    expect(await fails('games_call_tool', { tool: 'admin/wipe', timeout: 0.2 })).toMatchObject({
      code: 'call_timed_out',
      mayHaveRun: false,
    });
    await first;
    expect((await ok('admin/wipe')).wiped).toBe(1);
  });
});

test('a start that fails on an error leads with the output, and does not blame the display', async () => {
  const game = {
    target: process.execPath,
    args: ['-e', 'let let'],
    unsetEnv: ['DISPLAY', 'WAYLAND_DISPLAY'],
  };
  const { message } = await (await createWorld({ g: game }).server()).fails('games_start', g);

  expect(message).toContain('SyntaxError');
  expect(message).not.toContain('DISPLAY');
});

describe('a game with no mod', () => {
  test('is never dialled, and has logs, waits and a whole lifecycle', async () => {
    const world = createWorld({ g: mod({}, { bridge: { type: 'none' } }) });
    const { ok, fails } = await world.server();

    expect(await ok('games_start', g)).toMatchObject({ code: 'started', gameStillRunning: true });
    await ok('games_wait', { log: 'mod starting' });
    await ok('games_wait', { log: 'listening' });
    expect(await ok('games_status', g)).toMatchObject({
      status: 'running',
      diagnostics: { code: 'healthy' },
    });
    expect((await fails('games_state')).code).toBe('unsupported');
    expect(await ok('games_tool_names', g)).toMatchObject({ tools: [], code: 'unsupported' });
    expect((await ok('games_restart')).code).toBe('started');
    expect((await ok('games_logs', { previous: true })).text).not.toContain('client left');
    expect((await world.cli('games', 'kill', 'g')).code).toBe(0);
    expect(await world.cli('games', 'start', 'g', '--wait')).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('started'),
    });
  });

  test('takes no seed', async () => {
    const { fails } = await createWorld({ g: mod({}, { bridge: { type: 'none' } }) }).server();
    expect(await fails('games_start', { ...g, seed: 1 })).toMatchObject({ code: 'invalid_argument' });
  });
});

test("${dataDir} is one lasting folder in the game's own", async () => {
  const entry = mod({}, { env: { SAVES: '${dataDir}' }, workingDir: '${dataDir}/run' });
  const { ok, world } = await playing({ ...entry, args: [...entry.args, '--saves=${dataDir}'] });
  const { env, argv, cwd } = await ok('games_call_tool', { tool: 'proc/info', maxBytes: 0 });

  expect(env.SAVES.startsWith(world.dir)).toBe(true);
  expect(argv).toEqual([`--saves=${env.SAVES}`]);
  expect(cwd.slice(0, -4)).toBe(env.SAVES);
  await ok('games_restart', { force: true });
  expect((await ok('games_call_tool', { tool: 'proc/info', select: 'env.SAVES' })).value).toBe(env.SAVES);
});
