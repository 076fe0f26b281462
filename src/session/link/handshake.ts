import { GabsError, hasCode, nextAction } from '../../base/errors.ts';
import { log } from '../../base/log.ts';
import { atMost } from '../../base/waiting.ts';
import { connectBridge } from '../../bridge/connect.ts';
import type { Claim } from '../../launch/claim.ts';
import { type Endpoint, readBridgeFile } from '../../launch/endpoint.ts';
import type { GameHome } from '../../launch/game-home.ts';
import type { Session } from '../session.ts';
import { AttentionGate } from './attention.ts';
import type { Connection } from './link.ts';

/** A mod that ignores what it does not know must not keep its tools from us. */
const SUBSCRIBE_MS = 5000;

function endpointOf(claim: Claim, home: GameHome): Endpoint {
  // The 1.0 format kept the endpoint only in bridge.json.
  const endpoint = claim.endpoint ?? (claim.schemaVersion === undefined ? readBridgeFile(home) : undefined);
  if (endpoint?.port) return endpoint;

  const { gameId } = home;
  throw new GabsError(
    'endpoint_unavailable',
    `Game "${gameId}" is running, but GABS did not give it a port and token.`,
    { gameId },
    [nextAction('games_restart', gameId, 'Launch it through GABS')],
  );
}

/** Connects, and does all that must be done before the first call. `isCurrent` fences off a finished launch. */
export async function handshake(
  session: Session,
  claim: Claim | undefined,
  isCurrent: () => boolean,
  signal: AbortSignal,
): Promise<Connection> {
  const game = session.game();
  const gate = new AttentionGate();
  const bridge = await connectBridge(
    game,
    claim && (() => endpointOf(claim, session.home)),
    {
      attention: (item) => gate.update(item),
      event(channel, payload) {
        if (isCurrent() && session.subscriptions.wants(channel)) session.events.append(channel, payload);
      },
    },
    signal,
  );

  const orNothing = (error: unknown): undefined => {
    if (!hasCode(error, 'game_error', 'unsupported')) throw error;
    log.warn({ gameId: game.id, cause: error.message }, 'the mod refused part of the handshake');
  };

  try {
    const tools = await bridge.listTools(signal).catch(orNothing);
    const subscribed = await atMost(SUBSCRIBE_MS, [signal], (waiting) =>
      session.subscriptions.establish(bridge, game.events?.channels, waiting),
    ).catch(orNothing);
    await gate.open(bridge.attention, subscribed ?? [], signal);
    return { bridge, gate, catalog: session.newCatalog(tools ?? []) };
  } catch (error) {
    await bridge.close(0);
    throw error;
  }
}
