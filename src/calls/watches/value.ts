import { GabsError, hasCode } from '../../base/errors.ts';
import { isObject, type JsonObject } from '../../base/json.ts';
import { LIMITS } from '../../base/limits.ts';
import { pauseSince } from '../../base/waiting.ts';
import { invoke } from '../dispatch.ts';
import { isRefusal } from '../refusal.ts';
import { droppedText } from './blind-spots.ts';
import { assertStillThere, type Match, POLL, pause, type Watch } from './watch.ts';

/** A poll that the timeout cuts off counts as hung after this long, and three times as long as any before it. */
const HUNG_MS = 1000;

export async function waitForValue(
  watch: Watch,
  tool: string,
  args: JsonObject,
  signal: AbortSignal,
): Promise<Match> {
  const { session, context } = watch;
  const startedAt = Date.now();
  const gameId = session.id;
  const core = context.findTool(tool);
  if (core && core.effect !== 'reads' && core.name !== 'games_state') {
    throw new GabsError(
      'invalid_argument',
      `${tool} cannot be polled. Wait on a game's tool, or on one that only reads.`,
    );
  }

  const readsEvents = core?.name === 'games_events';
  const defaults = {
    ...(core && 'gameId' in core.input.shape && { gameId }),
    ...(readsEvents && { limit: LIMITS.events }),
  };
  const call: [string, JsonObject] = core
    ? [core.name, { ...defaults, ...args }]
    : ['games_call_tool', { gameId, tool, arguments: args }];
  let run = session.run;

  let askedAt: number | undefined;
  let slowestMs: number | undefined;
  let trouble: string | undefined;
  let hasValue = false;
  watch.whyInconclusive = () => {
    const owedMs = askedAt === undefined ? 0 : Date.now() - askedAt;
    if (slowestMs === undefined || owedMs > Math.max(HUNG_MS, 3 * slowestMs))
      return `${tool} did not answer. The game may be busy or hung.`;
    return trouble ?? (watch.until && !hasValue ? `${tool} never gave a value to test.` : undefined);
  };

  for (;;) {
    askedAt = Date.now();
    // Nobody is shown a poll, so no size cap needs to page it.
    const { seen, failure, error } = await invoke({ ...context, uncapped: true }, ...call, {
      passive: true,
      signal,
    });
    signal.throwIfAborted();
    [askedAt, slowestMs] = [undefined, Math.max(slowestMs ?? 0, Date.now() - askedAt)];
    hasValue ||= !failure;
    if (!failure && watch.holds(seen)) return { value: seen };

    // A game that is still loading refuses or stalls; that is what is being waited out.
    if (error && !hasCode(error, 'game_error', 'bridge_not_connected', 'connection_lost', 'call_timed_out'))
      throw error;
    if (failure) watch.lastSeen = seen;
    if (error && !isRefusal(failure, seen)) trouble = `${tool} failed: ${error.message}`;
    if (readsEvents && isObject(seen) && seen.dropped) trouble = droppedText(Number(seen.dropped));

    run = session.run ?? run;
    const hadConnection = session.connection !== undefined || error?.code === 'connection_lost';
    await assertStillThere(run, hadConnection, signal);
    await pause(session, pauseSince(startedAt, POLL), signal);
    await assertStillThere(run, hadConnection, signal);
  }
}
