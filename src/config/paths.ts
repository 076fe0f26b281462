import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { isWindows } from '../base/system.ts';

export function resolveConfigDir(flag: string | undefined): string {
  return resolve(cleanPath(flag || process.env.GABS_CONFIG_DIR || '~/.gabs'));
}

/** A path as people paste it: perhaps padded, in quotes, or starting with `~`. */
export function cleanPath(typed: string): string {
  const trimmed = typed.trim();
  const path = /^(?:"[^"]*"|'[^']*'|“[^”]*”)$/.test(trimmed) ? trimmed.slice(1, -1) : trimmed;
  return path.replace(/^~(?=$|[\\/])/, () => homedir());
}

/** Why `id` cannot name a folder under the config folder, if it cannot. */
export function gameIdProblem(id: string): string | undefined {
  if (id === '') return 'A game id cannot be empty.';
  if (/[\0\\]/.test(id)) return 'A game id cannot contain a backslash or NUL.';
  if (/^[A-Za-z]:/.test(id)) return 'A game id cannot start with a drive letter.';
  if (id.split('/').some((segment) => ['', '.', '..'].includes(segment))) {
    return 'A game id cannot start or end with "/", or have an empty, "." or ".." part.';
  }
  if (/^config\.json(\.lock)?(\/|$)/i.test(id)) return 'That game id is the name of a file GABS needs.';
  return isWindows ? windowsNameProblem(id) : undefined;
}

function windowsNameProblem(id: string): string | undefined {
  const advice = 'Choose a plainer id, and keep this one as the name.';
  if (/[<>:"|?*\p{Cc}]/u.test(id))
    return `A game id names a folder, so on Windows it cannot contain < > : " | ? or *. ${advice}`;
  if (/[. ](\/|$)/.test(id))
    return `A game id names a folder, so on Windows it cannot end in a dot or a space. ${advice}`;
  const isDevice = /(^|\/)(con|prn|aux|nul|com\d|lpt\d)([./]|$)/i.test(id);
  return isDevice ? `That game id is the name of a device on Windows. ${advice}` : undefined;
}

/** Ids that differ only like this would share a folder on Windows and macOS. */
export const foldGameId = (id: string): string => id.normalize('NFC').toLowerCase();

/** Worker 0 is the ordinary instance; the others are the extra copies of `gabs test --jobs`. */
export function gameFolder(configDir: string, id: string, worker = 0): string {
  return worker === 0 ? join(configDir, id) : join(configDir, id, '.workers', String(worker));
}
