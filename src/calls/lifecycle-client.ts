// How GABS's own programs, such as the test runner and the library, start and end a game.

import { GabsError, hasCode } from '../base/errors.ts';
import type { JsonObject } from '../base/json.ts';
import type { Agent } from './agent.ts';

const READY = ['started_connected', 'started', 'started_attachment_deferred'];

/** Why the answer of a start or a restart leaves no game that can be played, if it does not. */
export function whyNotReady(result: JsonObject): GabsError | undefined {
  if (READY.includes(String(result.code))) return undefined;
  const code = result.code === 'operation_in_progress' ? result.code : 'bridge_not_connected';
  const seconds = Math.round(Number(result.gabpWaitMs ?? 0) / 1000);
  const late = `The game started, but its bridge did not answer in ${seconds} s. ${result.gabpError ?? ''}`;
  return new GabsError(code, String(result.message ?? late).trim(), { ...result, code });
}

export interface Ending {
  /** Cuts the stop's grace period short. The kill is made even so. */
  signal?: AbortSignal;
  /** Runs if the game has outlived the stop. */
  beforeKill?(): Promise<void>;
}

/** Stops the game, and kills it if that fails. Gives the last answer, or throws if the game survives. */
export async function stopOrKill(agent: Agent, gameId: string, ending: Ending = {}): Promise<JsonObject> {
  const end = async (tool: string, signal?: AbortSignal): Promise<JsonObject | undefined> => {
    const { error, seen } = await agent.invoke(tool, { gameId }, { signal });
    if (hasCode(error, 'game_not_running'))
      return { code: 'terminated', gameId, evidence: 'It is not running.' };
    return !error && (seen as JsonObject).code === 'terminated' ? (seen as JsonObject) : undefined;
  };

  const stopped = await end('games_stop', ending.signal);
  if (!stopped) await ending.beforeKill?.();
  const result = stopped ?? (await end('games_kill'));
  if (result) return result;
  throw new GabsError('action_failed', `Game "${gameId}" survived both stop and kill. End it by hand.`, {
    gameId,
  });
}
