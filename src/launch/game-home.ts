import type { Platform } from '../os/platform.ts';
import type { ClaimStore } from './claim/claim-store.ts';
import type { Owner } from './claim/ownership.ts';
import type { LaunchPlace } from './plan/plan.ts';

/** Where one game lives on this machine, and who is asking. */
export interface GameHome extends LaunchPlace {
  gameId: string;
  folder: string;
  claims: ClaimStore;
  owner: Owner;
  platform: Platform;
}
