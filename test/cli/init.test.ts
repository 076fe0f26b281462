import { existsSync, readdirSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { godot as godotEngine } from '../../src/bridge/engines/godot/engine.ts';
import { findEngine } from '../../src/cli/init/engines.ts';
import { hostPlatform } from '../../src/os/host.ts';
import { createWorld, isAlive, onLinux, onPosix } from '../support/world.ts';

type World = ReturnType<typeof createWorld>;

const init = (world: World, words: string[], options: { env?: object; cwd?: string } = {}) =>
  world.gabs(['init', '--json', ...words], {
    ...options,
    env: { GODOT: '', LOVE: '', PATH: join(world.home, 'path'), ...options.env },
  }).done;
const games = (world: World) => JSON.parse(world.read('.gabs/config.json')).games;
const godot = (world: World, path: string, version: string) => world.script(path, `echo ${version}`);
const project = (world: World, more = '', version = 5) =>
  world.write(
    'Quête/project.godot',
    `config_version=${version}\n[application]\nconfig/name="Ma Quête!"\n${more}`,
  );

describe.runIf(onPosix)('gabs init', () => {
  test('registers a program once, and never over another game', async () => {
    const world = createWorld({ quarry: { target: 'elsewhere' } });
    const target = world.script('My Games/Quarry.x86_64', 'exit 0');

    const first = await init(world, ['My Games/Quarry.x86_64', '--no-check', '--', '--fast']);
    expect(first.json).toEqual({ gameId: 'quarry-2', bridge: 'none' });
    expect(games(world).quarry).toEqual({ target: 'elsewhere' });
    expect(games(world)['quarry-2']).toMatchObject({
      target,
      args: ['--fast'],
      workingDir: join(world.home, 'My Games'),
      bridge: { type: 'none' },
      ...(onLinux && { window: true, display: 'auto' }),
    });

    const before = world.read('.gabs/config.json');
    expect((await init(world, [`"${target}"`, '--no-check'])).json.gameId).toBe('quarry-2');
    expect((await init(world, [target, '--id', 'Quarry'])).json.message).toContain('is another game');
    expect(world.read('.gabs/config.json')).toBe(before);
  });

  test('says what is wrong with a path, and registers nothing', async () => {
    const world = createWorld();
    world.write('notes.txt', '');
    world.script('game/run.sh', '');
    const refusal = async (path: string) => (await init(world, [path])).json.message;
    expect(await refusal('nothing')).toContain('does not exist');
    expect(await refusal('notes.txt')).toContain('is not a program');
    expect(await refusal('game')).toContain('It holds run.sh');
    expect(await refusal(project(world, '', 4))).toContain('Godot 3');
    expect(games(world)).toEqual({});
  });

  test('finds the engine by --target, GODOT, PATH and the usual folders, in that order', async () => {
    const world = createWorld();
    const path = project(world, 'config/features=PackedStringArray("4.4", "C#")');
    let count = 0;
    const engine = async (words: string[] = [], env = {}) => {
      const { json } = await init(world, [path, '--no-check', '--id', `g${++count}`, ...words], { env });
      return json.message ?? games(world)[json.gameId].target;
    };

    expect(await engine(['--target', 'nothing'])).toContain('--target names nothing');
    const plain = godot(world, 'path/godot', '4.4.stable');
    expect(await engine()).toContain('.NET build');
    godot(
      world,
      'Downloads/Godot_v4.4-stable_mono_linux_x86_64/Godot_v4.4-stable_mono_linux.x86_64',
      '4.4.stable.mono',
    );
    const newest = godot(
      world,
      'Downloads/Godot_v4.10-stable_mono/Godot_v4.10-stable_mono_linux.x86_64',
      '4.10.stable.mono',
    );
    expect(await engine()).toBe(newest);
    const onPath = godot(world, 'path/godot4', '4.4.stable.mono');
    expect(await engine()).toBe(onPath);
    const named = godot(world, 'own/build', '4.5.dev.mono');
    expect(await engine([], { GODOT: named })).toBe(named);
    expect(await engine([], { GODOT: plain })).toContain('.NET build');
    expect(await engine(['--target', newest], { GODOT: named })).toBe(newest);
  });

  test('a missing engine is named, with the ways to give it', async () => {
    // Under names that no machine has it by.
    const engine = {
      ...godotEngine,
      program: {
        ...godotEngine.program,
        variable: 'NO_GODOT',
        commands: ['no-godot'],
        fileName: /^no-godot$/,
      },
    };
    const search = { cwd: '/', path: process.env.PATH, platform: hostPlatform };
    await expect(
      findEngine(engine, { project: '/game' }, search, AbortSignal.timeout(30_000)),
    ).rejects.toThrow(
      /Godot was not found. Install it from godotengine.org, or name it with --target or NO_GODOT/,
    );
  });

  test('only --ci writes into the project, with paths that hold in another checkout', async () => {
    const world = createWorld();
    project(world);
    godot(world, 'path/godot', '4.4.stable');
    const cwd = join(world.home, 'Quête');

    expect((await init(world, ['--no-check'], { cwd })).json).toEqual({
      gameId: 'ma-quete',
      bridge: 'godot',
    });
    expect(readdirSync(cwd)).toEqual(['project.godot']);

    await init(world, ['--no-check', '--ci'], { cwd });
    const config = world.read('Quête/.gabs/config.json');
    expect(JSON.parse(config).games['ma-quete']).toMatchObject({
      target: 'godot',
      bridge: { project: '..' },
    });
    expect(world.read('Quête/.gabs/.gitignore')).toContain('*\n!.gitignore\n!config.json');

    world.write('Quête/playtests/smoke.yaml', 'mine');
    renameSync(cwd, `${cwd} 2`);
    await init(world, ['--no-check', '--ci'], { cwd: `${cwd} 2` });
    expect(world.read('Quête 2/.gabs/config.json')).toBe(config);
    expect(world.read('Quête 2/playtests/smoke.yaml')).toBe('mine');
  });

  test('a failed check says why', async () => {
    const world = createWorld();
    const { code, json } = await init(world, [world.script('broken', 'echo no data files; exit 3')]);
    expect(code).toBe(1);
    expect(JSON.stringify(json)).toContain('no data files');
  });

  test.runIf(onLinux)('an interrupted check leaves no process', async () => {
    const world = createWorld();
    const target = world.script('stubborn', `trap "" TERM; echo $$ > "${world.home}/pids"; exec sleep 100`);
    const { child, done } = world.gabs(['init', target]);
    await expect
      .poll(() => existsSync(join(world.home, 'pids')) && world.modPids()[0], { timeout: 30_000 })
      .toBeTruthy();
    child.kill('SIGINT');
    expect((await done).code).not.toBe(0);
    expect(world.modPids().filter(isAlive)).toEqual([]);
  });
});
