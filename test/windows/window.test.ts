import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { isBusy } from '../../src/os/window/busy.ts';
import { readPicture, windowOf } from '../support/windows-of.ts';
import { createWorld, isAlive } from '../support/world.ts';
import { DIALOG, HANGING, WINDOWED } from './games.ts';

const [BLUE, GREEN, RED, YELLOW, PURPLE] = ['0000a0', '00a000', 'ff0000', 'ffff00', 'a000a0'];
const soon = <T>(read: () => T) => expect.poll(read, { timeout: 60_000 });

async function playing(target: string, args: string[] = []) {
  const world = createWorld({ g: { target, args, bridge: { type: 'none' }, window: true } });
  const server = await world.server();
  const { code, pid } = await server.ok('games_start', { gameId: 'g', timeout: 90 });
  expect(code).toBe('started_connected');
  return {
    world,
    pid,
    ...windowOf(server),
    log: () => world.read('.gabs/g/launch.log').replaceAll('\r', ''),
  };
}

test('a Win32 game is seen and played, by messages and by polling', async () => {
  const { call, shows, log } = await playing(WINDOWED);
  expect((await call('list')).windows).toEqual([
    { id: expect.any(Number), title: 'Test game', width: 320, height: 240 },
  ]);
  await shows(({ at, width }) => width === 320 && at(5, 5) === BLUE && at(40, 120) === YELLOW);

  expect(await call('key', { key: 'space' })).toEqual({ key: 'Space' });
  await shows(({ at }) => at(5, 5) === GREEN);
  await call('key', { key: 'ArrowRight', state: 'down' });
  await shows(({ at }) => at(40, 120) === GREEN);
  await call('key', { key: 'ArrowRight', state: 'up' });
  await soon(log).toMatch(/polled down 39.*polled up 39/s);

  expect(await call('mouse', { x: 200, y: 50 })).toEqual({ x: 200, y: 50 });
  await shows(({ at }) => at(200, 50) === RED && at(215, 50) === GREEN);
  await call('mouse', { x: 20, y: 30, to: { x: 90, y: 200 } });
  await call('mouse', { x: 150, y: 150, action: 'double' });
  await call('mouse', { x: 150, y: 150, wheel: 1 });
  await call('key', { key: 'Shift+a' });
  await call('type', { text: 'é日' });
  await soon(log).toMatch(
    /left down 20 30\nleft up 90 200\n.*left double 150 150.*wheel -120.*char 65.*char 233.*char 26085/s,
  );
});

test('a program that lies on top is not captured, and gets no input', async () => {
  const { world, call, capture, shows, log } = await playing(WINDOWED);
  await shows(({ at }) => at(5, 5) === BLUE);
  const other = world.start(WINDOWED, ['--title', 'Other', '--topmost', '--green']);
  await soon(() => other.output.stdout).toContain('ready');

  expect((await call('list')).windows).toHaveLength(1);
  expect((await capture()).share(GREEN)).toBe(0);
  expect((await call('mouse', { x: 200, y: 50 })).warning).toContain('window alone');
  await call('type', { text: 'x' });
  await call('key', { key: 'Meta+r' });
  await soon(log).toMatch(/left down 200 50.*char 120.*key down 82/s);
  expect(other.output.stdout).not.toMatch(/key|char|left/);
});

test('gabs init takes a program to its first picture, and ends it', async () => {
  const world = createWorld();
  const { json } = await world.cli('init', WINDOWED, '--json');
  expect(json).toMatchObject({ gameId: 'windowed', bridge: 'none' });
  expect((await readPicture(readFileSync(json.screenshot))).at(40, 120)).toBe(YELLOW);
  expect(world.modPids().map(isAlive)).toEqual([false]);
});

test('a hung window is seen, and blocks nothing', async () => {
  const { call, shows, pid } = await playing(HANGING);
  await shows((picture) => picture.share(PURPLE) === 1);
  expect((await call('list')).windows[0].hung).toBe(true);
  expect((await call('key', { key: 'Enter' })).warning).toContain('not reading its input');
  expect(await isBusy([pid], AbortSignal.timeout(30_000))).toBe(false);
});

test('a dialog is read, and answered with a key', async () => {
  const { call, capture, log } = await playing(DIALOG, ['--owned']);
  const dialog = { title: 'Fatal error', text: 'Could not load café.pak', buttons: ['Retry', 'Cancel'] };
  await soon(async () => (await call('list')).windows).toMatchObject([{ title: 'Test game' }, dialog]);
  expect((await capture()).result).toMatchObject({ width: 320, dialogs: [dialog] });

  // The game ends at the press, so the call may not get to answer.
  await call('key', { key: 'Enter' }).catch(() => {});
  await soon(log).toContain('pressed 4');
});
