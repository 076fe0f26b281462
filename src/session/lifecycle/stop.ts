import { GabsError, hasCode } from '../../base/errors.ts';
import { abortable } from '../../base/waiting.ts';
import { hookTimeoutMs, hookVerifyMs } from '../../launch/hooks.ts';
import { findMembers } from '../../launch/processes/members.ts';
import { outsideInstanceError } from '../../launch/processes/outside.ts';
import type { StopAction } from '../../os/platform.ts';
import type { Caller } from '../call.ts';
import { notRunning } from '../last-exit.ts';
import type { Operation, Session } from '../session.ts';
import { operationInProgress } from './operations.ts';
import type { InProgress, StopResult } from './results.ts';
import { outsideInstances, stopOutsideInstance } from './stop-outside.ts';
import { stopRun, survived } from './stop-run.ts';

/** However short the grace period, the system needs a moment to clear a killed process away. */
const KILL_WAIT_MS = 5000;

export function graceOf({ host }: Session, action: StopAction): number {
  return action === 'kill' ? Math.max(host.options.graceMs, KILL_WAIT_MS) : host.options.graceMs;
}

/**
 * Runs `work` as the session's operation, once any that it outranks has been ended: a stop overtakes a start or a
 * restart, and a kill overtakes all three. `overtookStart` says that the game may never have come up.
 */
export async function operateOver<T>(
  session: Session,
  mine: Pick<Operation, 'isRestart'> & { action: StopAction },
  parent: AbortSignal,
  work: (signal: AbortSignal, overtookStart: boolean) => Promise<T>,
): Promise<T | InProgress> {
  let overtookStart = false;

  for (let { operation } = session; operation; { operation } = session) {
    const willStart = operation.action === 'start' || (operation.isRestart && !mine.isRestart);
    if (!willStart && [mine.action, 'kill'].includes(operation.action)) return operationInProgress(session);
    overtookStart ||= willStart;

    const name = ({ action, isRestart }: typeof mine | Operation): string => (isRestart ? 'restart' : action);
    const message = `The ${name(operation)} was overtaken by games_${name(mine)}.`;
    operation.controller.abort(new GabsError('cancelled', message, { overtaken: true }));
    await abortable(operation.done, parent);
  }
  return session.operate(mine, 2 * graceOf(session, mine.action), parent, (signal) =>
    work(signal, overtookStart),
  );
}

export async function stopGame(
  session: Session,
  action: StopAction,
  pid: number | undefined,
  caller: Caller,
): Promise<StopResult> {
  try {
    return await operateOver(
      session,
      { action, isRestart: false },
      caller.signal,
      async (signal, overtookStart) => {
        const ended = await endGame(session, action, pid, { ...caller, signal });
        if (ended) return ended;
        if (overtookStart)
          return {
            code: 'terminated',
            action,
            gameId: session.id,
            claimRemoved: true,
            evidence: 'It is not running.',
          };

        const outside = await outsideInstances(session, undefined, signal);
        throw outside.length > 0 ? outsideInstanceError(session.id, outside) : notRunning(session);
      },
    );
  } catch (error) {
    if (hasCode(error, 'cancelled') && error.details.overtaken)
      return { ...operationInProgress(session), message: error.message, phase: 'killing' };
    throw error;
  }
}

/** The work of a stop or kill, within an operation that has begun. Nothing if there is no launch to end. */
export async function endGame(
  session: Session,
  action: StopAction,
  pid: number | undefined,
  { signal, allow }: Caller,
): Promise<StopResult | undefined> {
  const waitMs = graceOf(session, action);
  const about = { action, gameId: session.id };
  const { run, claim } = await session.observe(signal);
  if (claim && session.home.owner.foreignOperation(claim)) return operationInProgress(session, claim);

  const hook = claim?.lifecycle?.[action];
  allow(hook ? hookTimeoutMs(hook) + hookVerifyMs(hook) : 2 * waitMs);

  if (run && !run.claim) {
    await session.leave();
    session.detached = true;
    const evidence = 'Disconnected. In Attach mode the game keeps running.';
    return { code: 'terminated', ...about, claimRemoved: false, evidence };
  }
  if (session.host.options.ownGamesOnly && (pid !== undefined || (run && !run.launchedHere))) {
    throw new GabsError(
      'blocked_by_policy',
      `This run did not start "${session.id}", so it may not end it. Close the game and run without --reuse.`,
    );
  }

  const members =
    pid !== undefined && claim ? (await findMembers(claim, session.home.platform, signal)).processes : [];
  if (pid !== undefined && !members.some((member) => member.pid === pid)) {
    return (await stopOutsideInstance(session, action, pid, claim, waitMs, signal))
      ? { code: 'terminated', ...about, pid, claimRemoved: false, evidence: `Process ${pid} is gone.` }
      : { code: 'action_succeeded_running', ...about, ...survived(session, action, { pid }) };
  }

  if (!run?.claim) return undefined;
  return {
    ...(await stopRun(session, run, run.claim, action, waitMs, signal)),
    activeProfile: claim?.profile,
  };
}
