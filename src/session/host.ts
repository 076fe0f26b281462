import type { Backoff, Notifier } from '../base/waiting.ts';
import type { ConfigStore } from '../config/store.ts';
import type { Coverage } from '../coverage/coverage.ts';
import type { Owner } from '../launch/claim/ownership.ts';
import type { Platform } from '../os/platform.ts';
import type { ClosingRuns } from './closing-runs.ts';

/** For an engine game that is launched to be seen, whatever its config says. */
export interface Showing {
  gameId: string;
  /** Without it, the game has a window on the user's desktop. Each launch gets a folder inside this one. */
  film?: { folder: string; from: number };
  isRealSpeed?: boolean;
}

export interface SessionOptions {
  /** How long a stop waits for the game to go. */
  graceMs: number;
  backoff: Backoff;
  /** Names that no mirrored tool may take. */
  reservedNames: readonly string[];
  /** Which copy of each game this is, under `gabs test --jobs`. */
  worker?: number;
  /** Refuse to end a game that this process did not start. */
  ownGamesOnly?: boolean;
  /** Its games are launched to be tested or tried, so one with no mod gets a private home. */
  isTest?: boolean;
  /** The name of the scenario or test, for its traces. */
  test?: string;
  /** Overrules the config's `trace`. */
  trace?: boolean;
  /** A seeded engine keeps its journal even if there is no trace. */
  needsJournal?: boolean;
  /** No picture will be asked for, and the game reads none itself. */
  isUnseen?: boolean;
  showing?: Showing;
  /** Counts the lines that each launch of an engine's game runs. */
  coverage?: Coverage;
  /** A game's `${dataDir}`, in place of the lasting one in its folder. */
  dataDir?(gameId: string): string;
}

export const SESSION_DEFAULTS: Pick<SessionOptions, 'graceMs' | 'backoff'> = {
  graceMs: 15_000,
  backoff: { minMs: 2, maxMs: 250 },
};

/** What the sessions of all games share. */
export interface Host {
  readonly config: ConfigStore;
  readonly options: SessionOptions;
  readonly platform: Platform;
  readonly owner: Owner;
  readonly closingRuns: ClosingRuns;
  /** Fires when a game's tools or resources come or go. */
  readonly surfaceChanged: Notifier;
  /** Whether a tool of GABS, or of a game other than `gameId`, goes by this name. */
  isNameTaken(name: string, gameId: string): boolean;
}
