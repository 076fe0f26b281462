import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { parse } from 'vdf-parser';
import { messageOf } from '../../base/errors.ts';
import { isObject, type JsonObject } from '../../base/json.ts';
import type { Platform } from '../../os/platform.ts';
import { runSystemTool } from '../../os/system-tool.ts';
import { systemProgram } from '../../os/windows/command.ts';

export interface SteamApp {
  id: string;
  name: string;
  installdir: string;
  folder: string;
}

const REGISTRY_KEYS = [
  'HKCU\\Software\\Valve\\Steam',
  'HKLM\\Software\\Valve\\Steam',
  'HKLM\\Software\\WOW6432Node\\Valve\\Steam',
];

/** The one top-level section of a VDF file. Its name varies in case between Steam versions. */
function readVdf(file: string): JsonObject {
  // Left to itself, vdf-parser rounds ids and turns repeated keys into arrays.
  const [section] = Object.values(
    parse<JsonObject>(readFileSync(file, 'utf8'), { types: false, arrayify: false }),
  );
  return isObject(section) ? section : {};
}

/** vdf-parser leaves escapes in. */
const unescaped = (value: unknown): string =>
  typeof value === 'string' ? value.replace(/\\([\\"])/g, '$1') : '';

export function parseRegistryPath(output: string): string | undefined {
  const value = (name: string): string | undefined =>
    new RegExp(`^\\s*${name}\\s+REG_\\w+\\s+(.+?)\\s*$`, 'm').exec(output)?.[1];
  return value('SteamPath') ?? value('InstallPath');
}

async function steamRoots(platform: Platform, signal: AbortSignal): Promise<string[]> {
  if (platform.name === 'macos') return [join(homedir(), 'Library/Application Support/Steam')];
  if (platform.name === 'linux')
    return ['.steam/steam', '.local/share/Steam'].map((root) => join(homedir(), root));

  const replies = await Promise.all(
    REGISTRY_KEYS.map((key) => runSystemTool(systemProgram('reg.exe'), ['query', key], signal)),
  );
  const programFolders = [process.env['ProgramFiles(x86)'], process.env.ProgramFiles];
  return [
    ...replies.flatMap(({ stdout }) => parseRegistryPath(stdout) ?? []),
    ...programFolders.flatMap((folder) => (folder ? join(folder, 'Steam') : [])),
  ];
}

async function findLibraries(
  platform: Platform,
  signal: AbortSignal,
): Promise<{ libraries: string[]; notes: string[] }> {
  const indexes =
    process.env.GABS_STEAM_LIBRARYFOLDERS?.split(delimiter).filter(Boolean) ??
    (await steamRoots(platform, signal)).map((root) => join(root, 'steamapps', 'libraryfolders.vdf'));
  const libraries = new Set<string>();
  const notes: string[] = [];

  for (const index of indexes.filter((file) => existsSync(file))) {
    libraries.add(dirname(dirname(index)));
    try {
      for (const entry of Object.values(readVdf(index))) {
        if (isObject(entry) && entry.path) libraries.add(unescaped(entry.path));
      }
    } catch (error) {
      notes.push(`${index} cannot be read (${messageOf(error)}).`);
    }
  }
  if (libraries.size === 0)
    notes.push(
      `No Steam library index was found at ${indexes.join(' or ')}; GABS_STEAM_LIBRARYFOLDERS can name one.`,
    );
  return { libraries: [...libraries], notes };
}

type Lookup = { app: SteamApp; problem?: undefined } | { app?: undefined; problem: string };

const manifestOf = (library: string, id: string): string =>
  join(library, 'steamapps', `appmanifest_${id}.acf`);

function readManifest(library: string, id: string): Lookup {
  try {
    const state = readVdf(manifestOf(library, id));
    const installdir = unescaped(state.installdir);
    if (!installdir) throw new Error('it has no installdir');
    return {
      app: {
        id,
        name: unescaped(state.name) || installdir,
        installdir,
        folder: join(library, 'steamapps', 'common', installdir),
      },
    };
  } catch (error) {
    return {
      problem: `${manifestOf(library, id)} cannot be read (${messageOf(error)}). Verify the game's files in Steam.`,
    };
  }
}

export async function findSteamApp(id: string, platform: Platform, signal: AbortSignal): Promise<Lookup> {
  const { libraries, notes } = await findLibraries(platform, signal);
  const library = libraries.find((candidate) => existsSync(manifestOf(candidate, id)));
  if (library) return readManifest(library, id);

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
        return (id && readManifest(library, id).app) || [];
      }),
    );
  return [...new Map(apps.map((app) => [app.id, app])).values()].sort((a, b) => a.name.localeCompare(b.name));
}
