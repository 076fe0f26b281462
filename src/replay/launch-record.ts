// All that is on record of a launch, and the reasons why that may not be enough to play it again.

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { GabsError, nextAction } from '../base/errors.ts';
import { hasAbility, typesTaking } from '../config/bridge-types.ts';
import { type GameExit, readLastLaunch } from '../launch/claim/last-launch.ts';
import {
  type Beginning,
  readBeginning,
  readFrame,
  replayFolder,
  SAVES_FOLDER,
} from '../launch/saves/replay-folder.ts';
import type { Session } from '../session/session.ts';
import type { CallRecord } from '../trace/trace-format.ts';
import { type JournalLine, readJournal } from './journal.ts';
import { playedCalls } from './played.ts';

export interface Ending {
  /** `quit`: the game ended itself, without an error. */
  how: 'running' | 'closed' | 'quit' | 'crashed';
  frame: number;
}

export interface LaunchRecord {
  folder: string;
  beginning: Beginning;
  lines: JournalLine[];
  calls: CallRecord[];
  ending: Ending;
}

/** Nothing if the launch began with no saves. */
export function savesIn(folder: string): string | undefined {
  const saves = join(folder, SAVES_FOLDER);
  return existsSync(saves) ? saves : undefined;
}

/** Nothing if the record in the game's folder is another launch's. */
export function beginningOf({ home }: Session): Beginning | undefined {
  const beginning = readBeginning(replayFolder(home));
  return beginning?.launchId === readLastLaunch(home)?.launchId ? beginning : undefined;
}

function endingOf(lines: JournalLine[], frame: number, isRunning: boolean, exit?: GameExit): Ending {
  if (isRunning) return { how: 'running', frame };
  const closing = lines.findLast(({ closing }) => closing);
  if (closing || exit?.requested) return { how: 'closed', frame: closing?.frame ?? frame };
  return { how: exit?.exitCode === 0 ? 'quit' : 'crashed', frame };
}

/** Of the current or last launch, which the caller has just observed. Throws if it cannot be played again. */
export function readRecord(session: Session): LaunchRecord {
  const { id: gameId, home } = session;
  const refuse = (why: string, next?: object): GabsError =>
    new GabsError(
      'unsupported',
      `This launch of "${gameId}" cannot be played again: ${why}`,
      { gameId },
      next && [nextAction('games_restart', gameId, 'Start a launch that can be', { ...next })],
    );
  if (!hasAbility(session.game(), 'frames'))
    throw refuse(`only a bridge of type ${typesTaking('seed').join(' or ')} has exact frames.`);

  const last = readLastLaunch(home);
  if (!last)
    throw new GabsError('game_not_running', `Game "${gameId}" has not been launched yet.`, { gameId }, [
      nextAction('games_start', gameId, 'Start it, with a seed', { seed: 1 }),
    ]);
  const calls = playedCalls(session);
  const beginning = beginningOf(session);
  if (!beginning) throw refuse('its beginning is not on record. Restart the game.', {});
  if (beginning.seed === undefined)
    throw refuse('it has no seed. Stop the game, and start it with "seed", or put one in its "bridge".');

  const folder = replayFolder(home);
  // The frame is read first, so that the journal has all that came before it.
  const frame = readFrame(folder) ?? 0;
  const lines = readJournal(folder);
  if (lines.some(({ full }) => full)) throw refuse('its record has passed 64 MiB. Restart the game.', {});
  if (lines.filter(({ started }) => started).length > 1)
    throw refuse('the game has started itself anew. Restart it, and make a checkpoint before it does.', {});
  return { folder, beginning, lines, calls, ending: endingOf(lines, frame, Boolean(session.run), last.exit) };
}

export function assertSavesKept({ beginning: { savesProblem } }: LaunchRecord): void {
  if (!savesProblem) return;
  throw new GabsError(
    'too_large',
    `The saves that this launch began with were not kept, because ${savesProblem}. Restart it with "fresh", or with a smaller "fixture".`,
  );
}
