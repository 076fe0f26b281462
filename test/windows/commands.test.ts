import { cpSync, existsSync, readdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { windows } from '../../src/os/windows/platform.ts';
import { win32 } from '../../src/os/windows/win32.ts';
import { createWorld, DEMO, eventually, isAlive, mod, ROOT } from '../support/world.ts';
import { LAUNCHER, WINDOWED } from './games.ts';

test('gabs demo wins its level and stops the game politely', async () => {
  const { code, stdout } = await createWorld().cli('demo');
  expect(stdout).toContain('Level won');
  expect(stdout).toContain('games_stop');
  expect(code).toBe(0);
});

test('gabs test expands a wildcard, which the shells here pass on', async () => {
  const world = createWorld({ demo: DEMO });
  cpSync(join(ROOT, 'examples/demo'), join(world.home, 'tests'), { recursive: true });
  const { code, stdout } = await world.cli('test', 'tests\\*.yaml');
  expect(stdout).toContain(
    `${readdirSync(join(world.home, 'tests')).filter((name) => name.endsWith('.yaml')).length} passed`,
  );
  expect(code).toBe(0);
});

test('gabs setup writes a command that starts the server', async () => {
  const world = createWorld();
  expect((await world.cli('setup', 'cursor')).code).toBe(0);
  const { command, args } = JSON.parse(world.read('.cursor/mcp.json')).mcpServers.gabs;

  const { child, output } = world.start(command, args);
  child.stdin.write('{"jsonrpc":"2.0","id":1,"method":"ping"}\n');
  await eventually(() => expect(JSON.parse(output.stdout)).toMatchObject({ id: 1, result: {} }));
});

test.each(['Quarry: Deep?', 'con'])('the id %j is refused when it is added', async (id) => {
  const world = createWorld();
  const { code, stderr } = await world.cli('games', 'add', id, '--target', WINDOWED);
  expect(stderr).toContain('on Windows');
  expect(code).not.toBe(0);
  expect(JSON.parse(world.read('.gabs/config.json')).games).toEqual({});
});

test('the registry is read exactly', async () => {
  const [HKCU, key, folder] = [-0x7fff_ffff, `Software\\GabsTest${process.pid}`, 'c:/jeux vidéo/月/steam'];
  const set = win32(
    'advapi32',
    'uint32_t RegSetKeyValueW(intptr_t, str16, str16, uint32_t, str16, uint32_t)',
  );
  set(HKCU, key, 'SteamPath', 1, folder, 2 * folder.length + 2);
  onTestFinished(() => void win32('advapi32', 'uint32_t RegDeleteKeyW(intptr_t, str16)')(HKCU, key));

  expect(await windows.readRegistry?.(`HKCU\\${key}`, 'SteamPath')).toBe(folder);
  expect(await windows.readRegistry?.(`HKCU\\${key}`, 'Absent')).toBeUndefined();
});

describe('where koffi is missing', () => {
  /** GABS installed with ps-list alone. */
  function bareWorld(games: object) {
    const world = createWorld(games);
    const psList = dirname(createRequire(import.meta.url).resolve('ps-list'));
    cpSync(join(ROOT, 'dist'), join(world.home, 'gabs/dist'), { recursive: true });
    cpSync(psList, join(world.home, 'gabs/node_modules/ps-list'), { recursive: true });
    world.write('gabs/package.json', '{"type":"module"}');

    const gabs = join(world.home, 'gabs/dist/gabs.js');
    const run = async (...args: string[]) =>
      (await world.start(process.execPath, [gabs, 'games', ...args, '--json']).done).json;
    return { world, run };
  }

  test('a game is started, reported and killed, and doctor says what is lost', async () => {
    const { world, run } = bareWorld({ g: mod() });
    const { code, pid } = await run('start', 'g', '--wait');
    expect(code).toBe('started_connected');
    expect(await run('status', 'g')).toMatchObject({ status: 'shared-running', pid });
    expect(JSON.stringify(await run('doctor', 'g'))).toMatch(/koffi did not load.*cannot ask it to stop/);

    expect(await run('stop', 'g')).toMatchObject({
      code: 'action_failed',
      message: expect.stringContaining('only kill'),
    });
    expect((await run('kill', 'g')).code).toBe('terminated');
    expect([isAlive(pid), existsSync(join(world.dir, 'g', 'runtime.json'))]).toEqual([false, false]);
  });

  test('a game behind a launcher is killed, and a later owner of its pid is not', async () => {
    const { world, run } = bareWorld({
      g: { target: LAUNCHER, args: ['--wait', WINDOWED], bridge: { type: 'none' } },
    });
    await run('start', 'g');
    await eventually(() => expect(world.modPids()).toHaveLength(1));
    const claim = world.claim();
    expect((await run('kill', 'g')).code).toBe('terminated');
    expect(world.modPids().filter(isAlive)).toEqual([]);

    const stranger = world.start(LAUNCHER, ['--wait', WINDOWED]).child.pid as number;
    world.write('.gabs/g/runtime.json', JSON.stringify({ ...claim, gamePid: stranger }));
    expect((await run('kill', 'g')).code).toBe('game_not_running');
    expect(isAlive(stranger)).toBe(true);
    await eventually(() => expect(world.modPids()).toHaveLength(2));
  });
});
