import { mkdtemp, realpath, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { GabsError, messageOf } from '../../base/errors.ts';
import { toJson } from '../../base/json.ts';
import { log } from '../../base/log.ts';
import { hasAbility, isLaunchedByGabs } from '../../config/bridge-types.ts';
import type { Game } from '../../config/schema.ts';
import { statOrNothing } from '../plan/programs.ts';
import { copyFolder } from './copy.ts';

/** A `${dataDir}` that no earlier launch has touched. */
export interface FreshDataDir {
  path: string;
  /** Call it once the game has ended. It never throws. */
  remove(): Promise<void>;
}

export function assertFixture(fixture: string): void {
  const stats = statOrNothing(fixture);
  if (stats?.isDirectory()) return;
  throw new GabsError(
    'invalid_argument',
    `The fixture ${resolve(fixture)} ${stats ? 'is a file' : 'does not exist'}. Name the folder that holds the game's saves.`,
  );
}

/** A new temporary folder: empty, or a copy of `fixture`. */
export async function freshDataDir(fixture?: string): Promise<FreshDataDir> {
  if (fixture !== undefined) assertFixture(fixture);
  const path = await realpath(await mkdtemp(join(tmpdir(), 'gabs-data-')));
  // On Windows, a game's files stay locked for a moment after it has gone.
  const remove = (): Promise<void> =>
    rm(path, { recursive: true, force: true, maxRetries: 5 }).catch((error: unknown) =>
      log.warn({ path, cause: messageOf(error) }, 'could not remove a data folder'),
    );

  try {
    if (fixture !== undefined) await copyFolder(fixture, path);
  } catch (error) {
    await remove();
    throw new GabsError('file_error', `The fixture ${fixture} could not be copied: ${messageOf(error)}`);
  }
  return { path, remove };
}

export const takesSaves = (game: Game): boolean =>
  isLaunchedByGabs(game) &&
  (hasAbility(game, 'saves') || game.home === 'private' || toJson(game).includes('${dataDir}'));

/** Otherwise the game would play on its usual saves, whichever it was given. */
export function assertTakesSaves(game: Game, what: string): void {
  if (takesSaves(game)) return;
  throw new GabsError(
    'invalid_argument',
    `Game "${game.id}" would never see ${what}. Pass it \${dataDir} in its args, env or workingDir.`,
  );
}
