import { pauseSince } from '../../base/waiting.ts';
import { hasCrashed, notRunning } from '../../session/last-exit.ts';
import { lookAt } from '../../session/lifecycle/status.ts';
import type { Run } from '../../session/run.ts';

import { dial, type Match, POLL, pause, type Watch } from './watch.ts';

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
    const isAttach = session.isAttach;
    if (status === 'stopped' && !isAttach && hasCrashed(session)) throw notRunning(session);
    if ((wanted === 'connected' && run) || (isAttach && !session.detached && wanted !== 'stopped'))
      await dial(watch, signal);
    if (!(wanted === 'connected' && session.connection))
      await pause(session, pauseSince(startedAt, POLL), signal);
  }
}
