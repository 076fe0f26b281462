import { readdirSync } from 'node:fs';
import { basename, dirname, join, relative, sep } from 'node:path';
import type { Platform } from '../../os/platform.ts';
import { bundleExecutable, executablesIn, isExecutable, statOrNothing } from '../plan/programs.ts';
import { programHeader } from './program-header.ts';
import { findSteamApp, type SteamApp } from './steam-library.ts';

const NOT_THE_GAME = /crash|handler|report|unins|redist|dotnet|dxsetup|installer|installscript|helper/g;
const LIBRARY_OR_SYMBOLS = /\.(so(\.\d+)*|dll|dylib|debug|dbg|sym)$/i;
/** Mod loaders that have to be started in the game's place. */
const MOD_LOADER = /^(?:StardewModdingAPI(?:\.exe)?|(?:run|start_game)_bepinex\.sh|\w{2,6}_loader\.exe)$/i;
const ENDINGS = /(?:\.(?:exe|sh|app|bin|x86|x86_64|x64|amd64|arm32|arm64|aarch64))+$/i;
/** For a script, and for a header that does not tell. */
const ARCH_IN_NAME = { x64: /(?:x86_64|x64|amd64)$/i, arm64: /(?:arm64|aarch64)$/i, ia32: /x86$/i };

const plain = (name: string): string => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');

function likeness(name: string, title: string, folder: string): number {
  if (name === '') return 0;
  if (name === title) return 100;
  if (name === folder) return 95;
  // As in Mossgate64.exe beside a 32-bit Mossgate.exe.
  if (/^(?:win|x)?64$/.test(name.replace(title, ''))) return 95;
  if (title.includes(name)) return 70;
  if (title && name.includes(title)) return 65;
  return folder && name.includes(folder) ? 60 : 0;
}

/** A 32-bit program often runs, but needs libraries that a system may lack. Any other is a last resort. */
function archPenalty(file: string): number {
  const arch =
    programHeader(file)?.arch ?? Object.entries(ARCH_IN_NAME).find(([, ending]) => ending.test(file))?.[0];
  if (arch === undefined || arch === process.arch) return 0;
  return arch === 'ia32' ? 18 : arch === 'x64' ? 12 : 100;
}

function best(app: SteamApp, files: string[]): string | undefined {
  const scored = files.map((file) => {
    const name = plain(basename(file).replace(ENDINGS, ''));
    const depth = relative(app.folder, file).split(sep).length - 1;
    const penalty = 5 * depth + archPenalty(file) + (name.includes('launcher') ? 20 : 0);
    return { file, score: likeness(name, plain(app.name), plain(basename(app.folder))) - penalty };
  });
  return scored.sort((a, b) => b.score - a.score)[0]?.file;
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

/** A word such as "crash" says nothing against a file if the game's own title has it. */
function candidates(app: SteamApp): string[] {
  const title = plain(`${app.name} ${basename(app.folder)}`);
  return entriesUnder(app.folder, 2).filter((file) => {
    const name = basename(file);
    const words = plain(name).match(NOT_THE_GAME) ?? [];
    return (
      words.every((word) => title.includes(word)) && !LIBRARY_OR_SYMBOLS.test(name) && !MOD_LOADER.test(name)
    );
  });
}

function runsHere(file: string, { programFormat }: Platform): boolean {
  if (programFormat === 'pe') return /\.exe$/i.test(file);
  return isExecutable(file) && ['script', programFormat].includes(programHeader(file)?.format ?? '');
}

/** Steam keeps the real launch options in a binary cache, so the game's file is picked by its name. */
export function chooseSteamExecutable(app: SteamApp, platform: Platform): string | undefined {
  const bundles = entriesUnder(app.folder, 0).filter((entry) => entry.endsWith('.app'));
  const bundle = platform.programFormat === 'mach-o' && best(app, bundles);
  if (bundle) return bundleExecutable(bundle) ?? best(app, executablesIn(join(bundle, 'Contents', 'MacOS')));

  return best(
    app,
    candidates(app).filter((file) => runsHere(file, platform)),
  );
}

function whyNoExecutable(app: SteamApp): string {
  const forWindows = best(
    app,
    candidates(app).filter((file) => /\.exe$/i.test(file)),
  );
  return forWindows
    ? `${app.folder} holds only a Windows build, ${basename(forWindows)}, which needs Proton or Wine. Use SteamAppId to have Steam run it with Proton, or DirectPath with wine as the target and the file in args.`
    : `${app.folder} holds no executable. Use DirectPath with the game's file.`;
}

export async function findSteamProgram(
  id: string,
  platform: Platform,
  signal: AbortSignal,
): Promise<{ file: string; problem?: undefined } | { file?: undefined; problem: string }> {
  const { app, problem } = await findSteamApp(
    id,
    platform,
    signal,
    (one) => !!chooseSteamExecutable(one, platform),
  );
  if (!app) return { problem };
  const file = chooseSteamExecutable(app, platform);
  return file ? { file } : { problem: whyNoExecutable(app) };
}

export function modLoaderWarning(executable: string, platform: Platform): string | undefined {
  const loader = entriesUnder(dirname(executable), 0).find(
    (file) => MOD_LOADER.test(basename(file)) && runsHere(file, platform),
  );
  return (
    loader &&
    `The mod loader ${basename(loader)} lies beside the game, and mods load only if it is started in the game's place. To do so, use DirectPath with the target ${loader}.`
  );
}
