import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import type { Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { toJson } from '../../base/json.ts';
import { packageFile } from '../../base/package-files.ts';
import type { Disposer } from '../../base/waiting.ts';
import type { Session } from '../../session/session.ts';

export interface Orders {
  configDir: string;
  gameId: string;
  worker: number;
  /** Files and folders that go with the game. */
  leftovers: string[];
  /** Who launched the game. */
  pid: number;
  launchId?: string;
}

/** One line to the watchdog. It replaces the orders of that id, or withdraws them. */
export interface Message {
  id: string;
  orders?: Orders;
}

let input: Socket | undefined;

function tell(message: Message): void {
  if (!input) {
    const child = spawn(process.execPath, [packageFile('dist/watchdog.js')], {
      stdio: ['pipe', 'ignore', 'ignore'],
      cwd: tmpdir(),
      env: { ...process.env, NODE_OPTIONS: '' },
      // Ctrl+C must not reach it.
      detached: true,
      windowsHide: true,
    });
    child.on('error', () => {}).unref();
    input = (child.stdin as Socket).on('error', () => {}).unref();
  }
  input.write(`${toJson(message)}\n`);
}

/**
 * Has another process end the session's game if this one dies first. A game outlives its GABS by design, and handlers
 * would not do: a test runner kills its workers, and a library must leave the program's signals alone.
 */
export function endIfAbandoned(session: Session, leftovers: string[]): Disposer {
  const { gameId, worker } = session.home;
  const id = randomUUID();
  const orders: Orders = { configDir: session.host.config.dir, gameId, worker, leftovers, pid: process.pid };
  tell({ id, orders });

  const dispose = session.changed.listen(() => {
    const launchId = session.run?.launchedHere && session.run.claim?.current().launchId;
    if (launchId && launchId !== orders.launchId) tell({ id, orders: Object.assign(orders, { launchId }) });
  });
  return () => {
    dispose();
    tell({ id });
  };
}
