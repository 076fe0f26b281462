import { lstatSync, readdirSync, rmdirSync, unlinkSync } from 'node:fs';
import { join } from 'node:path';
import { systemCode } from './errors.ts';

/**
 * Removes a file, a link or a whole folder, if it is there. It follows no link. On Windows, `rmSync` of Node 23
 * to 24.13.0 silently does nothing where the path is not ASCII.
 */
export function remove(path: string): void {
  try {
    if (!lstatSync(path).isDirectory()) unlinkSync(path);
    else {
      for (const name of readdirSync(path)) remove(join(path, name));
      rmdirSync(path);
    }
  } catch (error) {
    if (systemCode(error) !== 'ENOENT') throw error;
  }
}
