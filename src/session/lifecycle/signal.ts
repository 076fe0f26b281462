import { GabsError, messageOf, nextAction } from '../../base/errors.ts';
import type { ProcessInfo, StopAction } from '../../os/platform.ts';
import type { Session } from '../session.ts';

export async function signalProcesses(
  { id: gameId, home }: Session,
  action: StopAction,
  processes: ProcessInfo[],
  group: number | undefined,
  signal: AbortSignal,
): Promise<ProcessInfo[]> {
  try {
    return await home.platform.signal(action, processes, group, signal);
  } catch (error) {
    signal.throwIfAborted();
    const next =
      action === 'stop' ? [nextAction('games_kill', gameId, 'End it by force, losing unsaved work')] : [];
    throw new GabsError(
      'action_failed',
      `The system refused to ${action} "${gameId}": ${messageOf(error)}`,
      { action, gameId },
      next,
    );
  }
}
