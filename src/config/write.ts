import { writeFileSync } from 'node:fs';
import writeFileAtomic from 'write-file-atomic';

/**
 * Replaces a file in one step, making it private unless `keepMode`.
 * `durable` also waits for the disk, which runtime files can skip.
 */
export function writeWhole(path: string, text: string, { durable = false, keepMode = false } = {}): void {
  // write-file-atomic ignores a short write, and on a full disk would put half a file in place.
  writeFileAtomic.sync(path, '', {
    mode: keepMode ? undefined : 0o600,
    fsync: durable,
    tmpfileCreated: (temporary) => writeFileSync(temporary, text),
  });
}
