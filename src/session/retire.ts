import { messageOf } from '../base/errors.ts';
import { log } from '../base/log.ts';
import { type Claim, launchKey } from '../launch/claim/claim.ts';
import { type GameExit, recordExit } from '../launch/claim/last-launch.ts';
import type { GameHome } from '../launch/game-home.ts';
import { releasePortsOf } from '../launch/plan/port-reservations.ts';
import { UNCANCELLED } from './run-claim.ts';

/** Another GABS that is ending the game removes the claim itself. Go GABS needs it to verify the exit. */
export function isEndedElsewhere({ owner }: GameHome, claim: Claim): boolean {
  return ['stop', 'kill'].includes(owner.foreignOperation(claim)?.action ?? '');
}

/** Removes a dead launch's claim and records how it ended. A failure to write is only logged. */
export async function retire(home: GameHome, claim: Claim, status: Omit<GameExit, 'at'>): Promise<GameExit> {
  releasePortsOf(home.folder);
  const launch = { launchId: launchKey(claim), profile: claim.profile };
  const askedElsewhere = claim.phase === 'stopping' ? 'stop' : claim.phase === 'killing' ? 'kill' : undefined;
  let exit: GameExit = {
    at: new Date().toISOString(),
    ...status,
    requested: status.requested ?? askedElsewhere,
  };

  const warn = (error: unknown): void =>
    log.warn({ gameId: home.gameId, cause: messageOf(error) }, 'could not record an exit');
  await home.claims
    .whileLocked(UNCANCELLED, (stored) => {
      const isLatest = stored !== undefined && launchKey(stored) === launch.launchId;
      if (isLatest && !isEndedElsewhere(home, stored)) home.claims.discard();
      if (claim.gamePid) exit = recordExit(home, launch, exit, isLatest);
    })
    .catch(warn);
  return exit;
}
