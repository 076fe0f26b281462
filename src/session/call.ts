import { asCancelled, GabsError, hasCode, nextAction } from '../base/errors.ts';
import { within } from '../base/waiting.ts';
import type { AttentionItem, GameTool } from '../bridge/bridge.ts';
import { blockedByAttention, isExempt } from './link/attention.ts';
import { assertAllowed } from './policy.ts';
import type { Connected } from './reach.ts';
import type { Session } from './session.ts';

/** How long a request to a game may take unless someone asks for longer. */
export const CALL_MS = 30_000;

export interface Caller {
  signal: AbortSignal;
  /** Makes sure that the whole request has at least this long left. */
  allow(ms: number): void;
}

export interface GameRequest<T> {
  timeoutMs: number;
  /** Set for anything that may change the game: the policy, pacing and the attention gate then apply. */
  tool?: Pick<GameTool, 'name' | 'tags'> & { listed: boolean; shownAs: string };
  /** Fires just before it goes on the wire. */
  onSent?(): void;
  send(signal: AbortSignal, onSent: () => void): Promise<T>;
}

/** Every request to a game takes this one path: policy, pace, lease, attention gate, then the wire. */
export async function requestFromGame<T>(
  session: Session,
  { run, link, connection }: Connected,
  request: GameRequest<T>,
  caller: Caller,
): Promise<T> {
  const { tool, timeoutMs } = request;
  const gameId = session.id;
  const game = session.game();

  if (tool) {
    assertAllowed(game, session.catalog, tool.name, tool.listed);
    const rate = game.policy?.maxCallsPerSecond;
    if (rate) {
      caller.allow(session.pacer.longestWaitMs(rate) + timeoutMs);
      await session.pacer.awaitTurn(rate, caller.signal);
    }
  }
  await run.claim?.hold(timeoutMs);

  let sent = false;
  const timedOut = (): GabsError =>
    new GabsError(
      'call_timed_out',
      `Game "${gameId}" is alive but did not answer within ${timeoutMs / 1000} s. ${sent || !tool ? 'It may be busy or hung.' : 'The call was never sent.'}`,
      { gameId, timeoutMs },
      [
        nextAction('games_status', gameId, 'See whether it answers again'),
        nextAction('games_logs', gameId, 'See what it is doing'),
      ],
    );

  try {
    return await within(timeoutMs, [caller.signal], timedOut, async (signal) => {
      const channels = game.events?.channels;
      if (connection.bridge.events && session.subscriptions.isOutdated(channels)) {
        await session.subscriptions.establish(connection.bridge, channels, signal).catch((error: unknown) => {
          if (!hasCode(error, 'game_error', 'unsupported')) throw error;
        });
      }

      const send = (onSent?: () => void): Promise<T> =>
        request.send(signal, () => {
          sent = true;
          onSent?.();
          request.onSent?.();
        });
      if (!tool) return send();

      const refuse = (item: AttentionItem): Error => blockedByAttention(gameId, item, tool.shownAs);
      const answer = await connection.gate.pass(send, isExempt(tool) ? undefined : refuse, signal);
      if (!session.operation && link === run.link && !tool.tags.includes('read-only')) run.notePlay();
      return answer;
    });
  } catch (caught) {
    const thrown = caller.signal.aborted ? asCancelled(caught) : caught;
    if (!(thrown instanceof GabsError)) throw thrown;
    const error = thrown.code === 'connection_lost' ? await run.explainLoss(thrown, caller.signal) : thrown;
    if (!hasCode(error, 'call_timed_out', 'connection_lost', 'game_exited', 'too_large', 'cancelled'))
      throw error.with({ gameId });

    // A call that was sent is never sent again: only its caller knows whether that is safe.
    const next =
      error.nextActions.length > 0
        ? error.nextActions
        : [nextAction('games_status', gameId, 'See whether it is back')];
    throw error.with({ ...thrown.details, gameId, mayHaveRun: sent }, next);
  }
}
