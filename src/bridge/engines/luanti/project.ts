import { existsSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { isGame, isMod, isModpack, modsOf, textOf } from './content.ts';

/** Many Lua projects have an `init.lua`, so a mod must show more. */
const looksLikeMod = (folder: string): boolean =>
  isMod(folder) &&
  (['mod.conf', 'depends.txt'].some((name) => existsSync(join(folder, name))) ||
    /\b(minetest|core)\.(register_|get_modpath)/.test(textOf(join(folder, 'init.lua'))));

/** Takes the folder of a mod, a modpack or a game. */
export function recogniseLuanti(path: string): { project: string; name: string } | undefined {
  const project = resolve(path);
  if (isGame(project) || isModpack(project)) return { project, name: basename(project) };
  const [mod] = looksLikeMod(project) ? modsOf(project) : [];
  return mod && { project, name: mod.name };
}
