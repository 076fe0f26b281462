import { GabsError, nextAction } from '../../base/errors.ts';
import { leaseMs } from '../../config/defaults.ts';
import type { Claim } from '../../launch/claim/claim.ts';
import { notRunning } from '../last-exit.ts';
import { ensureConnected, reachWindow, refreshTools } from '../reach.ts';
import { LEASE_MARGIN_MS } from '../run-claim.ts';
import { deliveryOf } from '../run-links.ts';
import type { Session } from '../session.ts';
import { refuseWrongEnvironment } from './game-environment.ts';
import { operationInProgress } from './operations.ts';
import type { ConnectionFields, ConnectResult } from './results.ts';

export const CONNECT_MS = 15_000;

export function connectedFields(session: Session): ConnectionFields {
  const { id, connection, catalog } = session;
  return {
    toolCount: catalog.tools.length,
    protocol: connection && { ...connection.bridge.protocol, toolNaming: `${id}_<name with _ for />` },
    contextDelivery: deliveryOf(session),
    nextActions: [
      connection
        ? nextAction('games_tool_names', id, 'Find its tools', { brief: true })
        : nextAction('games_logs', id, 'Read its output'),
    ],
  };
}

export async function connectGame(
  session: Session,
  request: { timeoutMs?: number; force?: boolean },
  signal: AbortSignal,
): Promise<ConnectResult> {
  const gameId = session.id;
  const timeoutMs = request.timeoutMs ?? CONNECT_MS;
  if (session.isAttach) session.attach();

  const { run, claim, evidence } = await session.observe(signal);
  if (session.operation || (claim && session.home.owner.foreignOperation(claim))) {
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
  if (claim && run.modLink && !wasConnected)
    await refuseWrongEnvironment(session, claim, evidence.pid, signal);

  const { owner } = session.home;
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
    const reached =
      (run.modLink || session.game().window) && (await ensureConnected(session, timeoutMs, signal));
    if (reached && wasConnected) await refreshTools(session, reached.connection, timeoutMs, signal);
    await reachWindow(session, signal);
    await run.claim?.update((latest) => (owner.owns(latest) ? owner.lease(plainLease) : undefined));
    if (wasConnected && run.modLink) await run.claim?.attach();

    const takeover = previous?.ownerPid &&
      !owner.owns(previous) && {
        [owner.isBlocked(previous, plainLease) ? 'forceTakeover' : 'idleTakeover']: true,
        previousPID: previous.ownerPid,
        previousOwner: previous.ownerInstanceId,
      };
    return {
      gameId,
      connected: Boolean(reached),
      port: wasConnected || !run.modLink ? undefined : (session.game().bridge?.port ?? claim?.endpoint?.port),
      phase: 'active',
      activeProfile: claim?.profile,
      ...takeover,
      ...connectedFields(session),
    };
  } catch (error) {
    const { ownerPid, ownerInstanceId, ownerLeaseUntil, ownerLastActive } = previous ?? {};
    await run.claim?.update((latest) =>
      owner.owns(latest) ? { ownerPid, ownerInstanceId, ownerLeaseUntil, ownerLastActive } : undefined,
    );
    throw error;
  }
}
