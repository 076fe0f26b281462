import { connectBudgetMs, leaseMs } from '../config/defaults.ts';
import { isStoreMode } from '../config/schema.ts';
import { GabsError, hasCode, nextAction } from '../errors.ts';
import type { JsonObject } from '../json.ts';
import type { Claim } from '../launch/claim.ts';
import { readLastLaunch } from '../launch/last-launch.ts';
import { outputTail } from '../launch/log-file.ts';
import type { Site } from '../launch/site.ts';
import { atMost } from '../waiting.ts';
import type { Connection } from './link.ts';
import { operationInProgress } from './operations.ts';
import type { Run } from './run.ts';
import { LEASE_MARGIN_MS } from './run-claim.ts';
import type { Session } from './session.ts';

/** How long a call waits for a bridge that is booting or reloading. */
export const BRIEF_WAIT_MS = 5000;
export const CONNECT_MS = 15_000;

const STATUS_TAIL_BYTES = 2048;
const CLAIM_POLL_MS = 25;

export interface Connected {
  run: Run;
  connection: Connection;
}

export function lastExitOf({ site }: Session, tailBytes = STATUS_TAIL_BYTES): JsonObject | undefined {
  const exit = readLastLaunch(site)?.exit;
  return exit && { ...exit, outputTail: exit.requested ? undefined : outputTail(site.folder, tailBytes) };
}

/** Whether the last launch ended without being asked to. */
export function hasCrashed({ site }: Session): boolean {
  const exit = readLastLaunch(site)?.exit;
  return exit !== undefined && !exit.requested;
}

export function notRunning(session: Session): GabsError {
  const lastExit = lastExitOf(session);
  const crashed = hasCrashed(session) ? ' It ended by itself: see lastExit.' : '';
  return new GabsError(
    'game_not_running',
    `Game "${session.id}" is not running.${crashed}`,
    { gameId: session.id, lastExit },
    [nextAction('games_start', session.id, 'Start it')],
  );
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

export function connectedFields(session: Session, { bridge, catalog }: Connection): JsonObject {
  return {
    toolCount: catalog.tools.length,
    protocol: { ...bridge.protocol, toolNaming: `${session.id}_<name with _ for />` },
    nextActions: [nextAction('games_tool_names', session.id, 'Find its tools', { brief: true })],
  };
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

/** Whether the live process was given this launch's port and token. Unknown where the system hides its environment. */
export async function checkEnvironment(
  claim: Claim,
  pid: number | undefined,
  { platform }: Site,
  signal: AbortSignal,
): Promise<'good' | 'missing' | 'stale' | 'unknown'> {
  if (!pid || !claim.endpoint || platform.name === 'windows') return 'unknown';

  const { env } = await platform.details({ pid, ppid: 0, started: 0, name: '' }, signal);
  if (!env) return 'unknown';
  if (!env.GABP_SERVER_PORT || !env.GABP_TOKEN) return isStoreMode(claim.launchMode) ? 'missing' : 'unknown';
  return env.GABP_TOKEN === claim.endpoint.token && Number(env.GABP_SERVER_PORT) === claim.endpoint.port
    ? 'good'
    : 'stale';
}

export const ENVIRONMENT_MISSING =
  'The store started the game without GABP_SERVER_PORT and GABP_TOKEN, so its mod cannot listen. Use SteamManaged or DirectPath.';

export async function connectGame(
  session: Session,
  request: { timeoutMs?: number; force?: boolean },
  signal: AbortSignal,
): Promise<JsonObject> {
  const gameId = session.id;
  const timeoutMs = request.timeoutMs ?? CONNECT_MS;
  if (session.game().launchMode === 'Attach') session.attach();

  const { run, claim, evidence } = await session.observe(signal);
  if (session.operation || (claim && session.site.owner.foreignOperation(claim))) {
    const { code: _code, message, nextActions: _next, ...details } = operationInProgress(session, claim);
    throw new GabsError('operation_in_progress', message, details, [
      nextAction('games_status', gameId, 'See how that ends'),
    ]);
  }
  if (!run) {
    const { message, details, nextActions } = notRunning(session);
    throw new GabsError('endpoint_unavailable', message, details, nextActions);
  }

  const wasConnected = run.link.connection !== undefined;
  if (claim && !wasConnected) await refuseWrongEnvironment(session, claim, evidence.pid, signal);

  const { owner } = session.site;
  const plainLease = leaseMs(session.host.config.settings);
  let previous: Claim | undefined;
  const taken = await run.claim?.update((latest) => {
    previous = latest;
    return request.force || !owner.isBlocked(latest, plainLease)
      ? owner.lease(Math.max(plainLease, timeoutMs + LEASE_MARGIN_MS))
      : undefined;
  });
  if (taken && !owner.owns(taken)) {
    const { message, nextActions } = owner.blockedError(gameId, taken, plainLease);
    return {
      gameId,
      message,
      foreignOwner: true,
      ownerActive: true,
      ownerPID: taken.ownerPid,
      ownerInstance: taken.ownerInstanceId,
      nextActions,
    };
  }

  try {
    // Asking is what allows refused credentials another try.
    run.link.failure = undefined;
    const { connection } = await ensureConnected(session, timeoutMs, signal);
    if (wasConnected) await refreshTools(session, connection, timeoutMs, signal);
    await run.claim?.update((latest) => (owner.owns(latest) ? owner.lease(plainLease) : undefined));
    if (wasConnected) await run.claim?.attach();

    const takeover = previous?.ownerPid &&
      !owner.owns(previous) && {
        [owner.isBlocked(previous, plainLease) ? 'forceTakeover' : 'idleTakeover']: true,
        previousPID: previous.ownerPid,
        previousOwner: previous.ownerInstanceId,
      };
    return {
      gameId,
      connected: true,
      port: wasConnected ? undefined : (session.game().bridge?.port ?? claim?.endpoint?.port),
      phase: 'active',
      activeProfile: claim?.profile,
      ...takeover,
      ...connectedFields(session, connection),
    };
  } catch (error) {
    const { ownerPid, ownerInstanceId, ownerLeaseUntil, ownerLastActive } = previous ?? {};
    await run.claim?.update((latest) =>
      owner.owns(latest) ? { ownerPid, ownerInstanceId, ownerLeaseUntil, ownerLastActive } : undefined,
    );
    throw error;
  }
}

async function refuseWrongEnvironment(
  { id: gameId, site }: Session,
  claim: Claim,
  pid: number | undefined,
  signal: AbortSignal,
): Promise<void> {
  const environment = await checkEnvironment(claim, pid, site, signal);
  if (environment === 'missing') throw new GabsError('endpoint_unavailable', ENVIRONMENT_MISSING, { gameId });
  if (environment === 'stale') {
    throw new GabsError(
      'stale_bridge_credential',
      `The running "${gameId}" holds the port or token of another launch.`,
      { gameId },
      [nextAction('games_restart', gameId, 'Launch it with fresh ones')],
    );
  }
}
