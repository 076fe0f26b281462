import { GabsError, hasCode } from '../base/errors.ts';
import type { Notifier } from '../base/waiting.ts';
import { type KindName, loadKind, modKindOf, windowKindOf } from '../bridge/kinds.ts';
import { connectBudgetMs } from '../config/defaults.ts';
import type { Game } from '../config/schema.ts';
import { recordConnected } from '../launch/claim/last-good.ts';
import type { GameHome } from '../launch/game-home.ts';
import { releasePortsOf } from '../launch/plan/port-reservations.ts';
import type { ErrorLog } from '../logs/errors/error-log.ts';
import type { EventLog } from '../trace/event-log.ts';
import type { Host } from './host.ts';
import { type ContextDelivery, contextDelivery } from './link/context-delivery.ts';
import { type Connection, handshake } from './link/handshake.ts';
import { ERROR_CHANNEL, type Subscriptions } from './link/subscriptions.ts';
import type { Recorder } from './recorder.ts';
import type { Run, RunOptions } from './run.ts';
import type { RunClaim } from './run-claim.ts';
import { runningGame } from './running-game.ts';

/** The parts of a Session that its links feed. */
interface LinkedGame {
  readonly home: GameHome;
  readonly host: Host;
  readonly run: Run | undefined;
  readonly subscriptions: Subscriptions;
  readonly events: EventLog;
  readonly errors: ErrorLog;
  readonly recorder: Recorder;
  readonly changed: Notifier;
  game(): Game;
  relist(): void;
}

/** How a run that is about to be made reaches its mod and its window. Nothing is dialled before `runOf` can answer. */
export function linkOptions(
  session: LinkedGame,
  claim: RunClaim | undefined,
  runOf: () => Run,
): Required<Pick<RunOptions, 'mod' | 'window'>> {
  const { host, subscriptions } = session;
  const game = runningGame(session.home, () => session.game(), claim && (() => claim.current()));

  const onEvent = (channel: string, payload: unknown): void => {
    if (session.run !== runOf()) return;
    if (channel === ERROR_CHANNEL) session.errors.raise(payload);
    if (!subscriptions.wants(channel)) return;
    session.events.append(channel, payload);
    session.recorder.event(channel, payload);
  };
  const linkBy = (kindOf: (game: Game) => KindName): RunOptions['window'] => ({
    backoff: host.options.backoff,
    redialMs: () => (runOf().requested || claim?.isBlocked() ? 0 : connectBudgetMs(host.config.settings)),
    async open(signal) {
      const kind = await loadKind(kindOf(session.game()));
      return handshake({ kind, game, subscriptions, onEvent }, signal).catch((error: unknown) => {
        // The next launch has the same port and another token. Its refusal says only that this one is over.
        if (!hasCode(error, 'bridge_auth_failed') || !claim?.wasRetired()) throw error;
        runOf().nudge();
        throw new GabsError('bridge_not_connected', 'Another launch of the game has taken its place.');
      });
    },
  });
  return { mod: linkBy(modKindOf), window: linkBy(windowKindOf) };
}

/** What the connected mod reports, or else what the last one did. In Attach mode nothing was given. */
export function deliveryOf({ home, run }: Pick<LinkedGame, 'home' | 'run'>): ContextDelivery | undefined {
  const bridge = run?.modLink?.connection?.bridge;
  if (!bridge) return run?.claim?.current().contextDelivery as ContextDelivery | undefined;
  return (
    bridge.observed &&
    run?.claim &&
    contextDelivery(run.claim.current().contextDigests, bridge.observed, home.platform)
  );
}

/** Keeps the claim, the trace and the catalog in step as connections come and go. */
export function followLinks(session: LinkedGame, run: Run): void {
  for (const link of run.links) {
    let connection: Connection | undefined;
    link.changed.listen(() => {
      if (session.run !== run || connection === link.connection) return;
      connection = link.connection;
      if (link === run.modLink)
        void (connection
          ? run.claim?.attach({ contextDelivery: deliveryOf(session) })
          : run.claim?.detach(false));
      if (link === run.link) session.recorder.linkChanged(connection !== undefined);
      if (link === run.link && connection) releasePortsOf(session.home.folder);
      if (link === run.link && connection && run.claim) recordConnected(session.home, run.claim.key);
      session.relist();
      session.changed.notify();
    });
  }
}
