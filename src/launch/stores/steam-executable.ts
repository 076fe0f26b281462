import { readdirSync } from 'node:fs';
import { basename, join, parse, relative, sep } from 'node:path';
import type { Platform } from '../../os/platform.ts';
import { bundleExecutable, executablesIn, isExecutable, statOrNothing } from '../programs.ts';
import type { SteamApp } from './steam-library.ts';

const NOT_THE_GAME = /crash|unins|redist|dotnet|dxsetup|installer|installscript|helper/i;
/** Steam marks shared libraries executable too. */
const LIBRARY = /\.(so(\.\d+)*|dll|dylib)$/i;

const plain = (name: string): string => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');

function likeness(name: string, title: string, folder: string): number {
  if (name === '') return 0;
  if (name === title) return 100;
  if (name === folder) return 95;
  if (title.includes(name)) return 70;
  if (title && name.includes(title)) return 65;
  return folder && name.includes(folder) ? 60 : 0;
}

function best(app: SteamApp, files: string[]): string | undefined {
  const score = (file: string): number => {
    const name = plain(parse(file).name);
    const depth = relative(app.folder, file).split(sep).length - 1;
    return (
      likeness(name, plain(app.name), plain(app.installdir)) -
      5 * depth -
      (name.includes('launcher') ? 20 : 0)
    );
  };
  return files.toSorted((a, b) => score(b) - score(a))[0];
}

function entriesUnder(folder: string, levels: number): string[] {
  if (!statOrNothing(folder)?.isDirectory()) return [];
  const entries = readdirSync(folder)
    .sort()
    .map((name) => join(folder, name));
  return levels === 0
    ? entries
    : [...entries, ...entries.flatMap((entry) => entriesUnder(entry, levels - 1))];
}

/** Steam keeps the real launch options in a binary cache, so the game's file is picked by its name. */
export function chooseSteamExecutable(app: SteamApp, platform: Platform): string | undefined {
  const bundle =
    platform.name === 'macos' &&
    best(
      app,
      entriesUnder(app.folder, 0).filter((entry) => entry.endsWith('.app')),
    );
  if (bundle) return bundleExecutable(bundle) ?? best(app, executablesIn(join(bundle, 'Contents', 'MacOS')));

  const runs = (file: string): boolean =>
    platform.name === 'windows' ? /\.exe$/i.test(file) : isExecutable(file) && !LIBRARY.test(file);
  return best(
    app,
    entriesUnder(app.folder, 2).filter((file) => runs(file) && !NOT_THE_GAME.test(basename(file))),
  );
}
