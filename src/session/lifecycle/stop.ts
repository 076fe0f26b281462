import { GabsError, hasCode } from '../../base/errors.ts';
import type { JsonObject } from '../../base/json.ts';
import { abortable } from '../../base/waiting.ts';
import { hookTimeoutMs, hookVerifyMs } from '../../launch/hooks.ts';
import { findMembers } from '../../launch/members.ts';
import { outsideInstanceError } from '../../launch/outside.ts';
import type { StopAction } from '../../os/platform.ts';
import type { Caller } from '../call.ts';
import { notRunning } from '../last-exit.ts';
import { LEAVE_MS, type Session } from '../session.ts';
import { operationInProgress } from './operations.ts';
import { outsideInstances, stopOutsideInstance } from './stop-outside.ts';
import { stopRun, survived } from './stop-run.ts';

/** However short the grace period, the system needs a moment to clear a killed process away. */
const KILL_WAIT_MS = 5000;

export async function stopGame(
  session: Session,
  action: StopAction,
  pid: number | undefined,
  caller: Caller,
): Promise<JsonObject> {
  const parent = caller.signal;
  let abortedStart = false;

  for (let { operation } = session; operation; { operation } = session) {
    if (operation.action === action || operation.action === 'kill') return operationInProgress(session);
    abortedStart ||= operation.action === 'start';
    operation.controller.abort(
      new GabsError('cancelled', `The ${operation.action} was overtaken by games_${action}.`, {
        overtaken: true,
      }),
    );
    await abortable(operation.done, parent);
  }

  const { graceMs, ownGamesOnly } = session.host.options;
  const waitMs = action === 'kill' ? Math.max(graceMs, KILL_WAIT_MS) : graceMs;
  const result = (code: string, more: JsonObject): JsonObject => ({
    code,
    action,
    gameId: session.id,
    ...more,
  });

  try {
    return await session.operate(action, waitMs, parent, async (signal) => {
      const { run, claim, evidence } = await session.observe(signal);
      if (claim && session.home.owner.foreignOperation(claim)) return operationInProgress(session, claim);

      const hook = claim?.lifecycle?.[action];
      caller.allow(hook ? hookTimeoutMs(hook) + hookVerifyMs(hook) : waitMs);

      if (run && !run.claim) {
        await session.leave(LEAVE_MS);
        session.detached = true;
        return result('terminated', {
          claimRemoved: false,
          evidence: 'Disconnected. In Attach mode the game keeps running.',
        });
      }
      if (ownGamesOnly && (pid !== undefined || (run && !run.launchedHere))) {
        throw new GabsError(
          'blocked_by_policy',
          `This run did not start "${session.id}", so it may not end it. Close the game and run without --reuse.`,
        );
      }

      const members =
        pid !== undefined && claim ? (await findMembers(claim, session.home.platform, signal)).processes : [];
      if (pid !== undefined && !members.some((member) => member.pid === pid)) {
        const gone = await stopOutsideInstance(session, action, pid, claim, waitMs, signal);
        return gone
          ? result('terminated', { pid, claimRemoved: false, evidence: `Process ${pid} is gone.` })
          : result('action_succeeded_running', survived(session, action, { pid }));
      }

      if (run?.claim) {
        const { code, ...more } = await stopRun(session, run, run.claim, action, waitMs, signal);
        return result(code, { activeProfile: claim?.profile, ...more });
      }
      if (abortedStart) return result('terminated', { claimRemoved: true, evidence: evidence.detail });

      const outside = await outsideInstances(session, undefined, signal);
      throw outside.length > 0 ? outsideInstanceError(session.id, outside) : notRunning(session);
    });
  } catch (error) {
    if (hasCode(error, 'cancelled') && error.details.overtaken)
      return { ...operationInProgress(session), message: error.message, phase: 'killing' };
    throw error;
  }
}
