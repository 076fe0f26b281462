import { sleep } from '../../base/waiting.ts';
import { hostPlatform as platform } from '../../os/host.ts';
import type { ProcessInfo } from '../../os/platform.ts';
import type { Claim } from '../claim/claim.ts';
import { ClaimStore } from '../claim/claim-store.ts';
import { checkLiveness } from '../claim/liveness.ts';
import { Owner } from '../claim/ownership.ts';
import type { GameHome } from '../game-home.ts';
import { findMembers } from '../processes/members.ts';

const POLL_MS = 100;
/** A status hook or the process table costs more than a look at a known process. */
const SEARCH_MS = 1000;

export type Place = Omit<GameHome, 'claims' | 'owner' | 'platform'>;

/** Resolves when GABS would call the launch stopped, and none of the processes seen in it is left. */
export async function untilGameEnds(place: Place, launchId: string, signal: AbortSignal): Promise<void> {
  const claims = new ClaimStore(place.folder, place.gameId);
  const home = { ...place, claims, platform, owner: new Owner(platform) };
  const lives = ({ pid, started }: ProcessInfo): boolean =>
    platform.isAlive(pid) && platform.exactStart(pid) === started;
  let claim: Claim | undefined;

  while (true) {
    const current = readClaim(claims, launchId);
    // A game whose claim was discarded by hand still has its window here.
    claim = current ?? claim;
    if (!claim) return;

    const { processes } = await findMembers(claim, platform, signal);
    if (processes.length > 0) {
      while (processes.some(lives)) await sleep(POLL_MS, signal);
    } else {
      if (!current || (await checkLiveness(current, home, signal)).verdict === 'stopped') return;
      await sleep(current.gamePid ? SEARCH_MS : POLL_MS, signal);
    }
  }
}

function readClaim(claims: ClaimStore, launchId: string): Claim | undefined {
  try {
    const claim = claims.read();
    return claim?.launchId === launchId ? claim : undefined;
  } catch {
    return undefined;
  }
}
