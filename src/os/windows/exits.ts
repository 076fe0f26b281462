import type { ExitStatus, HeldProcess } from '../platform.ts';

// Exits are polled. A blocking wait would take one of Node's four worker threads, and hold up our own exit.

const IDLE_MS = 100;
const HURRIED_MS = 2;
const HURRY_FOR_MS = 2000;
/** A launcher's orphans are looked for by its pid just after it exits, so the pid must not be reused yet. */
const KEEP_PID_MS = 10_000;

const watched = new Map<HeldProcess, (status: ExitStatus) => void>();
let timer: NodeJS.Timeout | undefined;
let hurryUntil = 0;

function poll(): void {
  clearTimeout(timer);
  for (const [process, resolve] of watched) {
    const status = process.exitStatus();
    if (!status) continue;
    watched.delete(process);
    setTimeout(process.release, KEEP_PID_MS).unref();
    resolve(status);
  }
  if (watched.size > 0) timer = setTimeout(poll, Date.now() < hurryUntil ? HURRIED_MS : IDLE_MS).unref();
}

export function watchExit(process: HeldProcess): Promise<ExitStatus> {
  return new Promise((resolve) => {
    watched.set(process, resolve);
    poll();
  });
}

/** Looks often for a while, since something has just been told to end. */
export function expectExits(): void {
  hurryUntil = Date.now() + HURRY_FOR_MS;
  poll();
}
