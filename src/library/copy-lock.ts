import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { systemCode } from '../base/errors.ts';
import { remove } from '../base/remove.ts';
import { hostPlatform } from '../os/host.ts';

// A game's claim is gone during a restart and after a crash, when its copy's folder is still in use.
// So a launch() also holds a lock: a file with its process's id.

export const copyLockPath = (folder: string): string => join(folder, 'library.pid');

function isAbandoned(folder: string): boolean {
  try {
    const pid = Number(readFileSync(copyLockPath(folder), 'utf8'));
    // An empty file is being written just now.
    return pid > 0 && !hostPlatform.isAlive(pid);
  } catch {
    return false;
  }
}

export const unlockCopy = (folder: string): void => remove(copyLockPath(folder));

/** False if another launch() has this copy of the game. */
export function lockCopy(folder: string): boolean {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  if (isAbandoned(folder)) unlockCopy(folder);
  try {
    writeFileSync(copyLockPath(folder), String(process.pid), { flag: 'wx', mode: 0o600 });
    return true;
  } catch (error) {
    if (systemCode(error) === 'EEXIST') return false;
    throw error;
  }
}
