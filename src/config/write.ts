import { chmodSync, chownSync, realpathSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { remove } from '../base/remove.ts';

/**
 * Replaces a file in one step, by default a private one. `durable` is for a user's own files:
 * it waits for the disk, follows a link and keeps the owner, all of which runtime files can skip.
 */
export function writeWhole(
  path: string,
  content: string | Buffer,
  { durable = false, keepMode = false, mode = 0o600 } = {},
): void {
  const old = durable ? statSync(path, { throwIfNoEntry: false }) : undefined;
  const target = old ? realpathSync.native(path) : path;
  const temporary = `${target}.${process.pid}-${Math.random().toString(36).slice(2)}`;

  try {
    writeFileSync(temporary, content, { mode, flag: 'wx', flush: durable });
    if (old && keepMode) chmodSync(temporary, old.mode);
    // Under sudo, the file would otherwise become root's.
    if (old && process.getuid?.() === 0) chownSync(temporary, old.uid, old.gid);
    renameSync(temporary, target);
  } catch (error) {
    remove(temporary);
    throw error;
  }
}
