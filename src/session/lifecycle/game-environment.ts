import { createHash } from 'node:crypto';
import { GabsError, nextAction } from '../../base/errors.ts';
import type { JsonObject } from '../../base/json.ts';
import { isStoreMode } from '../../config/schema.ts';
import type { Claim } from '../../launch/claim/claim.ts';
import type { GameHome } from '../../launch/game-home.ts';
import type { ProcessDetails } from '../../os/platform.ts';
import type { Session } from '../session.ts';

export const ENVIRONMENT_MISSING =
  'The store started the game without GABP_SERVER_PORT and GABP_TOKEN, so its mod cannot listen. Use SteamManaged or DirectPath.';

async function environmentOf(
  pid: number,
  { platform }: GameHome,
  signal: AbortSignal,
): Promise<ProcessDetails['env']> {
  return (await platform.details({ pid, ppid: 0, started: 0, name: '' }, signal)).env;
}

/** Whether the live process was given this launch's port and token. Unknown where the system hides its environment. */
export async function checkEnvironment(
  claim: Claim,
  pid: number | undefined,
  home: GameHome,
  signal: AbortSignal,
): Promise<'good' | 'missing' | 'stale' | 'unknown'> {
  if (!pid || !claim.endpoint) return 'unknown';

  const env = await environmentOf(pid, home, signal);
  if (!env) return 'unknown';
  if (!env.GABP_SERVER_PORT || !env.GABP_TOKEN) return isStoreMode(claim.launchMode) ? 'missing' : 'unknown';
  return env.GABP_TOKEN === claim.endpoint.token && Number(env.GABP_SERVER_PORT) === claim.endpoint.port
    ? 'good'
    : 'stale';
}

export async function refuseWrongEnvironment(
  { id: gameId, home }: Session,
  claim: Claim,
  pid: number | undefined,
  signal: AbortSignal,
): Promise<void> {
  const environment = await checkEnvironment(claim, pid, home, signal);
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

export async function processEnvironmentOf(
  { home }: Session,
  pid: number | undefined,
  signal: AbortSignal,
): Promise<JsonObject> {
  const env = pid ? await environmentOf(pid, home, signal) : undefined;
  return {
    present: Boolean(env?.GABP_TOKEN),
    readable: env !== undefined,
    pid,
    port: Number(env?.GABP_SERVER_PORT) || undefined,
    gameId: env?.GABS_GAME_ID,
    tokenFingerprint:
      env?.GABP_TOKEN && createHash('sha256').update(env.GABP_TOKEN).digest('hex').slice(0, 16),
  };
}
