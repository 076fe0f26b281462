import { once } from 'node:events';
import { existsSync, statSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import {
  createWorld,
  eventually,
  freePort,
  isAlive,
  MOD,
  mod,
  modCommand,
  onLinux,
  onPosix,
  playing,
} from '../support/world.ts';

describe('a launch', () => {
  test('gets its endpoint, its variables and private files', async () => {
    const world = createWorld({ g: mod({}, { env: { MINE: '1' }, unsetEnv: ['DISPLAY'], workingDir: '~' }) });
    const { ok, raw } = await world.server([], { GABP_STALE: 'x' });
    const started = await ok('games_start', { gameId: 'g' });
    const { env, cwd, pid } = await ok('proc/info');
    const bridge = JSON.parse(world.read('.gabs/g/bridge.json'));

    expect(started).toMatchObject({
      code: 'started_connected',
      gameId: 'g',
      processStarted: true,
      gabpConnected: true,
      gameStillRunning: true,
      protocol: { wire: 'gabp/1', app: { name: 'Mod' } },
    });
    expect(env).toMatchObject({
      GABP_SERVER_PORT: String(bridge.port),
      GABP_TOKEN: bridge.token,
      GABS_GAME_ID: 'g',
      GABS_ABSENT_ENV: 'DISPLAY',
      GABS_LAUNCH_ID: world.claim().launchId,
      GABS_BRIDGE_PATH: join(world.dir, 'g', 'bridge.json'),
    });
    expect(env.GABS_FORWARD_ENV).toMatch(
      /^GABP_SERVER_PORT,GABP_TOKEN,GABS_ABSENT_ENV,GABS_BRIDGE_PATH,GABS_FORWARD_ENV,GABS_GAME_ID,GABS_LAUNCH_ID,MINE/,
    );
    for (const name of ['GABP_STALE', 'GABS_CONFIG_DIR', 'DISPLAY']) expect(env).not.toHaveProperty(name);
    expect(cwd).toBe(world.home);
    expect(world.claim()).toMatchObject({
      schemaVersion: 2,
      gameId: 'g',
      status: 'running',
      phase: 'active',
      source: 'gabs',
      pidRole: 'workload',
      gamePid: pid,
      endpoint: { port: bridge.port, token: bridge.token },
    });
    for (const file of onPosix ? ['bridge.json', 'runtime.json', 'launch.log'] : [])
      expect(statSync(join(world.dir, 'g', file)).mode & 0o777).toBe(0o600);

    const status = await raw('games_status', { gameId: 'g' });
    expect(status.structuredContent).toMatchObject({
      status: 'running',
      pid,
      phase: 'active',
      diagnostics: { code: 'healthy', runtime: { gamePid: pid, ownerLeaseActive: true } },
    });
    expect(status.content[0].text.length).toBeLessThan(500);
    expect(JSON.stringify(await ok('games_status', { verbose: true }))).not.toContain(bridge.token);
    expect(await ok('games_start', { gameId: 'g' })).toMatchObject({
      code: 'already_running',
      phase: 'active',
    });

    await ok('games_restart', { gameId: 'g' });
    expect(JSON.parse(world.read('.gabs/g/bridge.json'))).toMatchObject({
      port: bridge.port,
      token: expect.not.stringContaining(bridge.token),
    });
  });

  test('that crashes while booting reports its exit code and output, and a missing display', async () => {
    const world = createWorld({ g: mod({ exitAtBoot: 7 }, { unsetEnv: ['DISPLAY', 'WAYLAND_DISPLAY'] }) });
    const error = await (await world.server()).fails('games_start', { gameId: 'g' });

    expect(error).toMatchObject({
      code: 'exited_during_start',
      exitCode: 7,
      outputTail: expect.stringContaining('texture missing'),
    });
    expect(error.message.includes('DISPLAY')).toBe(onLinux);
    expect(world.claim()).toBeUndefined();
  });

  test('that is slow answers early and connects in the background', async () => {
    const { ok } = await createWorld({ g: mod({ bootMs: 2000 }) }).server();
    expect(await ok('games_start', { gameId: 'g', timeout: 1 })).toMatchObject({
      code: 'started_bridge_pending',
      gabpConnected: false,
      gameStillRunning: true,
    });
    expect((await ok('games_status', { gameId: 'g' })).diagnostics.code).toBe('bridge-not-connected');
    expect((await ok('games_wait', { status: 'connected' })).matched).toBe(true);
    expect(await ok('echo/args', { a: 1 })).toEqual({ a: 1 });
  });

  test('is aborted by a stop', async () => {
    const world = createWorld({ g: mod({ mute: true }) });
    const { ok, fails } = await world.server();
    const starting = fails('games_start', { gameId: 'g' });
    await eventually(() => expect(world.read('.gabs/g/launch.log')).toContain('listening'));

    expect((await ok('games_status', { gameId: 'g' })).status).toBe('starting');
    expect((await ok('games_start', { gameId: 'g' })).code).toBe('operation_in_progress');
    expect((await ok('games_stop', { gameId: 'g' })).code).toBe('terminated');
    expect((await starting).code).toBe('cancelled');
    expect(world.modPids().filter(isAlive)).toEqual([]);
  });

  test('is refused, with the cause, when it cannot work', async () => {
    const world = createWorld({
      missing: { target: './nope', workingDir: 'gone' },
      line: { target: 'java -jar x.jar' },
      empty: {},
      g: mod(),
    });
    const { fails } = await world.server();

    expect(await fails('games_start', { gameId: 'missing' })).toMatchObject({
      code: 'launch_spec_unresolvable',
      issues: [{ path: '/games/missing/workingDir' }, { path: '/games/missing/target' }],
    });
    expect((await fails('games_start', { gameId: 'line' })).message).toContain('CustomCommand');
    expect((await fails('games_start', { gameId: 'empty' })).message).toContain('no target');
    expect(await fails('games_start', { gameId: 'g', timeout: 3601 })).toMatchObject({
      code: 'timeout_out_of_range',
      minimum: 1,
      maximum: 3600,
    });
  });

  test.runIf(onLinux)('that the system refuses leaves no claim', async () => {
    const world = createWorld();
    world.configure({
      g: { target: world.write('crlf.sh', '#!/bin/sh\r\necho\r\n', 0o755) },
      huge: mod({}, { args: ['x'.repeat(200_000)] }),
    });
    const { fails } = await world.server();

    expect(await fails('games_start', { gameId: 'g' })).toMatchObject({
      code: 'spawn_failed',
      osError: expect.stringContaining('ENOENT'),
    });
    expect(await fails('games_start', { gameId: 'huge' })).toMatchObject({
      code: 'spec_too_large',
      part: 'args',
    });
    expect([world.claim(), world.claim('huge')]).toEqual([undefined, undefined]);
  });

  test('needs resetEndpoint when its last port is taken', async () => {
    const { ok, fails, world } = await playing();
    const { port } = world.claim().endpoint;
    await ok('games_stop', { gameId: 'g' });
    const squatter = createServer((socket) => socket.destroy()).listen(port, '127.0.0.1');
    onTestFinished(() => void squatter.close());
    await once(squatter, 'listening');

    expect(await fails('games_start', { gameId: 'g' })).toMatchObject({
      code: 'endpoint_unavailable',
      status: 'endpoint_cache_in_use',
      port,
    });
    await ok('games_start', { gameId: 'g', resetEndpoint: true });
    expect(world.claim().endpoint.port).not.toBe(port);
  });

  test("keeps off the port of another GABS's game that is not listening yet", async () => {
    const ports = [await freePort(), await freePort()];
    const settings = { portRanges: { customRanges: ports.map((port) => ({ min: port, max: port })) } };
    const booting = { target: process.execPath, args: ['-e', 'setInterval(() => {}, 1000)'] };
    const first = createWorld({ g: booting }, settings);
    await (await first.server()).raw('games_start', { gameId: 'g', timeout: 1 });
    const { world } = await playing(mod(), settings);
    expect([first.claim().endpoint.port, world.claim().endpoint.port]).toEqual(ports);
  });

  test('keeps to custom port ranges, skipping bad ones', async () => {
    const port = await freePort();
    const { world } = await playing(mod(), {
      portRanges: {
        customRanges: [
          { min: 9, max: 1 },
          { min: port, max: port },
        ],
      },
    });
    expect(world.claim().endpoint.port).toBe(port);
  });
});

describe('profiles and inputs', () => {
  const game = mod(
    {},
    {
      env: { A: 'game', B: 'game' },
      defaultProfile: 'plain',
      profiles: { plain: {}, dev: { args: ['--dev'], env: { A: 'dev' }, unsetEnv: ['B'] } },
      launchInputs: {
        seed: { type: 'integer', description: 'Seed', args: ['--seed=${value}'], minimum: 0 },
        label: { type: 'string', description: 'Label', args: ['${value}'], env: { LABEL: '${value}' } },
        map: { type: 'string', description: 'Map', args: ['${value}'], pattern: '(?i)[a-z]+' },
        fast: { type: 'boolean', description: 'Fast', args: ['--fast'], profiles: ['dev'] },
      },
    },
  );

  test('apply in order, literally, and again after a crash seen by another server', async () => {
    const world = createWorld({ g: game });
    const first = await world.server();
    const label = 'a b "c" $& ${worker} %PATH% ; rm';
    const started = await first.ok('games_start', {
      gameId: 'g',
      profile: 'dev',
      launchInputs: { seed: 4, label, fast: true },
    });
    expect(started).toMatchObject({ activeProfile: 'dev', appliedLaunchInputs: ['fast', 'label', 'seed'] });
    await first.fails('proc/crash');

    const { ok } = await world.server();
    await ok('games_restart', { gameId: 'g' });
    const { argv, env } = await ok('proc/info');
    expect(argv).toEqual(['--dev', '--fast', label, '--seed=4']);
    expect(env).toMatchObject({ A: 'dev', LABEL: label, GABS_PROFILE: 'dev', GABS_ABSENT_ENV: 'B' });
  });

  test('are checked before anything runs, and shown without their templates', async () => {
    const { ok, fails } = await createWorld({ g: game, bare: mod() }).server();
    const codeFor = async (args) => (await fails('games_start', { gameId: 'g', ...args })).code;

    expect(await codeFor({ profile: 'deb' })).toBe('profile_not_found');
    expect(await codeFor({ gameId: 'bare', profile: 'dev' })).toBe('profiles_not_configured');
    expect(await codeFor({ launchInputs: { sed: 1 } })).toBe('launch_input_not_declared');
    for (const launchInputs of [{ seed: '4' }, { seed: -1 }, { map: 'ab1' }, { fast: true }])
      expect(await codeFor({ launchInputs })).toBe('launch_input_invalid');

    const shown = await ok('games_show', { gameId: 'g' });
    expect(shown.launchInputs.map).toEqual({
      type: 'string',
      description: 'Map',
      pattern: '(?i)[a-z]+',
      maxLength: 1024,
      patternDialect: 're2-full-match',
    });
    expect(shown.game).not.toHaveProperty('env');
  });
});

describe('other modes', () => {
  test('CustomCommand splits its target into words, without a shell', async () => {
    const { ok } = await playing({
      launchMode: 'CustomCommand',
      target: `"${process.execPath}" "${MOD}" {} C:\\Users\\O'Brien "two words" $HOME`,
      args: ['last'],
    });
    expect((await ok('proc/info')).argv).toEqual(["C:\\Users\\O'Brien", 'two words', '$HOME', 'last']);
  });

  test.runIf(process.platform === 'win32')('a .cmd target gets each argument literally', async () => {
    const world = createWorld();
    // Wine's cmd.exe lacks the expansion that protects a "%".
    const percent = process.env.GABS_TEST_WINE ? [] : ['%PATH%'];
    const args = ['a b', ...percent, 'x & echo y', '"quoted"', 'end\\', '!v!', '^'];
    world.configure({
      g: { target: world.write('start game.cmd', `@"${process.execPath}" "${MOD}" {} %*\r\n`), args },
    });
    const { ok } = await world.server();
    await ok('games_start', { gameId: 'g' });
    expect((await ok('proc/info')).argv).toEqual(args);
  });

  test('Attach dials a game started by hand, and stop only disconnects', async () => {
    const port = await freePort();
    const world = createWorld({ g: { launchMode: 'Attach', bridge: { port, tokenEnv: 'MY_TOKEN' } } });
    const { child } = world.start(process.execPath, [MOD, JSON.stringify({ port, token: 'hand-made' })]);

    expect((await (await world.server()).fails('games_start', { gameId: 'g' })).message).toContain(
      'MY_TOKEN',
    );
    const { ok, fails } = await world.server([], { MY_TOKEN: 'hand-made' });
    expect((await ok('games_start', { gameId: 'g' })).code).toBe('started_connected');
    expect((await ok('proc/info')).pid).toBe(child.pid);

    await ok('games_kill', { gameId: 'g' });
    expect((await fails('g_proc_info')).code).toBe('game_not_running');
    await ok('games_connect', { gameId: 'g' });
    expect((await ok('proc/info')).pid).toBe(child.pid);
  });
});

describe.runIf(onLinux)('store modes', () => {
  /** Openers of our own, first on PATH, so that no real store can be reached. */
  async function storeWorld(game, opener = 'exit 1', settings = {}) {
    const world = createWorld();
    const name = `gabs-t-${process.pid}`;
    world.write(
      'Steam/steamapps/libraryfolders.vdf',
      `"libraryfolders" {\n"0" {\n"path" "${world.home}/More Games"\n}\n}`,
    );
    world.write(
      'More Games/steamapps/appmanifest_4242.acf',
      '"AppState"\n{\n"name" "Moon Farm"\n"installdir" "MoonFarm"\n}',
    );
    for (const decoy of ['MoonFarmLauncher', 'UnityCrashHandler', 'tools/editor'])
      world.script(`More Games/steamapps/common/MoonFarm/${decoy}`, 'exit 9');
    world.script('More Games/steamapps/common/MoonFarm/bin/moon_farm.x86_64', `exec ${modCommand()} "$@"`);
    world.script('bin/steam', 'echo "$@ $GABP_TOKEN" > "$HOME/steam-args"');
    world.script(
      'bin/xdg-open',
      `echo "$1" > "$HOME/url"\n${opener.replaceAll('GAME', modCommand({}, `${world.home}/${name}`))}`,
    );
    await world.start('ln', ['-s', process.execPath, name]).done;

    world.configure({ g: { stopProcessName: name, ...game } }, settings);
    const env = {
      PATH: `${world.home}/bin:${process.env.PATH}`,
      GABS_STEAM_LIBRARYFOLDERS: `${world.home}/Steam/steamapps/libraryfolders.vdf`,
    };
    return { world, env, ...(await world.server([], env)) };
  }
  const quick = { timeouts: { startup: { processStartSeconds: 1 } } };

  test('SteamManaged finds the executable, writes steam_appid.txt and starts the client', async () => {
    const { world, ok, fails } = await storeWorld(
      { launchMode: 'SteamManaged', target: 4242, args: ['-quick'] },
      undefined,
      quick,
    );
    const started = await ok('games_start', { gameId: '4242' });
    const folder = 'More Games/steamapps/common/MoonFarm/bin';

    expect(await ok('proc/info')).toMatchObject({
      argv: ['-quick'],
      cwd: join(world.home, folder),
      env: { SteamAppId: '4242', SteamGameId: '4242' },
    });
    expect(world.read(`${folder}/steam_appid.txt`)).toBe('4242\n');
    if (started.startWarnings) await eventually(() => expect(world.read('steam-args')).toBe('-silent \n'));

    await ok('games_stop', { gameId: 'g' });
    world.write(`${folder}/steam_appid.txt`, '1');
    expect((await fails('games_start', { gameId: 'g' })).code).toBe('spawn_failed');
  });

  test.each([
    ['SteamAppId', '4242', 'steam://rungameid/4242'],
    ['EpicAppId', 'ns:id:Moon', 'com.epicgames.launcher://apps/ns%3Aid%3AMoon?action=launch&silent=true'],
  ])(
    '%s opens its URL, finds the game by name, and leaves the store running',
    async (launchMode, target, url) => {
      const { world, ok } = await storeWorld(
        { launchMode, target },
        `${modCommand({ listen: false })} &\nsleep 0.3\nGAME &`,
      );
      expect((await ok('games_start', { gameId: 'g' })).code).toBe('started_connected');
      expect(world.read('url').trim()).toBe(url);

      const { pid } = await ok('proc/info');
      expect((await ok('games_stop', { gameId: 'g' })).code).toBe('terminated');
      expect(
        world
          .modPids()
          .map((one) => [one === pid, isAlive(one)])
          .sort(),
      ).toEqual([
        [false, true],
        [true, false],
      ]);
    },
  );

  test('a game that the store starts without the variables is diagnosed, and can be stopped', async () => {
    const { ok, fails } = await storeWorld(
      { launchMode: 'SteamAppId', target: '4242' },
      'env -u GABP_TOKEN -u GABP_SERVER_PORT GAME &',
    );
    expect((await ok('games_start', { gameId: 'g', timeout: 1 })).code).toBe('started_bridge_pending');
    expect((await ok('games_status', { gameId: 'g' })).diagnostics.code).toBe(
      'process-bridge-environment-missing',
    );
    expect((await fails('games_connect', { gameId: 'g' })).code).toBe('endpoint_unavailable');
    expect((await ok('games_stop', { gameId: 'g' })).code).toBe('terminated');
  });

  test('a game that never appears is unobserved, and a failing opener says so', async () => {
    const silent = await storeWorld({ launchMode: 'SteamAppId', target: '4242' }, 'exit 0', quick);
    expect((await silent.ok('games_start', { gameId: 'g', timeout: 1 })).code).toBe('unobserved');

    const broken = await storeWorld({ launchMode: 'SteamAppId', target: '4242' }, 'echo no handler; exit 4');
    expect(await broken.fails('games_start', { gameId: 'g' })).toMatchObject({
      code: 'spawn_failed',
      outputTail: 'no handler',
    });
  });

  test('repair switches SteamAppId to SteamManaged, after a backup', async () => {
    const { world, env } = await storeWorld({ launchMode: 'SteamAppId', target: '4242' });
    const { json } = await world.gabs(['games', 'repair', 'g', '--json'], { env }).done;

    expect(json.backup).toMatch(/config\.json\.bak\.\d{8}-\d{6}$/);
    expect(existsSync(json.backup) && existsSync(json.appIdFile)).toBe(true);
    expect(JSON.parse(world.read('.gabs/config.json')).games.g.launchMode).toBe('SteamManaged');
  });
});
