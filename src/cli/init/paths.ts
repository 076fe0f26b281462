import { dirname, isAbsolute, relative, sep } from 'node:path';

export function isWithin(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
}

/** With forward slashes, which every system reads. */
export const wayTo = (from: string, to: string): string => relative(from, to).split(sep).join('/') || '.';

/** The folder and all above it, the nearest first. */
export const foldersUp = (folder: string): string[] =>
  dirname(folder) === folder ? [folder] : [folder, ...foldersUp(dirname(folder))];
