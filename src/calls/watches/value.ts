import { GabsError, hasCode } from '../../base/errors.ts';
import type { JsonObject } from '../../base/json.ts';
import { pauseSince } from '../../base/waiting.ts';

import { assertStillThere, type Match, POLL, pause, type Watch } from './watch.ts';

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

  const call: [string, JsonObject] = core
    ? [core.name, 'gameId' in core.input.shape ? { gameId, ...args } : args]
    : ['games_call_tool', { gameId, tool, arguments: args }];
  let run = session.run;

  for (;;) {
    const { seen, failure, error } = await context.invoke(...call, { passive: true, signal });
    signal.throwIfAborted();
    if (!failure && watch.holds(seen)) return { value: seen };

    // A game that is still loading refuses or stalls; that is what is being waited out.
    if (error && !hasCode(error, 'game_error', 'bridge_not_connected', 'connection_lost', 'call_timed_out')) {
      throw error.code === 'game_not_running' && run?.lifetime.aborted ? run.lifetime.reason : error;
    }
    if (failure) watch.lastSeen = seen;

    run = session.run ?? run;
    const hadConnection = session.connection !== undefined || error?.code === 'connection_lost';
    await assertStillThere(run, hadConnection, signal);
    await pause(session, pauseSince(startedAt, POLL), signal);
    await assertStillThere(run, hadConnection, signal);
  }
}
