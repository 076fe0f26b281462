import { closeSync, ftruncateSync, openSync, readSync, writeSync } from 'node:fs';
import { type LogFile, trimNotice } from './log-file.ts';
import { CHUNK_BYTES } from './reader.ts';

const LAUNCH_LOG_BYTES = 256 * 1024 * 1024;
/** Copying this much holds up the server for a few hundredths of a second. */
const KEPT_BYTES = 32 * 1024 * 1024;

export const isOverLimit = (file: LogFile): boolean => file.end - file.first > LAUNCH_LOG_BYTES;

/**
 * Drops the oldest part. The game has the file open, so it cannot be replaced: its end is copied to its
 * beginning and the rest is cut off. The game appends, and so goes on at the new end.
 */
export function trimLog(file: LogFile): void {
  const near = file.align(file.end - KEPT_BYTES);
  const newline = file.nextNewline(file.read(near, near + CHUNK_BYTES), 0);
  const dropped = newline === -1 ? near : near + newline + file.newline.length;

  const notice = Buffer.from(trimNotice(dropped), file.newline.length === 1 ? 'latin1' : 'utf16le');
  if (file.newline[0] === 0) notice.swap16();

  const descriptor = openSync(file.path, 'r+');
  try {
    const chunk = Buffer.allocUnsafe(4 * CHUNK_BYTES);
    let copied = 0;
    // What the game writes meanwhile is copied too, unless it writes faster than this can copy.
    while (copied < 2 * KEPT_BYTES) {
      const length = readSync(descriptor, chunk, 0, chunk.length, dropped - file.first + copied);
      if (length === 0) break;
      copied += writeSync(descriptor, chunk, 0, length, notice.length + copied);
    }
    ftruncateSync(descriptor, notice.length + copied);
    writeSync(descriptor, notice, 0, notice.length, 0);
  } finally {
    closeSync(descriptor);
  }
  file.look();
}
