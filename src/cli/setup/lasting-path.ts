import { realpathSync } from 'node:fs';
import { delimiter, isAbsolute, join } from 'node:path';

/** A version, as under Homebrew, nvm and Nix, or a numbered folder, as under Snap and in fnm's links for one shell. */
const PASSING = /\d+\.\d+\.\d+|[\\/]\d[\d_]*[\\/]/;

export const isLasting = (path: string): boolean => !PASSING.test(path);

function leadsTo(link: string, file: string): boolean {
  try {
    return realpathSync(link) === realpathSync(file);
  } catch {
    return false;
  }
}

/** A path to `file` that an upgrade leaves in place: its own, or else the link called `name` on the PATH. */
export function lastingPath(file: string, name: string, searchPath = ''): string {
  const links = searchPath
    .split(delimiter)
    .filter(isAbsolute)
    .map((folder) => join(folder, name));
  return [file, ...links].find((path) => isLasting(path) && leadsTo(path, file)) ?? file;
}
