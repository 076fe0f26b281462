import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { gameEnvironment } from '../../src/launch/plan/plan.ts';
import { findProgram } from '../../src/launch/plan/programs.ts';
import { findMembers } from '../../src/launch/processes/members.ts';
import { chooseSteamExecutable } from '../../src/launch/stores/steam-executable.ts';
import { parseStat } from '../../src/os/linux.ts';
import { macos, parseListeners, parsePsRows } from '../../src/os/macos.ts';
import { UNKNOWN_START } from '../../src/os/platform.ts';
import { quoteForCmd, windowsCommand } from '../../src/os/windows/command.ts';
import { windows } from '../../src/os/windows/platform.ts';
import { createWorld, eventually, isAlive, type Json, modCommand, onPosix } from '../support/world.ts';

const { signal } = new AbortController();

test("Linux: a process's name may hold brackets, and a zombie with threads is alive", () => {
  const stat = (state, threads) =>
    `12 (a) b (c) ${state} 3 4 0 0 0 0 0 0 0 0 0 0 0 0 20 0 ${threads} 0 777 0`;
  expect(parseStat(stat('S', 1))).toEqual({
    pid: 12,
    name: 'a) b (c',
    ppid: 3,
    group: 4,
    started: 777,
    zombie: false,
  });
  expect([parseStat(stat('Z', 1))?.zombie, parseStat(stat('Z', 2))?.zombie]).toEqual([true, false]);
});

describe('Windows', () => {
  test.each([
    ['--seed', '--seed'],
    ['', '""'],
    ['a=b', '"a=b"'],
    ['x & del *', '"x & del *"'],
    ['say "hi" & y', '"say ""hi"" & y"'],
    ['%PATH%', '"%%cd:~,%PATH%%cd:~,%"'],
    ['C:\\dir\\', '"C:\\dir\\\\"'],
    ['a\\"b', '"a\\\\""b"'],
  ])('%j is one word for cmd.exe', (word, quoted) => {
    expect(quoteForCmd(word)).toBe(quoted);
  });

  test('only batch files go through cmd.exe, and never with a line break', () => {
    expect(windowsCommand('C:\\g.exe', ['a b'])).toEqual({ file: 'C:\\g.exe', args: ['a b'] });
    expect(windowsCommand('C:\\My Game\\run.CMD', ['a b'])).toEqual({
      file: expect.stringMatching(/System32\\cmd\.exe$/),
      args: ['/e:on', '/v:off', '/d', '/s', '/c', '""C:\\My Game\\run.CMD" "a b""'],
      verbatim: true,
    });
    expect(() => windowsCommand('run.bat', ['a\nb'])).toThrow('line break');
  });

  test('reads a start time from Go GABS, and a name in any case', () => {
    expect(windows.launchStart({ pidStartTime: 134117352000000007n })).toBe(
      Date.parse('2026-01-01T10:00:00Z'),
    );
    expect(windows.isNamed({ pid: 2, ppid: 1, started: 0, name: 'Moon Farm.exe' }, 'moon farm')).toBe(true);
  });

  test("finds a dead wrapper's children, but not those of its pid's other owners", async () => {
    const claim = { gamePid: 100, spawnedAt: new Date(1_000_000).toISOString(), stopProcessName: 'game.exe' };
    const row = (pid, ppid, started) => ({ pid, ppid, started, name: 'game.exe' });
    const pidsIn = async (table) =>
      (
        await findMembers(
          claim,
          { ...windows, list: async () => table, details: async () => ({ programs: [] }) },
          signal,
        )
      ).processes.map(({ pid }) => pid);

    expect(
      await pidsIn([
        row(101, 100, 1_000_500),
        row(102, 101, 1_001_000),
        row(103, 100, 500),
        row(104, 101, 600),
        row(105, 9, 1_000_700),
      ]),
    ).toEqual([101, 102]);
    expect(
      await pidsIn([row(100, 9, 1_030_000), row(106, 100, 1_031_000), row(101, 100, 1_000_500)]),
    ).toEqual([101]);
  });

  test('with no start times, a child listed before its parent belongs to an earlier owner of that pid', async () => {
    const row = (pid, ppid, name = 'game.exe') => ({ pid, ppid, name, started: UNKNOWN_START });
    const claim = {
      gamePid: 100,
      spawnedAt: new Date().toISOString(),
      spawnedAs: { name: 'game.exe', ppid: 9, strangers: [50] },
    };
    const pidsIn = async (table, occasion?) =>
      (await findMembers(claim, { ...windows, list: async () => table }, signal, occasion)).processes.map(
        ({ pid }) => pid,
      );

    expect(await pidsIn([row(50, 100), row(51, 101), row(100, 9), row(101, 100), row(102, 101)])).toEqual([
      100, 101, 102,
    ]);
    expect(await pidsIn([row(50, 100), row(101, 100)], 'exit')).toEqual([101]);
    await expect(pidsIn([row(101, 100)])).rejects.toThrow('cannot be proven');
    await expect(pidsIn([row(100, 9, 'other.exe')])).rejects.toThrow('cannot be told');
  });

  test('variables fold case, and SystemRoot is always there', () => {
    const plan: Json = { game: { id: 'g' }, envLayers: [{ env: { PATH: 'mine' }, unsetEnv: ['TEMP'] }] };
    const env = gameEnvironment(
      plan,
      { port: 1, token: 't', launchId: 'l', bridgePath: 'b' },
      { Path: 'theirs', Temp: 'x', gabp_token: 'old' },
      windows,
    );
    expect(Object.keys(env).filter((name) => !/^GAB[SP]_/.test(name))).toEqual([
      'PATH',
      'SystemRoot',
      'WINDIR',
    ]);
  });
});

describe.runIf(onPosix)('macOS', () => {
  test('leaves zombies out of the table', () => {
    expect(
      parsePsRows('  10   1  10 Ss   Thu Jan  1 10:00:00 2026\n  11  10  10 Z+   Thu Jan  1 10:00:00 2026\n'),
    ).toEqual([{ pid: 10, ppid: 1, group: 10, started: new Date(2026, 0, 1, 10).getTime() }]);
  });

  test('reads who listens from lsof', () => {
    expect(parseListeners('p10\nf5\nn127.0.0.1:5000\nf6\nn[::1]:5001\np11\nf3\nn*:80\n')).toEqual([
      { pid: 10, port: 5000 },
      { pid: 10, port: 5001 },
      { pid: 11, port: 80 },
    ]);
  });

  test('ps-list and tree-kill find and end a real tree', async () => {
    const world = createWorld();
    const { child } = world.start('sh', ['-c', `${modCommand({ listen: false })}; true`]);
    await eventually(() => expect(world.modPids()).toHaveLength(1));

    const { processes } = await findMembers({ gamePid: child.pid }, macos, signal);
    expect(processes.map(({ pid }) => pid)).toEqual([child.pid, ...world.modPids()]);
    expect(macos.isNamed(processes[1], 'node')).toBe(true);

    const pids = [process.pid, ...world.modPids()];
    expect(await macos.carriersOf?.('DISPLAY=:77', pids, signal)).toEqual(world.modPids());

    await macos.signal('kill', processes.slice(0, 1), undefined, signal);
    await eventually(() => expect(world.modPids().filter(isAlive)).toEqual([]));
  });

  test('runs the program that an .app declares, from Steam too', () => {
    const { script, write, home } = createWorld();
    script('Moon/Moon Farm.app/Contents/MacOS/another', '');
    const program = script('Moon/Moon Farm.app/Contents/MacOS/moon', '');
    write(
      'Moon/Moon Farm.app/Contents/Info.plist',
      '<dict><key>CFBundleExecutable</key>\n\t<string>moon</string></dict>',
    );
    const app = { id: '1', name: 'Moon Farm', installdir: 'Moon', folder: join(home, 'Moon') };

    expect(findProgram('Moon/Moon Farm.app', { cwd: home, path: '', platform: macos })).toBe(program);
    expect(chooseSteamExecutable(app, macos)).toBe(program);

    const exe = write('Moon/bin/MoonFarm.exe', '');
    chmodSync(write('Moon/unins000.exe', ''), 0o755);
    expect(chooseSteamExecutable(app, windows)).toBe(exe);
  });
});
