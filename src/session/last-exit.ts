import { GabsError, nextAction } from '../base/errors.ts';
import type { JsonObject } from '../base/json.ts';
import { readLastLaunch } from '../launch/claim/last-launch.ts';
import { outputTail } from '../logs/files.ts';
import { meaningOfExitCode } from '../os/exit-codes.ts';
import { describeExit } from './run.ts';
import type { Session } from './session.ts';

const STATUS_TAIL_BYTES = 2048;

export function lastExitOf({ home }: Session, tailBytes = STATUS_TAIL_BYTES): JsonObject | undefined {
  const exit = readLastLaunch(home)?.exit;
  return (
    exit && {
      ...exit,
      meaning: meaningOfExitCode(exit.exitCode),
      outputTail: exit.requested ? undefined : outputTail(home.folder, tailBytes),
    }
  );
}

/** Whether the last launch ended without being asked to. */
export function hasCrashed({ home }: Session): boolean {
  const exit = readLastLaunch(home)?.exit;
  return exit !== undefined && !exit.requested;
}

export function notRunning(session: Session): GabsError {
  const lastExit = lastExitOf(session);
  const crashed = lastExit && !lastExit.requested ? ` It ${describeExit(lastExit)}.` : '';
  return new GabsError(
    'game_not_running',
    `Game "${session.id}" is not running.${crashed}`,
    { gameId: session.id, lastExit },
    [nextAction('games_start', session.id, 'Start it')],
  );
}
