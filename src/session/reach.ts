import { GabsError, hasCode, nextAction } from '../base/errors.ts';
import { atMost } from '../base/waiting.ts';
import { connectBudgetMs } from '../config/defaults.ts';
import { notRunning } from './last-exit.ts';
import type { Connection } from './link/link.ts';
import type { Run } from './run.ts';
import type { Session } from './session.ts';

/** How long a call waits for a bridge that is booting or reloading. */
export const BRIEF_WAIT_MS = 5000;

const CLAIM_POLL_MS = 25;

export interface Connected {
  run: Run;
  connection: Connection;
}

function notConnected(session: Session): GabsError {
  const gameId = session.id;
  const cause = session.run?.link.whyNotConnected();
  const state =
    session.run && !session.run.claim
      ? 'cannot be reached; start it by hand'
      : 'is alive, but its bridge does not answer; it may still be loading';
  return new GabsError(
    'bridge_not_connected',
    `Game "${gameId}" ${state}. ${cause?.message ?? ''}`.trim(),
    { gameId },
    [
      nextAction('games_wait', gameId, 'Wait for the bridge', { status: 'connected' }),
      nextAction('games_logs', gameId, 'See whether the mod loaded'),
    ],
  );
}

/** The game's connection, dialled if need be. It takes no lease, but respects another server's. */
export async function ensureConnected(
  session: Session,
  waitMs: number,
  signal: AbortSignal,
): Promise<Connected> {
  const { run, connection } = session;
  if (run && connection) return { run, connection };

  const isAttach = session.game().launchMode === 'Attach';
  if (isAttach && !session.run && !session.detached) session.attach();

  const connected = await atMost(waitMs, [signal], async (waiting) => {
    for (;;) {
      const { evidence, run } = await session.observe(waiting);
      if (run) {
        run.claim?.assertFree();
        run.link.dial(Math.max(waitMs, connectBudgetMs(session.host.config.settings)));
        return { run, connection: await run.link.ready(waiting) };
      }
      if (evidence.verdict === 'stopped' && session.operation?.action !== 'start') throw notRunning(session);
      await session.changed.next(waiting, CLAIM_POLL_MS);
    }
  });
  if (!connected) throw notConnected(session);
  return connected;
}

export async function refreshTools(
  session: Session,
  connection: Connection,
  timeoutMs: number,
  signal: AbortSignal,
): Promise<void> {
  const tools = await atMost(timeoutMs, [signal], (waiting) => connection.bridge.listTools(waiting)).catch(
    (error: unknown) => {
      if (!hasCode(error, 'game_error')) throw error;
    },
  );
  if (!tools || JSON.stringify(tools) === JSON.stringify(connection.catalog.advertised)) return;

  connection.catalog = session.newCatalog(tools);
  session.host.surfaceChanged.notify();
}
