import { hasCode } from '../../base/errors.ts';
import type { JsonObject } from '../../base/json.ts';
import { Notifier } from '../../base/waiting.ts';
import { ensureConnected } from '../../session/reach.ts';
import type { Run } from '../../session/run.ts';
import type { Session } from '../../session/session.ts';
import type { Context } from '../tool.ts';

// What the kinds of wait share. Each runs until it matches, the game dies or its signal aborts.

export const POLL = { minMs: 20, maxMs: 500 };
export const DIAL_MS = 100;

export interface Watch {
  session: Session;
  context: Context;
  /** Tests `until`, and notes the value as the last one seen. */
  holds(value: unknown): boolean;
  until?: string;
  lastSeen?: unknown;
  /** Why a timeout may have happened. */
  hint?: string;
  /** Asked at the timeout: why the wait could not have matched, even if the game did what it waited for. */
  whyInconclusive?(): string | undefined;
}

export type Match = JsonObject & { value: unknown };

/** Until the game's state changes or an event arrives, or `ms` at most. */
export async function pause(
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
export async function dial(watch: Watch, signal: AbortSignal): Promise<void> {
  try {
    await ensureConnected(watch.session, DIAL_MS, signal);
  } catch (error) {
    if (!hasCode(error, 'bridge_not_connected') || error.details.retry === false) throw error;
  }
}

/** Ends a wait whose game has died, or whose connection is gone for good. */
export async function assertStillThere(
  run: Run | undefined,
  hadConnection: boolean,
  signal: AbortSignal,
): Promise<void> {
  run?.lifetime.throwIfAborted();
  if (run?.link.lastDrop && hadConnection && !run.link.connection && !run.link.isDialling)
    throw await run.explainLoss(run.link.lastDrop, signal);
}

/** A wait may learn of its game's end only by finding no game. Its caller is told how the game ended all the same. */
export async function namingTheEnd<Result>(session: Session, wait: () => Promise<Result>): Promise<Result> {
  let { run } = session;
  const dispose = session.changed.listen(() => {
    run = session.run ?? run;
  });
  try {
    return await wait();
  } catch (error) {
    throw hasCode(error, 'game_not_running') && run?.lifetime.aborted ? run.lifetime.reason : error;
  } finally {
    dispose();
  }
}
