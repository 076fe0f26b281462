import { spawn } from 'node:child_process';
import { once } from 'node:events';
import type { Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { toJson } from '../base/json.ts';
import { packageFile } from '../base/package-files.ts';

/** One line to the watchdog. The last one counts. */
export interface Orders {
  configDir: string;
  gameId: string;
  worker: number;
  dataDir: string;
  /** Who launched the game. */
  pid: number;
  launchId?: string;
}

export interface Watch {
  update(orders: Orders): void;
  /** The game has been dealt with. */
  dismiss(): Promise<void>;
}

/**
 * Starts a process that ends the game if this one dies first. A game outlives its GABS by design, and handlers
 * would not do: a test runner kills its workers, and a library must leave the program's signals alone.
 */
export function startWatchdog(orders: Orders): Watch {
  const child = spawn(process.execPath, [packageFile('dist/watchdog.js')], {
    stdio: ['pipe', 'ignore', 'ignore'],
    cwd: tmpdir(),
    env: { ...process.env, NODE_OPTIONS: '' },
    // Ctrl+C must not reach it.
    detached: true,
    windowsHide: true,
  });
  const gone = once(child, 'exit').catch(() => {});
  child.stdin.on('error', () => {});
  child.unref();
  (child.stdin as Socket).unref();

  const update = (latest: Orders): void => void child.stdin.write(`${toJson(latest)}\n`);
  update(orders);
  return {
    update,
    async dismiss() {
      child.ref();
      child.kill('SIGKILL');
      await gone;
    },
  };
}
