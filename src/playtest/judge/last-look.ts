import { GabsError, hasCode } from '../../base/errors.ts';
import { isObject } from '../../base/json.ts';
import { atMost, sleep } from '../../base/waiting.ts';
import type { Bridge, GameTool } from '../../bridge/bridge.ts';
import type { Agent } from '../../calls/agent.ts';
import { bridgeTypeOf, hasAbility } from '../../config/bridge-types.ts';
import { blockedByAttention, isBlocking } from '../../session/link/attention.ts';
import type { Connection } from '../../session/link/handshake.ts';
import { refreshTools } from '../../session/reach.ts';
import { gameExited, type Run } from '../../session/run.ts';
import type { Session } from '../../session/session.ts';
import { connectAside } from '../../session/side-connection.ts';

export const ANSWER_MS = 5000;
const WINDOW_POLL_MS = 250;
const EXIT_LAG_MS = 250;
const MOST_READERS = 3;

type Problem = GabsError | undefined;

const hung = ({ id: gameId }: Session, what: string): GabsError =>
  new GabsError(
    'call_timed_out',
    `After this step, ${what} of "${gameId}" did not answer within ${ANSWER_MS / 1000} s. The game may be hung.`,
    { gameId },
  );

const answersInTime = async (
  signal: AbortSignal,
  ask: (waiting: AbortSignal) => Promise<unknown> | undefined,
): Promise<boolean> =>
  (await atMost(ANSWER_MS, [signal], async (waiting) => {
    await ask(waiting);
    return true;
  })) ?? false;

async function askMod(session: Session, connection: Connection, signal: AbortSignal): Promise<Problem> {
  const { bridge, gate } = connection;
  const hasAnswered = await answersInTime(signal, async (waiting) => {
    await bridge.finishInput?.(waiting);
    await bridge.ping?.(waiting);
  });
  if (!hasAnswered) return hung(session, bridge.ping ? 'the server' : 'the mod');
  if (!gate.supported)
    return (await refreshTools(session, connection, ANSWER_MS, signal))
      ? undefined
      : hung(session, 'the mod');

  const item = await atMost(ANSWER_MS, [signal], (waiting) => gate.refresh(waiting));
  if (item === undefined) return hung(session, 'the mod');
  return isBlocking(item) ? blockedByAttention(session.id, item) : undefined;
}

async function askWindow(session: Session, window: Bridge, signal: AbortSignal): Promise<Problem> {
  const hasAnswered = await answersInTime(signal, async (waiting) => {
    for (;;) {
      const seen = await window.call('window/list', {}, waiting, () => {});
      const windows = isObject(seen) && Array.isArray(seen.windows) ? seen.windows : [];
      if (!windows.some((one) => one.hung)) return;
      await sleep(WINDOW_POLL_MS, waiting);
    }
  });
  return hasAnswered ? undefined : hung(session, 'the window');
}

/** A tool that only reads, needs no argument and does not wait by design. */
function isPlainReader({ name, tags, inputSchema: { required, properties } }: GameTool): boolean {
  const words = [name, ...Object.keys(isObject(properties) ? properties : {})].join(' ');
  const needsArgument = Array.isArray(required) && required.length > 0;
  return tags.includes('read-only') && !needsArgument && !/wait|timeout|duration|screen|capture/i.test(words);
}

async function askReaders(agent: Agent, session: Session, run: Run, signal: AbortSignal): Promise<Problem> {
  const { tools = [], bridge } = run.modLink?.connection ?? {};
  const readers = tools.filter(isPlainReader).slice(0, MOST_READERS);
  const hasAnswered = await answersInTime(signal, async (waiting) => {
    if (readers.length === 0) await bridge?.state?.get({}, waiting);
    for (const { name: tool } of readers) {
      await agent.invoke('games_call_tool', { gameId: session.id, tool }, { passive: true, signal: waiting });
      waiting.throwIfAborted();
    }
  });
  return hasAnswered ? undefined : hung(session, 'the main loop');
}

/** A mod with a thread of its own answers on while the main loop is stuck. The window and the game's state do not. */
async function askMainLoop(agent: Agent, session: Session, run: Run, signal: AbortSignal): Promise<Problem> {
  const game = session.host.config.current().games.get(session.id)?.loaded.game;
  const linked = run.windowLink.connection?.bridge;
  if (linked) return hasAbility(game, 'frames') ? undefined : askWindow(session, linked, signal);
  if (bridgeTypeOf(game) !== 'gabp') return undefined;

  const window = await atMost(ANSWER_MS, [signal], (waiting) =>
    connectAside(session, run, 'window', waiting),
  );
  try {
    return (
      (window && (await askWindow(session, window, signal))) ??
      (await askReaders(agent, session, run, signal))
    );
  } finally {
    await window?.close(0);
  }
}

/** With no mod to ask, a crash right after the last line of output shows only as the process goes. */
async function watchProcess({ home }: Session, run: Run, signal: AbortSignal): Promise<Problem> {
  if (run.modLink) return undefined;
  await atMost(EXIT_LAG_MS, [signal], async (waiting) => {
    while (!run.lifetime.aborted) await run.changed.next(waiting);
  });
  const { exitCode, signal: endedBy } = run.exitStatus;
  const leftOthers = !run.lifetime.aborted && !run.requested && (exitCode || endedBy);
  return leftOthers
    ? gameExited(home, run.exitStatus, ' Processes that it started were still running.')
    : undefined;
}

/** One more round trip to a game, which shows a crash, a hang or a problem that the last step caused. */
export async function lastLook(agent: Agent, session: Session, signal: AbortSignal): Promise<Problem> {
  const { run } = session;
  if (!run) return undefined;

  const answerOf = (asking: Promise<Problem>): Promise<Problem> =>
    asking.catch((error: unknown) => {
      signal.throwIfAborted();
      if (hasCode(error, 'connection_lost')) return run.explainLoss(error, signal);
      // Even a refusal is an answer.
      if (error instanceof GabsError) return undefined;
      throw error;
    });
  const connection = run.modLink?.connection;
  return (
    (connection && (await answerOf(askMod(session, connection, signal)))) ??
    (await answerOf(askMainLoop(agent, session, run, signal))) ??
    (await watchProcess(session, run, signal))
  );
}
