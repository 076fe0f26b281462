import type { Hook } from '../config/schema.ts';
import { GabsError, hasCode, messageOf, nextAction } from '../errors.ts';
import type { JsonObject } from '../json.ts';
import { type Claim, stampIn } from '../launch/claim.ts';
import { runHook } from '../launch/hooks.ts';
import { goesByNameAlone } from '../launch/liveness.ts';
import { descendantsOf, findMembers, findOutsideInstances } from '../launch/members.ts';
import { outsideInstanceError, outsideInstancesOf } from '../launch/outside.ts';
import { planLaunch } from '../launch/plan.ts';
import type { ProcessInfo, StopAction } from '../launch/platform/platform.ts';
import { abortable, atMost, sleep } from '../waiting.ts';
import type { Caller } from './call.ts';
import { notRunning } from './connect.ts';
import { operationInProgress, PHASE_OF } from './operations.ts';
import type { Run } from './run.ts';
import { ACTIVE, type RunClaim } from './run-claim.ts';
import { LEAVE_MS, type Session } from './session.ts';

/** A kill is repeated this often, for whatever was forked in between. */
const REKILL_MS = 200;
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
      if (claim && session.site.owner.foreignOperation(claim)) return operationInProgress(session, claim);

      const hook = claim?.lifecycle?.[action];
      caller.allow(hook ? ((hook.timeoutSeconds ?? 30) + (hook.verifyTimeoutSeconds ?? 15)) * 1000 : waitMs);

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
        pid !== undefined && claim ? (await findMembers(claim, session.site.platform, signal)).processes : [];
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

function survived({ id }: Session, action: StopAction, more: JsonObject = {}): JsonObject {
  return {
    message:
      action === 'stop'
        ? 'The game was asked to stop but is still running; it may be saving.'
        : 'The game was killed but has not gone yet.',
    causeClass: 'state',
    claimRemoved: false,
    ...more,
    nextActions: [
      nextAction('games_wait', id, 'Give it longer', { status: 'stopped' }),
      nextAction('games_kill', id, 'End it now, losing unsaved work', more),
    ],
  };
}

async function stopRun(
  session: Session,
  run: Run,
  record: RunClaim,
  action: StopAction,
  graceMs: number,
  signal: AbortSignal,
): Promise<JsonObject & { code: string }> {
  const { owner, platform } = session.site;
  const hook: Hook | undefined = record.current().lifecycle?.[action];
  const waitMs = hook ? (hook.verifyTimeoutSeconds ?? 15) * 1000 : graceMs;
  const operation = owner.operation(action, waitMs + (hook?.timeoutSeconds ?? 0) * 1000 + LEAVE_MS);

  // Once its parent has gone, nothing but this record leads to a child that ignored the signal.
  const members = await findMembers(record.current(), platform, signal);
  const trackedProcesses = members.processes.map(({ pid, started }) => ({ pid, started }));
  const claim = await record.update((latest) =>
    owner.foreignOperation(latest) ? undefined : { phase: PHASE_OF[action], operation, trackedProcesses },
  );
  if (claim.operation?.operationId !== operation.operationId)
    return { ...operationInProgress(session, claim), code: 'operation_in_progress' };

  let outcome = 'interrupted';
  let details: JsonObject = {};
  run.requested = action;
  try {
    if (hook) details = await runActionHook(session, claim, action, hook, signal);
    else if (members.processes.length > 0)
      await signalProcesses(session, action, members.processes, members.group, signal);
    else if (!(await endsWithin(run, LEAVE_MS, signal)))
      throw await nothingToSignal(session, claim, action, signal);

    const deadline = Date.now() + waitMs;
    while (
      !(await endsWithin(
        run,
        Math.min(deadline - Date.now(), action === 'kill' ? REKILL_MS : waitMs),
        signal,
      )) &&
      Date.now() < deadline
    ) {
      if (hook || action !== 'kill') continue;
      const left = await findMembers(record.current(), platform, signal);
      await signalProcesses(session, action, left.processes, left.group, signal);
    }

    const evidence = run.lifetime.aborted ? undefined : (await session.observe(signal)).evidence;
    if (!evidence || run.lifetime.aborted)
      return {
        code: 'terminated',
        claimRemoved: true,
        evidence: 'None of its processes is left.',
        ...details,
      };

    outcome = evidence.verdict === 'unknown' ? 'termination_unverified' : 'action_succeeded_running';
    return {
      code: outcome,
      phase: 'active',
      evidence: evidence.detail,
      ...details,
      ...survived(session, action),
    };
  } catch (error) {
    if (error instanceof GabsError && error.code !== 'cancelled') {
      [outcome, details] = [
        error.code,
        { exitCode: error.details.exitCode, stderrTail: error.details.stderrTail },
      ];
    }
    throw error;
  } finally {
    if (!run.lifetime.aborted) {
      // A game that was really asked may still go; after a failed attempt, its end would be its own.
      if (!['action_succeeded_running', 'termination_unverified', 'interrupted'].includes(outcome))
        run.requested = undefined;
      await record.update(() => ({
        ...ACTIVE,
        operation: undefined,
        lastActionResult: { action, outcome, ...details, timestamp: stampIn(0) },
      }));
    }
  }
}

async function endsWithin(run: Run, ms: number, signal: AbortSignal): Promise<boolean> {
  run.nudge();
  await atMost(Math.max(1, ms), [signal], async (waiting) => {
    while (!run.lifetime.aborted) await run.changed.next(waiting);
  });
  return run.lifetime.aborted;
}

async function runActionHook(
  { id: gameId, site }: Session,
  claim: Claim,
  action: StopAction,
  hook: Hook,
  signal: AbortSignal,
): Promise<JsonObject> {
  const { exitCode, timedOut, stderrTail } = await runHook(
    hook,
    { gameId, profile: claim.profile },
    site.platform,
    signal,
  );
  const details = { exitCode, stderrTail: stderrTail || undefined };
  if (exitCode === 0) return details;

  const what = timedOut
    ? `did not finish in ${hook.timeoutSeconds} s`
    : `failed${exitCode === undefined ? '' : ` with exit code ${exitCode}`}`;
  throw new GabsError(
    timedOut ? 'action_timed_out' : 'action_failed',
    `The ${action} hook ${what}. The game was left as it is.`,
    { action, gameId, ...details },
    [nextAction('games_status', gameId, 'See whether it still runs')],
  );
}

async function signalProcesses(
  { id: gameId, site }: Session,
  action: StopAction,
  processes: ProcessInfo[],
  group: number | undefined,
  signal: AbortSignal,
): Promise<void> {
  try {
    await site.platform.signal(action, processes, group, signal);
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

async function nothingToSignal(
  session: Session,
  claim: Claim,
  action: StopAction,
  signal: AbortSignal,
): Promise<GabsError> {
  const outside = await outsideInstances(session, claim, signal);
  if (outside.length > 0) return outsideInstanceError(session.id, outside);

  const message = `GABS knows no process of "${session.id}" to ${action}. Close the game yourself, and configure stopProcessName or a ${action} hook.`;
  return new GabsError(`${action}_unsupported`, message, { action, gameId: session.id });
}

async function outsideInstances(
  { id, host, site }: Session,
  claim: Claim | undefined,
  signal: AbortSignal,
): Promise<ProcessInfo[]> {
  if (claim && goesByNameAlone(claim, site))
    return findOutsideInstances({ name: claim.stopProcessName, anyMatch: true }, site.platform, signal);

  const game = host.config.current().games.get(id)?.loaded.game;
  return game
    ? outsideInstancesOf(game, planLaunch(game, {}, 0, host.config.path).workingDir, site.platform, signal)
    : [];
}

async function stopOutsideInstance(
  session: Session,
  action: StopAction,
  pid: number,
  claim: Claim | undefined,
  waitMs: number,
  signal: AbortSignal,
): Promise<boolean> {
  const { platform } = session.site;
  const instances = await outsideInstances(session, claim, signal);
  const chosen = instances.filter((instance) => instance.pid === pid);
  if (chosen.length === 0) {
    const candidates = instances.map(({ pid, name }) => ({ pid, name }));
    throw new GabsError(
      'invalid_argument',
      `Process ${pid} is not a copy of "${session.id}", so GABS will not touch it.`,
      { candidates },
    );
  }

  const tree = descendantsOf(chosen, await platform.list(signal));
  await signalProcesses(session, action, tree, undefined, signal);

  const gone = await atMost(waitMs, [signal], async (waiting) => {
    while (tree.some((member) => platform.isAlive(member.pid))) await sleep(20, waiting);
    return true;
  });
  return gone === true;
}
