import type { ConnectOptions, Game, GameEntry, LaunchOptions } from './types.ts';

export { type ErrorCode, GabsError } from '../base/errors.ts';
export type * from './types.ts';

// The rest loads on first use, so that importing the package is quick and changes nothing.

/** Starts a game of the config, or the one described, with a fresh `${dataDir}`. It ends when this process does. */
export async function launch(game: string | GameEntry, options: LaunchOptions = {}): Promise<Game> {
  return (await import('./launch.ts')).launchGame(game, options);
}

/** Joins a game that is running, and leaves it running. */
export async function connect(id: string, options: ConnectOptions = {}): Promise<Game> {
  return (await import('./launch.ts')).connectGame(id, options);
}
