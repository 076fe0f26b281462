import { hasCode } from '../../base/errors.ts';
import { atMost } from '../../base/waiting.ts';
import type { Bridge } from '../../bridge/bridge.ts';
import { modKindOf } from '../../bridge/kinds.ts';
import { hasAbility } from '../../config/bridge-types.ts';
import type { Run } from '../run.ts';
import type { Session } from '../session.ts';
import { connectAside } from '../side-connection.ts';

const POLL_MS = 50;
/** A game that still answers this long after it was asked has chosen to stay. */
const STAYS_MS = 1500;
/** How long a game that has closed its bridge may take to exit before what is left of it is signalled. */
const EXIT_MS = 1000;

/** Keeps `run.closing` up to date until the game has gone. */
async function follow(bridge: Bridge, run: Run, signal: AbortSignal): Promise<void> {
  const askedAt = Date.now();
  for (;;) {
    await run.changed.next(signal, POLL_MS);
    await bridge.listTools(signal);
    if (Date.now() - askedAt < STAYS_MS || run.closing === 'stays') continue;
    run.closing = 'stays';
    run.changed.notify();
  }
}

/**
 * Asks an engine game to close through its bridge, since a signal would end Godot with no chance to save.
 * Returns true if the game has the request and is still there after `graceMs`: it must then not be signalled.
 */
export async function askToClose(
  session: Session,
  run: Run,
  graceMs: number,
  signal: AbortSignal,
): Promise<boolean> {
  const game = session.host.config.current().games.get(session.id)?.loaded.game;
  if (!game || !hasAbility(game, 'frames')) return false;

  const linked = run.modLink?.connection?.bridge;
  let bridge = linked;
  run.closing = undefined;
  try {
    await atMost(graceMs, [signal], async (waiting) => {
      bridge ??= await connectAside(session, run, modKindOf(game), waiting);
      if (!bridge?.askToClose) return;
      await bridge.askToClose(waiting);
      run.closing = 'asked';
      await follow(bridge, run, waiting);
    });
    return run.closing !== undefined;
  } catch (error) {
    // The bridge of an older GABS has no such request.
    if (hasCode(error, 'tool_not_found', 'game_error')) return false;
    if (!hasCode(error, 'connection_lost')) throw error;
    await atMost(EXIT_MS, [signal], async (waiting) => {
      while (!run.lifetime.aborted && !run.childExit) await run.changed.next(waiting);
    });
    return false;
  } finally {
    if (!linked) await bridge?.close(0);
  }
}
