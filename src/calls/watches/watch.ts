import { GabsError, hasCode } from '../../base/errors.ts';
import { matchesGlob } from '../../base/glob.ts';
import type { JsonObject } from '../../base/json.ts';
import { Notifier, pauseSince } from '../../base/waiting.ts';
import { launchLogPath } from '../../launch/logs/files.ts';
import { fromCursor, readLogFrom, readLogTail, toCursor } from '../../launch/logs/reader.ts';
import { hasCrashed, notRunning } from '../../session/last-exit.ts';
import { lookAt } from '../../session/lifecycle/status.ts';
import { ensureConnected } from '../../session/reach.ts';
import type { Run } from '../../session/run.ts';
import type { Session } from '../../session/session.ts';
import { toGameEvent } from '../../trace/event-log.ts';
import type { Context } from '../tool.ts';

// The four things that games_wait can wait for. Each runs until it matches, the game dies or its signal aborts.

const POLL = { minMs: 20, maxMs: 500 };
const LOG_POLL_MS = 25;
const DIAL_MS = 100;
const LINE_BYTES = 4000;

export interface Watch {
  session: Session;
  context: Context;
  /** Tests `until`, and notes the value as the last one seen. */
  holds(value: unknown): boolean;
  lastSeen?: unknown;
  /** Why a timeout may have happened. */
  hint?: string;
}

export type Match = JsonObject & { value: unknown };

/** Until the game's state changes or an event arrives, or `ms` at most. */
async function pause(
  session: Session,
  ms: number | undefined,
  signal: AbortSignal,
  onEvents = false,
): Promise<void> {
  const wake = new Notifier();
  const disposers = [session.changed, ...(onEvents ? [session.events.appended] : [])].map((source) =>
    source.listen(() => wake.notify()),
  );
  try {
    await wake.next(signal, ms);
  } finally {
    for (const dispose of disposers) dispose();
  }
}

/** Gets a connection under way without insisting on it: a booting or reloading game is worth waiting for. */
async function dial(watch: Watch, signal: AbortSignal): Promise<void> {
  try {
    await ensureConnected(watch.session, DIAL_MS, signal);
  } catch (error) {
    if (!hasCode(error, 'bridge_not_connected') || error.details.retry === false) throw error;
  }
}

/** Ends a wait whose game has died, or whose connection is gone for good. */
async function assertStillThere(
  run: Run | undefined,
  hadConnection: boolean,
  signal: AbortSignal,
): Promise<void> {
  run?.lifetime.throwIfAborted();
  if (run?.link.lastDrop && hadConnection && !run.link.connection && !run.link.isDialling)
    throw await run.explainLoss(run.link.lastDrop, signal);
}

export async function waitForEvent(
  watch: Watch,
  glob: string,
  cursor: number | undefined,
  signal: AbortSignal,
): Promise<Match> {
  const { session } = watch;
  let position = cursor ?? session.mark.event;
  let run = session.run;
  let hadConnection = false;

  for (;;) {
    const { events, dropped } = session.events.after(position);
    position = session.events.last;
    if (dropped > 0)
      watch.hint = `${dropped} events were dropped from the log before they could be looked at.`;

    for (const event of events) {
      if ((event.waitedFor && cursor === undefined) || !matchesGlob(glob, event.channel)) continue;
      const { payload, channel, seq } = toGameEvent(event);
      if (!watch.holds(payload)) continue;
      event.waitedFor = true;
      return { value: payload, channel, cursor: seq };
    }

    await assertStillThere(run, hadConnection, signal);
    if (!session.connection)
      await dial(watch, signal).catch((error: unknown) => {
        // The events of a game's last moments may be the very ones awaited.
        if (session.events.last === position) throw error;
      });
    run = session.run ?? run;
    hadConnection ||= session.connection !== undefined;

    const channels = session.connection?.bridge.channels ?? [];
    if (
      channels.length > 0 &&
      !channels.some((channel) => matchesGlob(glob, channel) || matchesGlob(channel, glob))
    ) {
      watch.hint = `The game advertises no such channel; it has ${channels.slice(0, 20).join(', ')}.`;
    } else if (!glob.includes('*') && !session.subscriptions.wants(glob)) {
      watch.hint = 'That channel is not subscribed; games_events can subscribe to it.';
    }
    if (session.events.last === position)
      await pause(session, session.connection ? undefined : DIAL_MS, signal, true);
  }
}

export async function waitForLog(
  watch: Watch,
  text: string,
  cursor: number | undefined,
  signal: AbortSignal,
): Promise<Match> {
  const { session } = watch;
  const path = launchLogPath(session.site.folder);
  const query = { lines: 1, contains: text, maxBytes: LINE_BYTES };
  const { run, evidence } = await session.observe(signal);

  let offset = cursor === undefined ? session.mark.log : fromCursor(path, cursor);
  if (offset === undefined)
    throw new GabsError(
      'invalid_argument',
      'That cursor is from an earlier log. Use 0 to search this one from its beginning.',
    );
  if (offset > 0 && readLogTail(path, query).lines.length > 0)
    watch.hint = 'An earlier line matches; give cursor 0 to search the whole launch.';

  for (;;) {
    // Read after looking, so that a dying game's last line is not missed.
    const ended = run ? run.lifetime.aborted : evidence.verdict === 'stopped';
    const page = readLogFrom(path, offset, query);
    offset = page.end;
    if (page.lines[0] !== undefined) return { value: page.lines[0], cursor: toCursor(path, offset) };

    if (ended && !page.more) throw run ? run.lifetime.reason : notRunning(session);
    await pause(session, page.more ? 1 : LOG_POLL_MS, signal).catch((reason: unknown) => {
      watch.lastSeen = readLogTail(path, { lines: 1, maxBytes: LINE_BYTES }).lines[0];
      throw reason;
    });
  }
}

export async function waitForStatus(watch: Watch, wanted: string, signal: AbortSignal): Promise<Match> {
  const { session } = watch;
  const startedAt = Date.now();
  let lastRun: Run | undefined;

  for (;;) {
    const { status, run, evidence } = await lookAt(session, signal);
    const isAlive = evidence.verdict === 'running' && status !== 'stopping' && status !== 'killing';
    watch.lastSeen = status;
    if (
      status === wanted ||
      (wanted === 'running' && isAlive) ||
      (wanted === 'connected' && session.connection)
    )
      return { value: wanted };

    lastRun?.lifetime.throwIfAborted();
    lastRun = run;
    const isAttach = session.game().launchMode === 'Attach';
    if (status === 'stopped' && !isAttach && hasCrashed(session)) throw notRunning(session);
    if ((wanted === 'connected' && run) || (isAttach && !session.detached && wanted !== 'stopped'))
      await dial(watch, signal);
    if (!(wanted === 'connected' && session.connection))
      await pause(session, pauseSince(startedAt, POLL), signal);
  }
}

export async function waitForValue(
  watch: Watch,
  tool: string,
  args: JsonObject,
  signal: AbortSignal,
): Promise<Match> {
  const { session, context } = watch;
  const startedAt = Date.now();
  const gameId = session.id;
  const core = context.findTool(tool);
  if (core && core.effect !== 'reads' && core.name !== 'games_state') {
    throw new GabsError(
      'invalid_argument',
      `${tool} cannot be polled. Wait on a game's tool, or on one that only reads.`,
    );
  }

  const call: [string, JsonObject] = core
    ? [core.name, 'gameId' in core.input.shape ? { gameId, ...args } : args]
    : ['games_call_tool', { gameId, tool, arguments: args }];
  let run = session.run;

  for (;;) {
    const { seen, failure, error } = await context.invoke(...call, { passive: true, signal });
    signal.throwIfAborted();
    if (!failure && watch.holds(seen)) return { value: seen };

    // A game that is still loading refuses or stalls; that is what is being waited out.
    if (error && !hasCode(error, 'game_error', 'bridge_not_connected', 'connection_lost', 'call_timed_out')) {
      throw error.code === 'game_not_running' && run?.lifetime.aborted ? run.lifetime.reason : error;
    }
    if (failure) watch.lastSeen = seen;

    run = session.run ?? run;
    const hadConnection = session.connection !== undefined || error?.code === 'connection_lost';
    await assertStillThere(run, hadConnection, signal);
    await pause(session, pauseSince(startedAt, POLL), signal);
    await assertStillThere(run, hadConnection, signal);
  }
}
