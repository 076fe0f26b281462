import { GabsError, hasCode } from '../base/errors.ts';
import { isObject } from '../base/json.ts';
import { atMost, sleep } from '../base/waiting.ts';
import type { Agent } from '../calls/agent.ts';
import { hasAbility } from '../config/bridge-types.ts';
import { blockedByAttention, isBlocking } from '../session/link/attention.ts';
import { refreshTools } from '../session/reach.ts';
import { gameExited } from '../session/run.ts';
import type { Session } from '../session/session.ts';

const ANSWER_MS = 5000;
const WINDOW_POLL_MS = 250;
const EXIT_LAG_MS = 250;

const hung = ({ id: gameId }: Session, what: string): GabsError =>
  new GabsError(
    'call_timed_out',
    `After this step, ${what} of "${gameId}" did not answer within ${ANSWER_MS / 1000} s. The game may be hung.`,
    { gameId },
  );

async function askMod(session: Session, signal: AbortSignal): Promise<GabsError | undefined> {
  const { run } = session;
  const connection = run?.modLink?.connection;
  if (!connection) return undefined;

  try {
    if (!connection.gate.supported)
      return (await refreshTools(session, connection, ANSWER_MS, signal))
        ? undefined
        : hung(session, 'the mod');

    const item = await atMost(ANSWER_MS, [signal], (waiting) => connection.gate.refresh(waiting));
    if (item === undefined) return hung(session, 'the mod');
    return isBlocking(item) ? blockedByAttention(session.id, item) : undefined;
  } catch (error) {
    if (hasCode(error, 'connection_lost')) return run.explainLoss(error, signal);
    // Even a refusal is an answer.
    if (hasCode(error, 'game_error', 'unsupported')) return undefined;
    throw error;
  }
}

/** A mod with a thread of its own answers on while the game's main loop is stuck. The window does not. */
async function askWindow(
  agent: Agent,
  session: Session,
  signal: AbortSignal,
): Promise<GabsError | undefined> {
  const gameId = session.id;
  const game = session.host.config.current().games.get(gameId)?.loaded.game;
  if (!session.run?.windowLink.connection || hasAbility(game, 'frames')) return undefined;

  const hasAnswered = await atMost(ANSWER_MS, [signal], async (waiting) => {
    for (;;) {
      const { seen } = await agent.invoke(
        'games_call_tool',
        { gameId, tool: 'window/list' },
        { passive: true, signal: waiting },
      );
      waiting.throwIfAborted();
      const windows = isObject(seen) && Array.isArray(seen.windows) ? seen.windows : [];
      if (!windows.some((window) => window.hung)) return true;
      await sleep(WINDOW_POLL_MS, waiting);
    }
  });
  return hasAnswered ? undefined : hung(session, 'the window');
}

/** With no mod to ask, a crash right after the last line of output shows only as the process goes. */
async function watchProcess({ run, home }: Session, signal: AbortSignal): Promise<GabsError | undefined> {
  if (!run || run.modLink) return undefined;
  await atMost(EXIT_LAG_MS, [signal], async (waiting) => {
    while (!run.lifetime.aborted) await run.changed.next(waiting);
  });
  const { exitCode, signal: endedBy } = run.exitStatus;
  const leftOthers = !run.lifetime.aborted && !run.requested && (exitCode || endedBy);
  return leftOthers
    ? gameExited(home, run.exitStatus, ' Processes that it started were still running.')
    : undefined;
}

/** Before a step stops the game, which would hide that it had hung. */
export async function findHang(agent: Agent, signal: AbortSignal): Promise<GabsError | undefined> {
  const problem = await lastLook(agent, signal);
  return hasCode(problem, 'call_timed_out') ? problem : undefined;
}

/** One more round trip to each game, which shows a crash, a hang or a problem that the last step caused. */
export async function lastLook(agent: Agent, signal: AbortSignal): Promise<GabsError | undefined> {
  for (const session of agent.request.sessions.all()) {
    const problem =
      (await askMod(session, signal)) ??
      (await askWindow(agent, session, signal)) ??
      (await watchProcess(session, signal));
    if (problem) return problem;
  }
  return undefined;
}
