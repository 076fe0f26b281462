import { GabsError, nextAction } from '../base/errors.ts';
import type { Endpoint, RunningGame } from '../bridge/bridge.ts';
import type { Game } from '../config/schema.ts';
import type { Claim } from '../launch/claim/claim.ts';
import type { GameHome } from '../launch/game-home.ts';
import { readBridgeFile } from '../launch/plan/endpoint.ts';
import { findMembers } from '../launch/processes/members.ts';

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

/** What a bridge may know of a launch. An Attach game has no claim. */
export function runningGame(
  home: GameHome,
  config: () => Game,
  claim: (() => Claim) | undefined,
): RunningGame {
  return {
    config,
    folder: home.folder,
    endpoint: () => claim && endpointOf(claim(), home),
    pids: async (signal) =>
      claim ? (await findMembers(claim(), home.platform, signal)).processes.map(({ pid }) => pid) : [],
  };
}
