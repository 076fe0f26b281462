import { closeSync, copyFileSync, mkdirSync, openSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { countProcessesUnder } from '../../scripts/windows/count-processes.ts';
import { descendantsOf } from '../../src/launch/processes/process-tree.ts';
import { listProcesses, terminate } from '../../src/os/windows/processes.ts';
import { createWorld, eventually, GABS, isAlive, MOD, mod, playing } from '../support/world.ts';
import { CONSOLE, DIALOG, HANGING, LAUNCHER, WINDOWED } from './games.ts';

const g = { gameId: 'g' };
const plain = (target: string, ...args: string[]) => ({ target, args, bridge: { type: 'none' } });
const logOf = (world) => world.read('.gabs/g/launch.log');
const ready = (world) => eventually(() => expect(logOf(world)).toContain('ready'));

async function running(game: object, serverArgs: string[] = []) {
  const world = createWorld({ g: game });
  const server = await world.server(serverArgs);
  const started = await server.ok('games_start', g);
  await ready(world);
  return { world, ...server, started, gamePid: world.modPids()[0] };
}

describe('a stop', () => {
  test.each([
    ['a windowed game', plain(WINDOWED)],
    ['a console game', plain(CONSOLE, '--save-ms', '500')],
    ['a windowed game behind a launcher that waits', plain(LAUNCHER, '--wait', WINDOWED)],
    ['a console game behind two launchers', plain(LAUNCHER, LAUNCHER, CONSOLE)],
  ])('lets %s save, and asks it once', async (_name, game) => {
    const { world, ok, gamePid } = await running(game);
    expect((await ok('games_stop', g)).code).toBe('terminated');

    expect(logOf(world)).toMatch(/ready\r\nasked to close\r\nsaved\r\n$/);
    expect(isAlive(gamePid)).toBe(false);
    expect((await ok('games_status', g)).lastExit).toMatchObject({ exitCode: 0, requested: 'stop' });
  });

  test('says that a hung game is still there, and a kill ends it', async () => {
    const { ok, gamePid } = await running(plain(HANGING), ['--grace', '500ms']);
    expect((await ok('games_stop', g)).code).toBe('action_succeeded_running');
    expect(isAlive(gamePid)).toBe(true);
    expect((await ok('games_kill', g)).code).toBe('terminated');
    expect(isAlive(gamePid)).toBe(false);
  });

  test('reaches a console game whose GABS has Ctrl-C turned off', async () => {
    const world = createWorld({ g: plain(CONSOLE) });
    const { child, output } = world.gabs(['server'], { detached: true });
    for (const [id, name] of ['games_start', 'games_stop'].entries()) {
      child.stdin.write(
        `${JSON.stringify({ jsonrpc: '2.0', id, method: 'tools/call', params: { name, arguments: g } })}\n`,
      );
      await eventually(() => expect(output.stdout).toContain(`"id":${id}`));
      await ready(world);
    }
    expect(logOf(world)).toContain('saved');
  });

  test('presses no Ctrl-C in a console that a store client shares', async () => {
    const world = createWorld();
    const store = world.write('GalaxyClient.exe', '');
    copyFileSync(CONSOLE, store);
    world.configure({ g: plain(world.write('start.bat', `@"${LAUNCHER}" "${store}"\r\n@"${CONSOLE}"\r\n`)) });
    const { ok, fails } = await world.server();
    await ok('games_start', g);
    await eventually(() => expect(logOf(world).match(/ready/g)).toHaveLength(2));

    expect(await fails('games_stop', g)).toMatchObject({
      code: 'action_failed',
      message: expect.stringContaining('shares its console'),
    });
    expect((await ok('games_kill', g)).code).toBe('terminated');
    expect(logOf(world)).not.toContain('asked to close');
    expect(listProcesses().filter(({ pid }) => world.modPids().includes(pid))).toMatchObject([
      { name: 'GalaxyClient.exe' },
    ]);
  });
});

test('a kill spares a process that is not the one listed', async () => {
  const pid = createWorld().start(CONSOLE, []).child.pid as number;
  const [listed] = listProcesses().filter((entry) => entry.pid === pid);

  terminate({ ...listed, started: listed.started - 1 });
  expect(isAlive(pid)).toBe(true);
  terminate(listed);
  await eventually(() => expect(isAlive(pid)).toBe(false));
});

test('a status starts no process, and a restart only the game and its throwaway parent', async () => {
  const world = createWorld({ g: plain(LAUNCHER, WINDOWED) });
  await world.cli('games', 'start', 'g');
  await ready(world);
  const { ok, pid } = await world.server();
  const started = countProcessesUnder(pid);

  expect((await ok('games_status', { ...g, verbose: true })).status).toBe('shared-running');
  expect(started()).toBe(0);
  world.configure({ g: plain(WINDOWED) });
  await ok('games_restart', g);
  expect(started()).toBe(2);
});

describe('behind two launchers that have exited', () => {
  test('a mod is connected, restarted and stopped', async () => {
    const { world, ok, started } = await playing({
      target: LAUNCHER,
      args: [LAUNCHER, process.execPath, MOD],
    });
    expect(started.pid).toBe((await ok('proc/info')).pid);
    expect((await ok('games_restart', g)).code).toBe('started_connected');
    expect((await ok('games_stop', g)).code).toBe('terminated');
    expect(logOf(world)).toContain('saved');
    expect(world.modPids().filter(isAlive)).toEqual([]);
  });

  test.each([
    ['its job', {}, (claim) => claim],
    ['its name', { stopProcessName: 'windowed' }, (claim) => claim],
    ['its token, once the job has lost its name', {}, (claim) => claim.replace(/"gabs-\w+"/, '"gabs-gone"')],
  ])('a later GABS finds a game with no mod by %s, and spares a copy', async (_name, more, alter) => {
    const world = createWorld({ g: { ...plain(LAUNCHER, LAUNCHER, WINDOWED), ...more } });
    await world.cli('games', 'start', 'g');
    await ready(world);
    const [pid] = world.modPids();
    const copy = world.start(WINDOWED, []).child.pid as number;
    world.write('.gabs/g/runtime.json', alter(world.read('.gabs/g/runtime.json')));

    const { ok } = await world.server();
    expect(await ok('games_status', g)).toMatchObject({ status: 'shared-running', pid });
    expect((await ok('games_kill', g)).code).toBe('terminated');
    expect([isAlive(pid), isAlive(copy)]).toEqual([false, true]);
  });
});

describe('the game outlives', () => {
  test('a tree kill of its server', async () => {
    const { pid, gamePid, started } = await running(plain(WINDOWED));
    const table = listProcesses();
    for (const one of descendantsOf(
      table.filter((entry) => entry.pid === pid),
      table,
    ))
      terminate(one);

    await eventually(() => expect(isAlive(pid)).toBe(false));
    expect(isAlive(gamePid)).toBe(true);
    expect(started.startWarnings).toBeUndefined();
  });

  const KILL_ON_CLOSE = 0x2000;
  const BREAKAWAY_OK = 0x800;
  const startInJob = (world, limits: number) =>
    world.start(LAUNCHER, [
      '--in-job',
      String(limits),
      process.execPath,
      GABS,
      'games',
      'start',
      'g',
      '--json',
    ]).done;

  test("a client's job that lets it leave", async () => {
    const world = createWorld({ g: plain(WINDOWED) });
    const { json } = await startInJob(world, KILL_ON_CLOSE | BREAKAWAY_OK);
    expect((await world.cli('games', 'status', 'g', '--json')).json).toMatchObject({
      pid: json.pid,
      status: 'shared-running',
    });
    expect(json.startWarnings).toBeUndefined();
  });

  test('no job that forbids leaving, and the start says so', async () => {
    const world = createWorld({ g: plain(WINDOWED) });
    const { json } = await startInJob(world, KILL_ON_CLOSE);
    expect(json.startWarnings).toEqual([expect.stringContaining('may not leave')]);
    await eventually(() => expect(isAlive(json.pid)).toBe(false));
  });
});

describe('what went wrong is told', () => {
  test('an exit code by its meaning', async () => {
    const world = createWorld();
    world.configure({ g: { target: CONSOLE, args: ['--exit-on', world.write('code', '3221225781')] } });
    expect(await (await world.server()).fails('games_start', g)).toMatchObject({
      code: 'exited_during_start',
      exitCode: 3221225781,
      message: expect.stringContaining('3221225781 (0xC0000135: a DLL is missing)'),
    });
  });

  test('the exit code of a game that another GABS started behind launchers', async () => {
    const world = createWorld({ g: plain(LAUNCHER, LAUNCHER, WINDOWED, '--exit-on', 'code') });
    await world.cli('games', 'start', 'g');
    await ready(world);
    const { ok } = await world.server();
    expect((await ok('games_status', g)).status).toBe('shared-running');

    world.write('code', '3221225477');
    await ok('games_wait', { ...g, status: 'stopped' });
    expect((await ok('games_status', g)).lastExit).toMatchObject({
      exitCode: 3221225477,
      meaning: 'an access violation',
    });
  });

  test("a dialog, in start and status, and never a stranger's", async () => {
    const world = createWorld({ g: { target: DIALOG, args: ['--owned'] }, other: plain(CONSOLE) });
    const { ok } = await world.server();
    const message =
      'The game is waiting on the dialog "Fatal error": Could not load café.pak [Retry] [Cancel]';

    expect(await ok('games_start', { ...g, timeout: 8 })).toMatchObject({
      code: 'started_bridge_pending',
      message: expect.stringContaining(message),
      dialog: { title: 'Fatal error', text: 'Could not load café.pak', buttons: ['Retry', 'Cancel'] },
    });
    expect((await ok('games_status', g)).diagnostics).toMatchObject({ code: 'blocked-by-dialog', message });
    expect(await ok('games_start', { gameId: 'other' })).not.toHaveProperty('dialog');
    expect((await ok('games_stop', g)).code).toBe('terminated');
  });

  test('a target that cannot run', async () => {
    const world = createWorld();
    world.configure({
      shortcut: { target: world.write('Moon Farm.lnk', 'L') },
      broken: { target: world.write('broken.exe', 'MZ') },
      huge: plain(CONSOLE, 'x'.repeat(40_000)),
    });
    const { fails } = await world.server();

    const { message } = await fails('games_start', { gameId: 'shortcut' });
    expect(message).toContain('is a shortcut');
    expect(message).not.toContain('chmod');
    expect(await fails('games_start', { gameId: 'broken' })).toMatchObject({
      code: 'spawn_failed',
      osError: expect.stringMatching(/^Windows error \d+: \w/),
    });
    expect(await fails('games_start', { gameId: 'huge' })).toMatchObject({
      code: 'spec_too_large',
      part: 'args',
    });
  });
});

describe('a start', () => {
  test('passes awkward paths and arguments on as they are', async () => {
    const world = createWorld();
    const workingDir = join(world.home, "Spiele (x86) & Mönd's 月");
    const args = ['a b', '', '"q"', 'end\\', 'two words\\', 'back\\"slash', '%PATH%', '& | ^ !', 'é月'];
    mkdirSync(workingDir);
    copyFileSync(CONSOLE, join(workingDir, 'my game.exe'));
    world.configure({ g: { ...plain('.\\my game', ...args), workingDir } });
    await world.cli('games', 'start', 'g');

    await ready(world);
    expect(logOf(world).split('\r\n')).toEqual([
      ...args.map((arg) => `argument [${arg}]`),
      `folder [${workingDir}]`,
      'ready',
      '',
    ]);
  });

  test('works while another program holds the last log open', async () => {
    const { world, ok } = await playing(mod({ banner: 'a launch' }));
    const held = openSync(join(world.dir, 'g', 'launch.log'), 'r');
    const previous = openSync(world.write('.gabs/g/launch.previous.log', ''), 'r');
    onTestFinished(() => [held, previous].forEach(closeSync));

    expect((await ok('games_restart', g)).code).toBe('started_connected');
    expect(logOf(world).match(/a launch/g)).toHaveLength(1);
  });
});
