// How GABS's own programs, such as the test runner and the library, start and end a game.

import { GabsError, hasCode } from '../base/errors.ts';
import { isObject, type JsonObject } from '../base/json.ts';
import type { Agent } from './agent.ts';

export const isReady = (code: unknown): boolean =>
  ['started_connected', 'started', 'started_attachment_deferred'].includes(String(code));

/** Why a replay, or the way to a checkpoint, ended early, if it did. */
export function whyNotThere(result: JsonObject): GabsError | undefined {
  const { stopped } = isObject(result.replayed) ? result.replayed : ({} as JsonObject);
  return isObject(stopped)
    ? new GabsError('expectation_failed', String(stopped.message), { replayed: result.replayed })
    : undefined;
}

/** Why the answer of a start or a restart leaves no game that can be played, if it does not. */
export function whyNotReady(result: JsonObject): GabsError | undefined {
  if (isReady(result.code)) return whyNotThere(result);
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

/** Calls a lifecycle tool on one game, and throws if that fails. */
export type LifecycleCall = (tool: string, signal?: AbortSignal) => Promise<JsonObject>;

export const callsOf =
  (agent: Agent, gameId: string): LifecycleCall =>
  async (tool, signal) => {
    const { error, seen } = await agent.invoke(tool, { gameId }, { signal });
    if (error) throw error;
    return seen as JsonObject;
  };

export const notRunningResult = (gameId: string): JsonObject => ({
  code: 'terminated',
  gameId,
  evidence: 'It is not running.',
});

export const survived = (gameId: string, details: JsonObject = {}): GabsError =>
  new GabsError('action_failed', `Game "${gameId}" survived both stop and kill. End it by hand.`, details);

/** Stops the game, and kills it if that fails. Gives the last answer, or throws if the kill fails too. */
export async function stopOrKill(
  gameId: string,
  call: LifecycleCall,
  ending: Ending = {},
): Promise<JsonObject> {
  const end: LifecycleCall = (tool, signal) =>
    call(tool, signal).catch((error: unknown) => {
      if (hasCode(error, 'game_not_running')) return notRunningResult(gameId);
      throw error;
    });

  const stopped = await end('games_stop', ending.signal).catch(() => undefined);
  if (stopped?.code === 'terminated') return stopped;
  await ending.beforeKill?.();
  const killed = await end('games_kill');
  if (killed.code !== 'terminated') throw survived(gameId, killed);
  return killed;
}
