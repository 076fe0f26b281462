import { GabsError, systemCode } from '../base/errors.ts';
import { isWindows } from '../base/system.ts';
import { sleep, within } from '../base/waiting.ts';

/** A lock whose holder was killed is taken over after this long. Holders keep it for a millisecond or so. */
const STALE_MS = 4000;
const WAIT_MS = 15_000;

/**
 * Runs `change` while no other GABS may change `file`. It is synchronous on purpose:
 * nothing else in this process can slip in between its read and its write.
 */
export async function withFileLock<T>(file: string, signal: AbortSignal, change: () => T): Promise<T> {
  const { lockSync } = (await import('proper-lockfile')).default;
  const busy = (): GabsError =>
    new GabsError(
      'file_error',
      `${file} stays locked or read-only. Close any program that has it open, and try again.`,
    );

  return within(WAIT_MS, [signal], busy, async (waiting) => {
    for (;;) {
      try {
        const release = lockSync(file, { realpath: false, stale: STALE_MS });
        try {
          return change();
        } finally {
          release();
        }
      } catch (error) {
        if (!isTransient(error)) throw error;
      }
      await sleep(2 + Math.random() * 10, waiting);
    }
  });
}

function isTransient(error: unknown): boolean {
  // Windows refuses to replace a file for as long as a reader or a virus scanner has it open.
  const heldOpen = isWindows && ['EPERM', 'EBUSY'].includes(systemCode(error) ?? '');
  return heldOpen || systemCode(error) === 'ELOCKED';
}
