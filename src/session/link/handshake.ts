import { hasCode } from '../../base/errors.ts';
import { log } from '../../base/log.ts';
import { atMost } from '../../base/waiting.ts';
import type { Bridge, BridgeKind, GameTool, RunningGame } from '../../bridge/bridge.ts';
import { AttentionGate } from './attention.ts';
import type { Subscriptions } from './subscriptions.ts';

/** A mod that ignores what it does not know must not keep its tools from us. */
const SUBSCRIBE_MS = 5000;

/** A bridge whose tools are listed and whose channels are subscribed. */
export interface Connection {
  readonly bridge: Bridge;
  readonly gate: AttentionGate;
  tools: GameTool[];
}

export interface HandshakeParts {
  kind: BridgeKind;
  game: RunningGame;
  subscriptions: Subscriptions;
  onEvent(channel: string, payload: unknown): void;
}

/** Connects, and does all that must be done before the first call. */
export async function handshake(
  { kind, game, subscriptions, onEvent }: HandshakeParts,
  signal: AbortSignal,
): Promise<Connection> {
  const { id, events } = game.config();
  const gate = new AttentionGate();
  const bridge = await kind.connect(game, { attention: (item) => gate.update(item), event: onEvent }, signal);

  const orNothing = (error: unknown): undefined => {
    if (!hasCode(error, 'game_error', 'unsupported')) throw error;
    log.warn({ gameId: id, cause: error.message }, 'the mod refused part of the handshake');
  };

  try {
    const tools = await bridge.listTools(signal).catch(orNothing);
    const subscribed = await atMost(SUBSCRIBE_MS, [signal], (waiting) =>
      subscriptions.establish(bridge, events?.channels, waiting),
    ).catch(orNothing);
    await gate.open(bridge.attention, subscribed ?? [], signal);
    return { bridge, gate, tools: tools ?? [] };
  } catch (error) {
    await bridge.close(0);
    throw error;
  }
}
