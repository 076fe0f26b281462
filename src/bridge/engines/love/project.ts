import { existsSync, statSync } from 'node:fs';
import { basename, dirname, extname, join, resolve } from 'node:path';

/** Where repositories keep the game when its `main.lua` is not at the top. */
const SOURCE_FOLDERS = ['src', 'source', 'game', 'love'];

export const isFile = (path: string): boolean => existsSync(path) && statSync(path).isFile();

/** Whether LÖVE can be started on this path. */
export const isLoveProject = (path: string): boolean => isFile(path) || isFile(join(path, 'main.lua'));

/** Takes a `.love` file, a game's folder or its `main.lua`, or a repository with the game one folder down. */
export function recogniseLove(given: string): { project: string; name: string } | undefined {
  const path = resolve(given);
  if (isFile(path)) {
    if (extname(path).toLowerCase() === '.love')
      return { project: path, name: basename(path, extname(path)) };
    return /^(main|conf)\.lua$/.test(basename(path)) ? recogniseLove(dirname(path)) : undefined;
  }
  const project = ['', ...SOURCE_FOLDERS]
    .map((folder) => join(path, folder))
    .find((folder) => isFile(join(folder, 'main.lua')));
  return project === undefined ? undefined : { project, name: basename(path) };
}
