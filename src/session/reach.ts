import { GabsError, hasCode, nextAction } from '../base/errors.ts';
import { toJson } from '../base/json.ts';
import { atMost } from '../base/waiting.ts';
import { isLaunchedByGabs } from '../config/bridge-types.ts';
import { connectBudgetMs } from '../config/defaults.ts';
import { notRunning } from './last-exit.ts';
import type { Connection } from './link/handshake.ts';
import type { Link } from './link/link.ts';
import type { Run } from './run.ts';
import type { Session } from './session.ts';

/** How long a call waits for a bridge that is booting or reloading. */
export const BRIEF_WAIT_MS = 5000;

const CLAIM_POLL_MS = 25;

export const isWindowTool = (name: string): boolean =>
  /(?:^|[./_])window[./_](?:list|capture|key|type|mouse)$/.test(name);

export interface Connected {
  run: Run;
  link: Link;
  connection: Connection;
}

function notConnected(session: Session, link: Link | undefined): GabsError {
  const { id: gameId, run } = session;
  const state =
    link && link === run?.windowLink
      ? 'is alive, but has shown no window yet'
      : run && !run.claim
        ? 'cannot be reached; start it by hand'
        : 'is alive, but its bridge does not answer; it may still be loading';
  return new GabsError(
    'bridge_not_connected',
    `Game "${gameId}" ${state}. ${link?.whyNotConnected().message ?? ''}`.trim(),
    { gameId },
    [
      nextAction('games_wait', gameId, 'Wait for the bridge', { status: 'connected' }),
      nextAction('games_logs', gameId, 'See whether the mod loaded'),
    ],
  );
}

/** The window's tools are known by name before it is reached, so that they never wait for a mod. */
function linkOf(session: Session, run: Run, tool: string | undefined): Link {
  if (tool === undefined) return run.link;
  const listed = session.catalog.find(tool)?.link;
  return listed ?? (isWindowTool(tool) && session.game().window ? run.windowLink : run.link);
}

/** Dials every way in that the game has, in the background. */
export function dialAll(session: Session, run: Run, ms: number): void {
  run.link.dial(ms);
  if (session.game().window) run.windowLink.dial(ms);
}

/**
 * The connection that offers `tool`, or else the game's main one, dialled if need be. It takes no lease, but
 * respects another server's.
 */
export async function ensureConnected(
  session: Session,
  waitMs: number,
  signal: AbortSignal,
  tool?: string,
): Promise<Connected> {
  const { run } = session;
  let link = run && linkOf(session, run, tool);
  if (run && link?.connection) return { run, link, connection: link.connection };

  if (!isLaunchedByGabs(session.game()) && !run && !session.detached) session.attach();

  const connected = await atMost(waitMs, [signal], async (waiting) => {
    for (;;) {
      const { evidence, run } = await session.observe(waiting);
      if (run) {
        run.claim?.assertFree();
        dialAll(session, run, Math.max(waitMs, connectBudgetMs(session.host.config.settings)));
        link = linkOf(session, run, tool);
        return { run, link, connection: await link.ready(waiting) };
      }
      if (
        evidence.verdict === 'stopped' &&
        !session.operation?.isRestart &&
        session.operation?.action !== 'start'
      )
        throw notRunning(session);
      await session.changed.next(waiting, CLAIM_POLL_MS);
    }
  });
  if (!connected) throw notConnected(session, link);
  return connected;
}

/** Gives the window one try, so that the catalog has its tools whatever the mod does. */
export async function reachWindow(session: Session, signal: AbortSignal): Promise<void> {
  const link = session.run?.windowLink;
  if (!link || link.connection || !session.game().window) return;

  link.failure = undefined;
  link.dial(BRIEF_WAIT_MS);
  await atMost(BRIEF_WAIT_MS, [signal], (waiting) => link.attempted(waiting));
}

/** Returns whether the game answered in time. */
export async function refreshTools(
  session: Session,
  connection: Connection,
  timeoutMs: number,
  signal: AbortSignal,
): Promise<boolean> {
  const tools = await atMost(timeoutMs, [signal], (waiting) => connection.bridge.listTools(waiting)).catch(
    (error: unknown) => {
      if (!hasCode(error, 'game_error')) throw error;
      return connection.tools;
    },
  );
  if (tools && toJson(tools) !== toJson(connection.tools)) {
    connection.tools = tools;
    session.relist();
  }
  return tools !== undefined;
}

/** Whether a game cannot be reached just now, which a tool that only lists or reads takes as an answer. */
export const isUnreachable = (error: unknown): error is GabsError =>
  hasCode(
    error,
    'game_not_running',
    'bridge_not_connected',
    'unsupported',
    'blocked_by_active_runtime_owner',
  );
