import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import {
  createWorld,
  DEMO,
  eventually,
  GABS,
  isAlive,
  MOD,
  mod,
  onLinux,
  onPosix,
  playing,
} from '../support/world.ts';

test('the demo wins a level and leaves nothing behind', async () => {
  const world = createWorld();
  const temp = join(world.write('tmp/keep', ''), '..');
  const { code, json } = await world.gabs(['demo', '--json'], { env: { TMPDIR: temp, TEMP: temp } }).done;

  expect([code, json.outcome]).toEqual([0, 'won']);
  expect(isAlive(json.steps[0].result.pid)).toBe(false);
  expect(readdirSync(temp)).toEqual(['keep']);
});

test('usage errors exit 2 with nothing on stdout', async () => {
  const { cli } = createWorld();
  for (const words of [
    [],
    ['nope'],
    ['games', 'show'],
    ['games', 'show', 'a', 'b'],
    ['games', 'list', '--nope'],
    ['games', 'stop', 'g', '--grace', 'soon'],
    ['call', 'g', 't', '{x:1}'],
    ['setup', 'emacs'],
  ]) {
    expect(await cli(...words), words.join(' ')).toMatchObject({
      code: 2,
      stdout: '',
      stderr: expect.stringMatching(/\w/),
    });
  }
  expect(await cli('status')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('gabs games status'),
  });
  expect(await cli('help')).toMatchObject({ code: 0, stderr: '' });
  expect((await cli('version')).stdout).toMatch(/^gabs \d+\.\d+\.\d+ \(\w+\)\n$/);
});

describe('the registry', () => {
  test('adds, lists, shows and removes, with the config folder spelt any way', async () => {
    const { cli, home } = createWorld();
    const other = join(home, 'other');

    expect(
      (
        await cli(
          'games',
          'add',
          'b',
          '--configDir',
          other,
          '--target',
          'run',
          '--arg',
          '--json',
          '--arg',
          'two words',
          '--mode',
          'customcommand',
        )
      ).code,
    ).toBe(0);
    expect((await cli('--config-dir', other, 'games', 'add', 'a', '--demo')).code).toBe(0);
    expect((await cli('games', 'list', `-configDir=${other}`)).stdout).toBe('a\nb\n');
    expect((await cli('games', 'show', 'b', '-configDir', other)).stdout).toContain(
      '  Launch Mode: CustomCommand\n  Target: run\n  Arguments: --json "two words"\n',
    );
    expect((await cli('games', 'list', '--json', '--configDir', other)).json.games).toMatchObject([
      { gameId: 'a', status: 'stopped' },
      { gameId: 'b' },
    ]);
    if (onPosix) expect(statSync(join(other, 'config.json')).mode & 0o777).toBe(0o600);

    for (const words of [
      ['add', 'A'],
      ['add', '../x'],
      ['add', 's', '--mode', 'SteamAppId', '--target', '1'],
      ['show', 'c'],
      ['remove', 'c'],
    ]) {
      expect((await cli('games', ...words, '--configDir', other)).code, words.join(' ')).toBe(1);
    }
    await cli('games', 'remove', 'b', '--configDir', other);
    expect((await cli('games', 'list', '--configDir', other)).stdout).toBe('a\n');
  });

  test('12 concurrent adds save 12 games, and keep comments, unknown keys, the BOM and CRLF', async () => {
    const { cli, write, read } = createWorld();
    write(
      '.gabs/config.json',
      '\uFEFF{\r\n\t// mine\r\n\t"future": 1,\r\n\t"Games": {\r\n\t\t"old": {}, // keep\r\n\t},\r\n}\r\n',
    );
    const results = await Promise.all(
      Array.from({ length: 12 }, (_, n) => cli('games', 'add', `g${n}`, '--target', 'x')),
    );

    expect(results.map(({ code }) => code)).toEqual(Array(12).fill(0));
    expect((await cli('games', 'list', '--json')).json.count).toBe(13);
    expect(read('.gabs/config.json')).toMatch(/^\uFEFF\{\r\n\t\/\/ mine\r\n\t"future": 1,.*\/\/ keep/s);
    expect(read('.gabs/config.json')).not.toMatch(/[^\r]\n/);
  });

  test.runIf(onLinux)('on a terminal, add asks and offers the installed Steam games', async () => {
    const world = createWorld();
    const index = world.write('Steam/steamapps/libraryfolders.vdf', '"libraryfolders"\n{\n}');
    world.write(
      'Steam/steamapps/appmanifest_4242.acf',
      '"AppState"\n{\n"name" "Moon Farm"\n"installdir" "MoonFarm"\n}',
    );
    const { child, output, done } = world.start(
      'script',
      ['-qec', `stty cols 200; "${process.execPath}" "${GABS}" games add moon`, '/dev/null'],
      { env: { GABS_STEAM_LIBRARYFOLDERS: index } },
    );

    for (const [question, answer] of [
      ['Name', '\r'],
      ['launched', '3'],
      ['', '\r'],
      ['Moon Farm (4242)', '\r'],
      ['Working folder', '\r'],
      ['Process name', 'moon\r'],
      ['Description', '\r'],
    ]) {
      await eventually(() => expect(output.stdout).toContain(question));
      child.stdin.write(answer);
    }
    expect((await done).code).toBe(0);
    expect(JSON.parse(world.read('.gabs/config.json')).games.moon).toEqual({
      id: 'moon',
      name: 'Moon Farm',
      launchMode: 'SteamManaged',
      target: '4242',
      stopProcessName: 'moon',
    });
  });
});

describe('the config, live', () => {
  test('a broken file gives a running server that names the line, and edits apply', async () => {
    const world = createWorld();
    world.write('.gabs/config.json', '{\n  "games": {\n    "g": {"target": "C:\\Games\\x.exe"}\n  }\n}');
    const { ok, fails } = await world.server();
    expect(await fails('games_list')).toMatchObject({
      code: 'config_invalid',
      line: 3,
      column: 21,
      message: expect.stringContaining('backslash'),
    });

    world.write(
      '.gabs/config.json',
      `\uFEFF// a note\r\n${JSON.stringify({ games: { g: mod(), bad: { launchMode: 'Teleport' } } })}`,
    );
    expect((await ok('games_list')).games).toMatchObject([
      { gameId: 'bad', disabled: expect.stringContaining('launchMode') },
      { gameId: 'g', name: 'g' },
    ]);
    await ok('games_start', { gameId: 'g' });

    world.write('.gabs/config.json', '{"games": ');
    expect(await ok('games_status', { gameId: 'g' })).toMatchObject({
      status: 'running',
      configError: expect.any(String),
      invalidRevision: expect.stringMatching(/^sha256:/),
    });
    await ok('echo/args');
    expect(await fails('games_restart', { gameId: 'g' })).toMatchObject({
      code: 'config_invalid',
      lastGoodRevision: expect.stringMatching(/^sha256:/),
    });
    expect((await ok('games_stop', { gameId: 'g' })).code).toBe('terminated');
  });
});

describe('scripts', () => {
  test("start, status, call and stop keep Go GABS's lines and exit codes", async () => {
    const launchInputs = { seed: { type: 'integer', description: 'Seed', args: ['${value}'] } };
    const { cli } = createWorld({
      g: mod({ bootMs: 1000 }, { launchInputs, profiles: { dev: {} }, defaultProfile: 'dev' }),
    });

    expect((await cli('games', 'start', 'g', '--input', 'seed=9007199254740993')).stdout).toMatch(
      /^started_attachment_deferred: 'g'.*\(pid \d+, bridge 127\.0\.0\.1:\d+\)\n$/,
    );
    expect((await cli('call', 'g', 'proc/info', '--select', 'argv')).json).toEqual({
      value: ['9007199254740993'],
    });
    expect((await cli('call', 'g', 'data/big', '{"chars": 300000}')).json.text).toHaveLength(300_000);
    expect(await cli('call', 'g', 'error/throw')).toMatchObject({ code: 1, json: { code: 'game_error' } });
    expect((await cli('games', 'tools', 'g', 'barrier')).stdout).toBe(
      'time/barrier  The time/barrier tool.\n',
    );
    expect(await cli('games', 'start', 'g')).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/^already_running: /),
    });
    expect((await cli('games', 'status')).stdout).toMatch(/^g: running — phase active, profile dev \(/);

    expect((await cli('games', 'restart', 'g', '--wait')).stdout).toMatch(/^started_connected: 'g'/);
    expect(await cli('games', 'stop', 'g')).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/^g: terminated — /),
    });
    expect((await cli('games', 'kill', 'g')).code).toBe(0);
    expect((await cli('games', 'tools', 'g')).code).toBe(1);
    expect(await cli('games', 'status', 'unknown')).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/^unknown: stopped/),
    });
  });

  test('start --wait fails for a build that dies later, or never answers', async () => {
    const { cli } = createWorld({
      dies: {
        target: process.execPath,
        args: ['-e', 'setTimeout(() => { console.log("oh no"); process.exit(6); }, 800)'],
      },
      mute: mod({ listen: false }),
    });
    expect(await cli('games', 'start', 'dies', '--wait')).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/^exited_during_start: .*code 6.*\| oh no/s),
    });
    expect(await cli('games', 'start', 'mute', '--wait', '--timeout', '1')).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/^started_bridge_pending: /),
    });
  });

  test("a call respects an agent's lease", async () => {
    const { world } = await playing();
    expect(await world.cli('call', 'g', 'count/up')).toMatchObject({
      code: 1,
      json: { status: 'blocked_by_active_runtime_owner' },
    });
  });

  test('setup registers absolute paths that start a server', async () => {
    const { gabs, read, dir } = createWorld();
    expect((await gabs(['setup', 'cursor']).done).code).toBe(0);
    expect(JSON.parse(read('.cursor/mcp.json')).mcpServers.gabs).toMatchObject({
      command: process.execPath,
      args: [GABS, 'server', '--configDir', dir],
    });
  });
});

describe('doctor', () => {
  test('prints what would be launched, and each problem with its fix', async () => {
    const { cli } = createWorld({
      g: mod({}, { env: { KEY: 'hush' }, workingdirr: '/' }),
      bad: { target: './gone', lifecycle: { stop: { command: 'no-such-hook' } } },
    });
    const good = await cli('games', 'doctor', 'g');
    expect(good).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/Did you mean "workingDir".*Sets KEY/s),
    });
    expect(good.stdout).toContain(JSON.stringify(MOD).slice(-10, -1));
    expect(good.stdout).not.toContain('hush');

    const bad = await cli('games', 'doctor', 'bad', '--json');
    expect([bad.code, bad.json.checks.filter(({ level }) => level === 'error').length]).toEqual([1, 2]);
  });

  test('--live passes the demo game and lists the departures of a sloppy mod', async () => {
    const { cli } = createWorld({
      demo: DEMO,
      g: mod({ libgab: true, anyToken: true, noContentType: true, descriptors: [{ name: 'Bad_Name' }] }),
    });
    expect((await cli('games', 'doctor', 'g', '--live')).code).toBe(1);
    for (const id of ['demo', 'g']) await cli('games', 'start', id, '--wait');

    expect(await cli('games', 'doctor', 'demo', '--live')).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('No departure'),
    });
    const { code, stdout } = await cli('games', 'doctor', 'g', '--live');
    expect(code).toBe(1);
    for (const text of [
      'wrong token is accepted',
      'Bad_Name',
      'both "result" and "error"',
      'Content-Type',
      '-31002',
    ])
      expect(stdout).toContain(text);
  });
});
