import { execFileSync } from 'node:child_process';
import { existsSync, lstatSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { digestOf, findByDigest } from '../../src/base/secret-digests.ts';
import { redirectSaves } from '../../src/bridge/engines/love/saves.ts';
import { isFreeToPlay } from '../../src/launch/plan/private-home.ts';
import { programHeader } from '../../src/launch/stores/program-header.ts';
import { serveHttp } from '../support/http.ts';
import { createWorld, eventually, isAlive, mod, onLinux, onPosix } from '../support/world.ts';

const SAVER = `const file = require('path').join(require('os').homedir(), 'save');
  require('fs').writeFileSync(file, 'played'); console.log('saved'); setInterval(() => {}, 1000);`;

test.each([
  [undefined, 'mine'],
  ['inherit', 'played'],
])('in a scenario, a game with no mod and the home %s leaves the real save as "%s"', async (home, left) => {
  const world = createWorld({
    g: { target: process.execPath, args: ['-e', SAVER], bridge: { type: 'none' }, home },
  });
  world.write('save', 'mine');
  const run = await world.cli(
    'test',
    world.write('a.yaml', 'game: g\nsteps: [{wait: {log: saved, cursor: 0}}]'),
  );
  expect([run.code, world.read('save')], run.stdout).toEqual([0, left]);
});

test.each([
  [{}, true, true],
  [{}, false, false],
  [{ launchMode: 'SteamManaged' }, true, false],
  [{ launchMode: 'SteamManaged', home: 'private' }, true, false],
  [{ args: ['--saves', '${dataDir}'] }, false, true],
  [{ home: 'inherit' }, false, true],
])('the explorer presses the keys of %j, where POSIX is %s: %s', (entry, isPosix, may) => {
  const game = { id: 'g', launchMode: 'DirectPath', bridge: { type: 'none' }, ...entry };
  expect(isFreeToPlay(game, { isPosix })).toBe(may);
});

test('a secret variable that the game prints is in no report', async () => {
  const print =
    'console.log(process.env.GITHUB_TOKEN, process.env.DB_PASSWORD, process.env.LEVEL); process.exit(1)';
  const env = { DB_PASSWORD: 'from-the-config', LEVEL: 'no-secret-here' };
  const world = createWorld({ g: { target: process.execPath, args: ['-e', print], env } });
  const args = [
    'test',
    world.write('a.yaml', 'game: g\nsteps: [{sleep: 1}]'),
    '--junit',
    'j.xml',
    '--report',
    'r.html',
  ];
  const { stdout } = await world.gabs(args, { env: { GITHUB_TOKEN: 'ghp_made0up0token' } }).done;

  for (const text of [stdout, world.read('j.xml'), world.read('r.html')]) {
    expect(text).toContain('*** *** no-secret-here');
    expect(text).not.toMatch(/ghp_made|from-the-config/);
  }
});

test('a secret is found by its digest wherever it stands', () => {
  for (const secret of ['x', 'hunter2', 'pässwörd 😀', 'ab'.repeat(300)])
    for (const before of ['', 'a', 'é'.repeat(5000)])
      expect(findByDigest(`${before}${secret}!`, digestOf(secret))).toBe(secret);
  expect(findByDigest('hunter3 '.repeat(5000), digestOf('hunter2'))).toBeUndefined();
});

test.runIf(onLinux && process.getuid?.() === 0)('with no key, HTTP refuses another user', async () => {
  const { url } = await serveHttp(createWorld({ g: mod() }));
  const ask = `fetch(process.argv[1], { method: 'POST', body: '{"jsonrpc":"2.0","id":1,"method":"tools/list"}' })
    .then(({ status }) => console.log(status))`;
  const statusFor = (uid: number) =>
    execFileSync(process.execPath, ['-e', `process.setuid(${uid}); ${ask}`, url], {
      encoding: 'utf8',
    }).trim();
  expect([statusFor(0), statusFor(65_534)]).toEqual(['200', '401']);
});

test.runIf(onPosix)('a test run that is killed takes its game with it', async () => {
  const world = createWorld({ g: mod() });
  const { child } = world.gabs(['test', world.write('a.yaml', 'game: g\nsteps: [{sleep: 50}]')]);
  await eventually(() => expect(world.modPids().filter(isAlive)).toHaveLength(1));
  child.kill('SIGKILL');
  await eventually(() => expect([world.modPids().filter(isAlive), world.claim()]).toEqual([[], undefined]));
});

test.runIf(onPosix)('on macOS, LÖVE saves through no link, and finds the saves that there were', () => {
  const { home, write } = createWorld();
  write('data/love/game/slot', 'old');
  const data = join(home, 'data');
  for (const _start of [1, 2]) {
    const saves = join(redirectSaves(data, 'macos').HOME, 'Library/Application Support/LOVE');
    expect(lstatSync(saves).isDirectory()).toBe(true);
    expect(readFileSync(join(saves, 'game/slot'), 'utf8')).toBe('old');
    expect(existsSync(join(data, 'love/game/slot'))).toBe(true);
  }
});

test.runIf(onLinux)('a file of debug symbols is no program', () => {
  const header = Buffer.from(readFileSync('/bin/sh').subarray(0, 1024));
  const { write } = createWorld();
  expect(programHeader(write('game', header))?.format).toBe('elf');
  // As objcopy --only-keep-debug leaves it: every segment is there, with no bytes.
  for (let index = 0; index < header.readUInt16LE(56); index++) header.writeUInt32LE(0, 64 + 56 * index + 32);
  expect(programHeader(write('symbols', header))).toBeUndefined();
});
