// Where a launch keeps its saves, what is kept of them for a replay, and where it is seen.

import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { GabsError, messageOf } from '../../base/errors.ts';
import type { PendingLaunch } from '../../bridge/bridge.ts';
import { hasAbility } from '../../config/bridge-types.ts';
import type { Game } from '../../config/schema.ts';
import type { LaunchPlan } from '../../launch/plan/plan.ts';
import { type NotSaves, replaceFolder } from '../../launch/saves/copy.ts';
import { takesSaves } from '../../launch/saves/data-dir.ts';
import { beginRecord, replayFolder } from '../../launch/saves/replay-folder.ts';
import type { Showing } from '../host.ts';
import type { Session } from '../session.ts';

export interface Staging {
  /** The game plays on scratch saves: those that it last had, or a copy of the folder `from`, or none. */
  scratch?: 'kept' | { from?: string };
  isReplay?: boolean;
}

export const dataDirOf = ({ home }: Session, { scratch }: Staging): string =>
  scratch ? join(home.folder, '.scratch-data') : home.dataDir;

const isOnRecord = ({ host: { options, config } }: Session): boolean =>
  options.needsJournal || (options.trace ?? config.settings.trace) !== false;

const keepsJournal = (session: Session, { game, seed }: LaunchPlan): boolean =>
  isOnRecord(session) && seed !== undefined && hasAbility(game, 'frames');

const showingOf = ({ id, host: { options } }: Session): Showing | undefined =>
  options.showing?.gameId === id ? options.showing : undefined;

export function gameAsShown(session: Session): Game {
  const [game, showing] = [session.game(), showingOf(session)];
  if (!showing || !game.bridge) return game;
  const bridge = { ...game.bridge, headless: false };
  if (!showing.film) return { ...game, bridge, display: 'inherit' };
  if (!hasAbility(game, 'window')) return { ...game, bridge: { ...game.bridge, headless: true } };
  if (!game.bridge.headless) return { ...game, display: game.display ?? 'auto' };
  return hasAbility(game, 'headless picture') ? game : { ...game, bridge, display: 'virtual' };
}

export async function stageLaunch(
  session: Session,
  launch: LaunchPlan,
  { scratch, isReplay, notSaves = [] }: Staging & { notSaves?: NotSaves },
  launchId: string,
): Promise<void> {
  const { game, dataDir } = launch;
  if (scratch && scratch !== 'kept') {
    await replaceFolder(dataDir, scratch.from, notSaves).catch((error: unknown) => {
      throw new GabsError(
        'file_error',
        `The saves in ${scratch.from} could not be copied: ${messageOf(error)}`,
      );
    });
  }
  mkdirSync(dataDir, { recursive: true, mode: 0o700 });

  const seed = keepsJournal(session, launch) ? launch.seed : undefined;
  const beginning = { launchId, seed, scene: game.bridge?.scene, isReplay };
  const isKept = isOnRecord(session) && takesSaves(game);
  await beginRecord(replayFolder(session.home), dataDir, notSaves, isKept ? beginning : undefined);
}

/** What an engine is told of all this. */
export function replaySettings(
  session: Session,
  launch: LaunchPlan,
): Pick<PendingLaunch, 'journal' | 'film' | 'isRealSpeed' | 'isUnseen'> {
  const { film: films, isRealSpeed } = showingOf(session) ?? {};
  const film = films && { ...films, folder: join(films.folder, String(Date.now())) };
  if (film) mkdirSync(film.folder, { recursive: true });
  return {
    journal: keepsJournal(session, launch) ? replayFolder(session.home) : undefined,
    film,
    isRealSpeed,
    isUnseen: session.host.options.isUnseen,
  };
}
