import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { systemCode } from '../base/errors.ts';
import { remove } from '../base/remove.ts';
import { hostPlatform } from '../os/host.ts';

// A game's claim is gone during a restart and after a crash, when its copy's folder is still in use.
// So a launch() also holds a seat: a file with its process's id.

export const seatPath = (folder: string): string => join(folder, 'library.pid');

function isAbandoned(folder: string): boolean {
  try {
    const pid = Number(readFileSync(seatPath(folder), 'utf8'));
    // An empty file is being written just now.
    return pid > 0 && !hostPlatform.isAlive(pid);
  } catch {
    return false;
  }
}

export const leaveSeat = (folder: string): void => remove(seatPath(folder));

/** False if another launch() has this copy of the game. */
export function takeSeat(folder: string): boolean {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  if (isAbandoned(folder)) leaveSeat(folder);
  try {
    writeFileSync(seatPath(folder), String(process.pid), { flag: 'wx', mode: 0o600 });
    return true;
  } catch (error) {
    if (systemCode(error) === 'EEXIST') return false;
    throw error;
  }
}
