import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';

export interface Mod {
  name: string;
  path: string;
  depends: string[];
}

const has = (folder: string, ...names: string[]): boolean =>
  names.some((name) => existsSync(join(folder, name)));

export const isGame = (folder: string): boolean => has(folder, 'game.conf');
export const isModpack = (folder: string): boolean => has(folder, 'modpack.conf', 'modpack.txt');
export const isMod = (folder: string): boolean => has(folder, 'init.lua') && !isModpack(folder);

export const textOf = (file: string): string =>
  existsSync(file) ? new TextDecoder().decode(readFileSync(file)) : '';

/** The engine's `key = value` files. A value in triple quotes may span lines. */
export function readSettings(file: string): Map<string, string> {
  const entries = textOf(file).matchAll(/^[ \t]*([^\s#=]+)[ \t]*=[ \t]*(?:"""([\s\S]*?)^"""|(.*))/gm);
  return new Map([...entries].map(([, key = '', long, short]) => [key, (long ?? short ?? '').trim()]));
}

/** Hidden ones are left out, as the engine does. */
export function foldersIn(parent: string): string[] {
  try {
    return readdirSync(parent)
      .filter((name) => !name.startsWith('.'))
      .map((name) => join(parent, name))
      .filter((path) => existsSync(path) && statSync(path).isDirectory());
  } catch {
    // Most of the places that are searched do not exist.
    return [];
  }
}

function readMod(path: string): Mod {
  const settings = readSettings(join(path, 'mod.conf'));
  const listed =
    settings.has('depends') || settings.has('optional_depends')
      ? (settings.get('depends') ?? '').split(',')
      : textOf(join(path, 'depends.txt')).split('\n');
  const depends = listed.map((name) => name.trim()).filter((name) => name && !name.endsWith('?'));
  return { name: settings.get('name') || basename(path), path, depends };
}

/** The mod itself, or the mods of a modpack. Nothing for any other folder. */
export function modsOf(path: string): Mod[] {
  if (isMod(path)) return [readMod(path)];
  return isModpack(path) ? modsUnder(path) : [];
}

/** The mods and modpacks that lie in a folder. */
export const modsUnder = (folder: string): Mod[] => foldersIn(folder).flatMap(modsOf);
