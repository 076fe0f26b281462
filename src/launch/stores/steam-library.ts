import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, delimiter, dirname, join, resolve } from 'node:path';
import { parse } from 'vdf-parser';
import { messageOf } from '../../base/errors.ts';
import { isObject, type JsonObject } from '../../base/json.ts';
import { abortable } from '../../base/waiting.ts';
import type { Platform } from '../../os/platform.ts';

export interface SteamApp {
  id: string;
  name: string;
  folder: string;
}

const REGISTRY_VALUES = [
  ['HKCU\\Software\\Valve\\Steam', 'SteamPath'],
  ['HKLM\\Software\\Valve\\Steam', 'InstallPath'],
  ['HKLM\\Software\\WOW6432Node\\Valve\\Steam', 'InstallPath'],
] as const;

const ROOTS_IN_HOME = [
  // Plain, Flatpak and Snap
  ...['', '.var/app/com.valvesoftware.Steam', 'snap/steam/common'].flatMap((home) => [
    join(home, '.steam/steam'),
    join(home, '.local/share/Steam'),
  ]),
  '.var/app/com.valvesoftware.Steam/data/Steam',
  'Library/Application Support/Steam',
];

/** The one top-level section of a VDF file. Its name varies in case between Steam versions. */
function readVdf(file: string): JsonObject {
  // Left to itself, vdf-parser rounds ids and turns repeated keys into arrays.
  const [section] = Object.values(
    parse<JsonObject>(readFileSync(file, 'utf8').trimStart(), { types: false, arrayify: false }),
  );
  return isObject(section) ? section : {};
}

/** vdf-parser leaves escapes in. */
const unescaped = (value: unknown): string =>
  typeof value === 'string' ? value.replace(/\\([\\"])/g, '$1') : '';

/** Those of every system: the others' do not exist. */
async function steamRoots(platform: Platform): Promise<string[]> {
  const registered = await Promise.all(
    REGISTRY_VALUES.map(([key, value]) => platform.readRegistry?.(key, value)),
  );
  const programFolders = [process.env['ProgramFiles(x86)'], process.env.ProgramFiles];
  return [
    ...registered.flatMap((root) => root || []),
    ...programFolders.flatMap((folder) => (folder ? join(folder, 'Steam') : [])),
    ...ROOTS_IN_HOME.map((root) => join(homedir(), root)),
  ];
}

/** An index's libraries. In the older form, a numbered entry is a plain path. */
const librariesIn = (index: string): string[] =>
  Object.entries(readVdf(index))
    .filter(([key]) => /^\d+$/.test(key))
    .flatMap(([, entry]) => unescaped(isObject(entry) ? entry.path : entry) || []);

async function findLibraries(
  platform: Platform,
  signal: AbortSignal,
): Promise<{ libraries: string[]; notes: string[] }> {
  const named = process.env.GABS_STEAM_LIBRARYFOLDERS?.split(delimiter).filter(Boolean);
  const indexes =
    named ??
    (await abortable(steamRoots(platform), signal)).map((root) =>
      join(root, 'steamapps', 'libraryfolders.vdf'),
    );
  const libraries = new Set<string>();
  const notes: string[] = [];

  for (const index of indexes.filter((file) => existsSync(dirname(file)))) {
    libraries.add(dirname(dirname(index)));
    try {
      if (named || existsSync(index)) for (const library of librariesIn(index)) libraries.add(library);
    } catch (error) {
      notes.push(`${index} cannot be read (${messageOf(error)}).`);
    }
  }
  if (libraries.size === 0)
    notes.push(
      `No Steam library index was found ${named ? `at ${named.join(' or ')}` : "in Steam's usual folders"}; GABS_STEAM_LIBRARYFOLDERS can name a libraryfolders.vdf.`,
    );
  return { libraries: [...libraries], notes };
}

type Lookup = { app: SteamApp; problem?: undefined } | { app?: undefined; problem: string };

const manifestOf = (library: string, id: string): string =>
  join(library, 'steamapps', `appmanifest_${id}.acf`);

const declaredFolder = (library: string, installdir: string): string =>
  resolve(library, 'steamapps', 'common', installdir);

/** Manifests written on Windows, or for it, do not always have the folder's own letter case. */
function installFolder(library: string, installdir: string): string {
  const folder = declaredFolder(library, installdir);
  if (existsSync(folder)) return folder;

  const parent = dirname(folder);
  const names = existsSync(parent) ? readdirSync(parent) : [];
  const name = names.find((other) => other.toLowerCase() === basename(folder).toLowerCase());
  if (!name) throw new Error(`its folder ${folder} does not exist`);
  return join(parent, name);
}

function readManifest(library: string, id: string, folderOf: typeof installFolder = installFolder): Lookup {
  try {
    const state = readVdf(manifestOf(library, id));
    const installdir = unescaped(state.installdir);
    if (!installdir) throw new Error('it has no installdir');
    const folder = folderOf(library, installdir);
    return { app: { id, name: unescaped(state.name) || basename(folder), folder } };
  } catch (error) {
    return {
      problem: `${manifestOf(library, id)} cannot be used (${messageOf(error)}). Verify the game's files in Steam.`,
    };
  }
}

/** A game that was moved can leave a manifest behind, and a folder of saves, so `isWhole` chooses between libraries. */
export async function findSteamApp(
  id: string,
  platform: Platform,
  signal: AbortSignal,
  isWhole: (app: SteamApp) => boolean = () => true,
): Promise<Lookup> {
  const { libraries, notes } = await findLibraries(platform, signal);
  const lookups = libraries
    .filter((library) => existsSync(manifestOf(library, id)))
    .map((library) => readManifest(library, id));
  const usable = lookups.filter(({ app }) => app);
  const found =
    usable.find(({ app }) => usable.length === 1 || isWhole(app as SteamApp)) ?? usable[0] ?? lookups[0];
  if (found) return found;

  const searched = libraries.length > 0 ? ` in ${libraries.join(', ')}` : '';
  return {
    problem: [
      `Steam app ${id} is not installed${searched}.`,
      ...notes,
      'Install it, or correct the id.',
    ].join(' '),
  };
}

export async function installedSteamApps(platform: Platform, signal: AbortSignal): Promise<SteamApp[]> {
  const { libraries } = await findLibraries(platform, signal);
  const apps = libraries
    .filter((library) => existsSync(join(library, 'steamapps')))
    .flatMap((library) =>
      readdirSync(join(library, 'steamapps')).flatMap((file) => {
        const id = /^appmanifest_(\d+)\.acf$/.exec(file)?.[1];
        // A game that is still downloading has no folder yet, and can be chosen all the same.
        return (id && readManifest(library, id, declaredFolder).app) || [];
      }),
    );
  return [...new Map(apps.map((app) => [app.id, app])).values()].sort((a, b) => a.name.localeCompare(b.name));
}
