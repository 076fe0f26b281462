import { join } from 'node:path';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { epicUrl } from '../../../src/launch/stores/epic.ts';
import { readAppIdFile } from '../../../src/launch/stores/steam-client.ts';
import { findSteamProgram } from '../../../src/launch/stores/steam-executable.ts';
import { createWorld, onPosix } from '../../support/world.ts';

const { signal } = new AbortController();
const onLinuxSystem = { programFormat: 'elf' };
const onWindows = { programFormat: 'pe' };

function elf(machine: number) {
  const header = Buffer.alloc(64);
  header.write('\x7fELF', 'latin1');
  header.writeUInt16LE(machine, 18);
  return header;
}
function exe(machine: number) {
  const header = Buffer.alloc(256);
  header.write('MZ');
  header.writeUInt32LE(128, 0x3c);
  header.writeUInt16LE(machine, 132);
  return header;
}
const NATIVE = elf(process.arch === 'arm64' ? 183 : 62);
const EXE = exe(0x8664);
const SCRIPT = '#!/bin/sh\n';

afterEach(() => void vi.unstubAllEnvs());

function steam(root = '.local/share/Steam', index = '') {
  const world = createWorld();
  for (const name of ['HOME', 'USERPROFILE']) vi.stubEnv(name, world.home);
  for (const name of ['ProgramFiles', 'ProgramFiles(x86)', 'GABS_STEAM_LIBRARYFOLDERS'])
    vi.stubEnv(name, undefined);
  const quoted = (path: string) => JSON.stringify(join(world.home, path));
  world.write(
    `${root}/steamapps/libraryfolders.vdf`,
    `"LibraryFolders"\n{\n${index.replace('OTHER', quoted('Other'))}\n}`,
  );

  function install(files: object, { library = root, name = 'Mossgate', installdir = 'Mossgate' } = {}) {
    const manifest = `"AppState"\n{\n"name" "${name}"\n"installdir" ${JSON.stringify(installdir)}\n}`;
    world.write(`${library}/steamapps/appmanifest_7.acf`, manifest);
    // As Steam does on Linux.
    for (const [file, bytes] of Object.entries(files))
      world.write(`${library}/steamapps/common/Mossgate/${file}`, bytes, 0o755);
  }
  async function find(platform: object = onWindows) {
    const { file, problem } = await findSteamProgram('7', platform, signal);
    return file?.slice(world.home.length + 1).replaceAll('\\', '/') ?? problem;
  }
  return { ...world, install, find };
}

describe("a Steam game's program", () => {
  test.runIf(onPosix).each([
    [{ 'Mossgate.pck': 'GDPC', 'Mossgate.x86': elf(3), 'Mossgate.x86_64': NATIVE }, 'Mossgate.x86_64'],
    [{ 'Mossgate.exe': EXE, 'Mossgate.sh': SCRIPT }, 'Mossgate.sh'],
    [{ Mossgate: elf(40), 'Mossgate.bin.x86': elf(3), 'libmossgate.so.1': NATIVE }, 'Mossgate.bin.x86'],
    [
      { 'Mossgate.exe': EXE, 'Mossgate.txt': 'Read me' },
      /only a Windows build, Mossgate.exe.*Proton or Wine/,
    ],
  ])('on Linux is the one for this system: %#', async (files, wanted) => {
    const { install, find } = steam();
    install(files);
    expect(await find(onLinuxSystem)).toMatch(wanted instanceof RegExp ? wanted : new RegExp(`/${wanted}$`));
  });

  test.each([
    [
      'Mossgate',
      { 'Mossgate.exe': exe(0x14c), 'Mossgate64.exe': EXE, 'Mossgate.sh': SCRIPT },
      'Mossgate64.exe',
    ],
    [
      'Crash Course',
      { 'CrashCourse.exe': EXE, 'UnityCrashHandler64.exe': EXE, 'editor.exe': EXE },
      'CrashCourse.exe',
    ],
    ['Crash Course', { 'CrashCourseCrashReporter.exe': EXE, 'game.exe': EXE }, 'game.exe'],
  ])('on Windows is the game itself: %s', async (name, files, wanted) => {
    const { install, find } = steam();
    install(files, { name });
    expect((await find()).split('/').at(-1)).toBe(wanted);
  });
});

describe('a Steam library is found', () => {
  const game = { 'Mossgate.exe': EXE };
  const inOther = 'Other/steamapps/common/Mossgate/Mossgate.exe';

  test.each(['.var/app/com.valvesoftware.Steam/.local/share/Steam', 'snap/steam/common/.local/share/Steam'])(
    'in %s',
    async (root) => {
      const { install, find } = steam(root);
      install(game);
      expect(await find()).toBe(`${root}/steamapps/common/Mossgate/Mossgate.exe`);
    },
  );

  test('through the registry', async () => {
    const { install, find, home } = steam('Jeux vidéo');
    install(game);
    const readRegistry = async (_key, value) =>
      value === 'SteamPath' ? join(home, 'Jeux vidéo') : undefined;
    expect(await find({ ...onWindows, readRegistry })).toMatch(/^Jeux vidéo\//);
  });

  test('through the older index', async () => {
    const { install, find } = steam('.steam/steam', '"TimeNextStatsReport" "12"\n"1" OTHER');
    install(game, { library: 'Other' });
    expect(await find()).toBe(inOther);
  });

  test('past a manifest that is stale, damaged, or has only saves left', async () => {
    const { install, find, write } = steam('.steam/steam', '"0"\n{\n"path" OTHER\n}');
    install(game, { library: 'Other' });

    install({});
    expect(await find()).toBe(inOther);
    install({ 'save.dat': 'x' });
    expect(await find()).toBe(inOther);
    write('.steam/steam/steamapps/appmanifest_7.acf', '"AppState"\n{\n"na\0\0');
    expect(await find()).toBe(inOther);
  });

  test('with an installdir that is absolute, or in another letter case', async () => {
    const { install, find, home } = steam('.steam/steam');
    const folder = '.steam/steam/steamapps/common/Mossgate';
    for (const installdir of [join(home, folder), 'MOSSGATE']) {
      install(game, { installdir });
      expect((await find()).toLowerCase()).toBe(`${folder}/Mossgate.exe`.toLowerCase());
    }
  });
});

test('steam_appid.txt may end in a NUL', () => {
  const { write } = createWorld();
  expect(readAppIdFile(write('steam_appid.txt', '7\n\0')).id).toBe('7');
});

test('an Epic app name is completed from the manifests, or refused with the right form', () => {
  const { write, home } = steam();
  vi.stubEnv('ProgramData', home);
  const manifests = 'Epic/EpicGamesLauncher/Data/Manifests';
  write(`${manifests}/0.item`, '{"AppNa');
  write(
    `${manifests}/1.item`,
    '\ufeff{"CatalogNamespace":"ns","CatalogItemId":"c1","AppName":"Moss","DisplayName":"Mossgate"}',
  );

  const url = 'com.epicgames.launcher://apps/ns%3Ac1%3AMoss?action=launch&silent=true';
  for (const target of ['Moss', 'mossgate', 'ns:c1:Moss', 'ns%3Ac1%3AMoss', url])
    expect(epicUrl(target)).toEqual({ url });
  expect(epicUrl('Fern').problem).toMatch(/it has Moss.*<CatalogNamespace>:<CatalogItemId>:<AppName>/);
});
