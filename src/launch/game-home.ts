import type { Platform } from '../os/platform.ts';
import type { ClaimStore } from './claim-store.ts';
import type { Owner } from './ownership.ts';

/** Where one game lives on this machine, and who is asking. */
export interface GameHome {
  gameId: string;
  folder: string;
  claims: ClaimStore;
  owner: Owner;
  platform: Platform;
}
