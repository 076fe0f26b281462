import { GabsError, hasCode } from '../../base/errors.ts';
import { atMost } from '../../base/waiting.ts';
import type { Agent } from '../../calls/agent.ts';
import { callsOf, stopOrKill, survived } from '../../calls/lifecycle-client.ts';
import type { Run } from '../../session/run.ts';
import type { Session } from '../../session/session.ts';
import { ANSWER_MS, lastLook } from './last-look.ts';

/** Whether a game that has outlived a stop is stuck. One that still answers has only declined. */
async function isStuck(agent: Agent, session: Session, run: Run, hurry: AbortSignal): Promise<boolean> {
  if (run.modLink?.lastDrop && !run.modLink.connection) {
    await atMost(ANSWER_MS, [hurry], async (waiting) => {
      while (!run.lifetime.aborted) await run.changed.next(waiting);
    });
    return !run.lifetime.aborted;
  }
  const problem = await lastLook(agent, session, hurry);
  if (!problem && run.closing) run.closing = 'stays';
  return hasCode(problem, 'call_timed_out');
}

/** Stops, then kills, a game that the test launched. With `isJudged`, it looks at one that will not stop. */
export async function endGame(
  agent: Agent,
  session: Session,
  isJudged: boolean,
  hurry: AbortSignal,
): Promise<GabsError | undefined> {
  const { run, id: gameId } = session;
  if (!run?.launchedHere) return undefined;

  // A test has no use for the rest of the grace period once the game has chosen to stay.
  const stays = new AbortController();
  const dispose = run.changed.listen(() => run.closing === 'stays' && stays.abort());
  let hasHung = false;
  try {
    await stopOrKill(gameId, callsOf(agent, gameId), {
      signal: AbortSignal.any([hurry, stays.signal]),
      async beforeKill() {
        if (isJudged && session.run && !hurry.aborted)
          hasHung = await isStuck(agent, session, run, hurry).catch(() => false);
      },
    });
  } catch {
    if (session.run) return survived(gameId);
  } finally {
    dispose();
  }
  if (!hasHung) return undefined;
  return new GabsError(
    'call_timed_out',
    `Game "${gameId}" was asked to stop, and stopped answering and had to be killed. If it only needs longer, raise the grace period.`,
    { gameId },
  );
}
