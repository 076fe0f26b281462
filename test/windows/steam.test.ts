import { copyFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { listProcesses } from '../../src/os/windows/processes.ts';
import { win32 } from '../../src/os/windows/win32.ts';
import { createWorld, eventually, isAlive } from '../support/world.ts';
import { LAUNCHER, underWine, WINDOWED } from './games.ts';

const [HKCU, HKLM] = [-0x7fff_ffff, -0x7fff_fffe];
const setValue = win32(
  'advapi32',
  'uint32_t RegSetKeyValueW(intptr_t, str16, str16, uint32_t, str16, uint32_t)',
);
const deleteTree = win32('advapi32', 'uint32_t RegDeleteTreeW(intptr_t, str16)');
const g = { gameId: 'g' };

function register(root: number, key: string, name: string, text: string) {
  expect(setValue(root, key, name, 1, text, 2 * text.length + 2)).toBe(0);
  onTestFinished(() => void deleteTree(root, key));
}

/** A Steam of our own in a folder with an accent, which holds one game. */
function steamWorld(entry: object, handler: (steam: string, game: string) => string) {
  const world = createWorld({ g: { target: '4242', bridge: { type: 'none' }, ...entry } });
  const steam = world.write('Jeux vidéo/Steam/steam.exe', '');
  const game = world.write('Jeux vidéo/Steam/steamapps/common/MoonFarm/MoonFarm.exe', '');
  world.write(
    'Jeux vidéo/Steam/steamapps/appmanifest_4242.acf',
    '"AppState"\n{\n"name" "Moon Farm"\n"installdir" "MoonFarm"\n}',
  );
  for (const program of [steam, game]) copyFileSync(WINDOWED, program);

  register(HKCU, 'Software\\Valve\\Steam', 'SteamPath', dirname(steam).replaceAll('\\', '/').toLowerCase());
  register(HKLM, 'Software\\Classes\\steam', 'URL Protocol', '');
  register(HKLM, 'Software\\Classes\\steam\\shell\\open\\command', '', handler(steam, game));
  const running = () =>
    listProcesses()
      .filter(({ pid }) => world.modPids().includes(pid))
      .map(({ name }) => name);
  return { world, running };
}

// On a real Windows these would overwrite the keys of the user's Steam.
describe.runIf(underWine)('Steam', () => {
  test('is found in the registry and started, and outlives the game', async () => {
    const { world, running } = steamWorld({ launchMode: 'SteamManaged' }, (steam) => `"${steam}"`);
    const { ok } = await world.server();
    await ok('games_start', g);
    await eventually(() => expect(running().sort()).toEqual(['MoonFarm.exe', 'steam.exe']));

    expect((await ok('games_stop', g)).code).toBe('terminated');
    expect(running()).toEqual(['steam.exe']);
  });

  test('opens its URL, and the game is found by name', async () => {
    const entry = { launchMode: 'SteamAppId', stopProcessName: 'MoonFarm.exe' };
    const { world, running } = steamWorld(entry, (_steam, game) => `"${LAUNCHER}" "${game}"`);
    const { ok } = await world.server();
    const { pid } = await ok('games_start', g);
    await eventually(() => expect(running()).toEqual(['MoonFarm.exe']));

    expect((await ok('games_stop', g)).code).toBe('terminated');
    expect(isAlive(pid)).toBe(false);
  });
});
