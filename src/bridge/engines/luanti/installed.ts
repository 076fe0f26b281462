import { realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { foldersIn, isGame } from './content.ts';

export interface Installed {
  games: string[];
  /** Folders that hold mods. */
  modFolders: string[];
}

/** Where the engine keeps its content on any system, the user's first. Those that do not exist cost nothing. */
export function installedContent(executable: string, env: Record<string, string>): Installed {
  const home = env.HOME ?? homedir();
  const prefix = dirname(dirname(realpathSync(executable)));
  const underBothNames = (...parents: string[]): string[] =>
    parents.flatMap((parent) => [join(parent, 'luanti'), join(parent, 'minetest')]);
  const fromVariable = (name: string): string[] =>
    [env[`LUANTI_${name}`], env[`MINETEST_${name}`]].flatMap((paths) =>
      paths ? paths.split(delimiter) : [],
    );

  const roots = [
    ...fromVariable('USER_PATH'),
    ...[join(home, '.luanti'), join(home, '.minetest')],
    ...underBothNames(env.APPDATA ?? join(home, 'Library', 'Application Support')),
    ...[prefix, join(prefix, 'Resources')],
    ...underBothNames(
      ...[prefix, dirname(prefix)].flatMap((at) => [join(at, 'share'), join(at, 'share', 'games')]),
    ),
  ];
  const inRoots = (name: string): string[] => roots.map((root) => join(root, name));
  return {
    games: [...fromVariable('GAME_PATH'), ...fromVariable('SUBGAME_PATH'), ...inRoots('games')]
      .flatMap(foldersIn)
      .filter(isGame),
    modFolders: [...fromVariable('MOD_PATH'), ...inRoots('mods')],
  };
}
