import { GabsError, nextAction } from '../../base/errors.ts';
import { atMost } from '../../base/waiting.ts';
import type { Hook } from '../../config/schema.ts';
import { type Claim, stampIn } from '../../launch/claim/claim.ts';
import { hookVerifyMs, runHook } from '../../launch/hooks.ts';
import { outsideInstanceError } from '../../launch/processes/outside.ts';
import { Stopper } from '../../launch/processes/stopper.ts';
import type { StopAction } from '../../os/platform.ts';
import type { Run } from '../run.ts';
import { ACTIVE, type RunClaim } from '../run-claim.ts';
import { LEAVE_MS, type Session } from '../session.ts';
import { askToClose } from './ask-to-close.ts';
import { operationInProgress, PHASE_OF } from './operations.ts';
import type { StopResult } from './results.ts';
import { signalProcesses } from './signal.ts';
import { outsideInstances } from './stop-outside.ts';

/** This often we look for processes that have yet to be signalled. */
const FOLLOW_UP_MS = 200;

type Survival = Omit<
  Extract<StopResult, { claimRemoved: boolean; message: string }>,
  'code' | 'action' | 'gameId'
>;

interface HookDetails {
  exitCode?: number;
  stderrTail?: string;
}

export function survived({ id, run }: Session, action: StopAction, more: { pid?: number } = {}): Survival {
  const why =
    run?.closing === 'stays' ? 'it still answers, so it may be asking whether to quit' : 'it may be saving';
  return {
    message:
      action === 'stop'
        ? `The game was asked to stop but is still running; ${why}.`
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

export async function stopRun(
  session: Session,
  run: Run,
  record: RunClaim,
  action: StopAction,
  graceMs: number,
  signal: AbortSignal,
): Promise<StopResult> {
  const about = { action, gameId: session.id };
  const { owner, platform } = session.home;
  const hook: Hook | undefined = record.current().lifecycle?.[action];
  const waitMs = hook ? hookVerifyMs(hook) : graceMs;
  const operation = owner.operation(action, 2 * waitMs + (hook?.timeoutSeconds ?? 0) * 1000 + LEAVE_MS);

  // Once its parent has gone, nothing but this record leads to a child that ignored the signal.
  const stopper = new Stopper(action, record, platform, (processes, group) =>
    signalProcesses(session, action, processes, group, signal),
  );
  const found = await stopper.find(signal);
  const claim = await record.update((latest) =>
    owner.foreignOperation(latest) ? undefined : { phase: PHASE_OF[action], operation, ...found },
  );
  if (claim.operation?.operationId !== operation.operationId)
    return { ...operationInProgress(session, claim), action };

  let outcome = 'interrupted';
  let details: HookDetails = {};
  run.requested = action;
  try {
    const isClosing = !hook && action === 'stop' && (await askToClose(session, run, waitMs, signal));
    if (hook) details = await runActionHook(session, claim, action, hook, signal);
    else if (
      !isClosing &&
      !run.lifetime.aborted &&
      !(await stopper.signal()) &&
      !(await endsWithin(run, LEAVE_MS, signal))
    )
      throw await nothingToSignal(session, claim, action, signal);

    const deadline = Date.now() + (isClosing ? 0 : waitMs);
    while (
      !(await endsWithin(run, Math.min(deadline - Date.now(), hook ? waitMs : FOLLOW_UP_MS), signal)) &&
      Date.now() < deadline
    ) {
      if (!hook) await stopper.followUp(signal);
    }

    const evidence = run.lifetime.aborted ? undefined : (await session.observe(signal)).evidence;
    if (!evidence || run.lifetime.aborted) {
      const ended = { ...about, claimRemoved: true, evidence: 'None of its processes is left.', ...details };
      const message = hook ? undefined : await stopper.reasonToDoubt();
      return message
        ? { code: 'termination_unverified', ...ended, message, causeClass: 'state', nextActions: [] }
        : { code: 'terminated', ...ended };
    }

    if (!isClosing) stopper.assertAsked(session.id);
    const code = evidence.verdict === 'running' ? 'action_succeeded_running' : 'termination_unverified';
    outcome = code;
    return {
      code,
      ...about,
      phase: 'active',
      evidence: evidence.detail,
      ...details,
      ...survived(session, action),
    };
  } catch (error) {
    if (error instanceof GabsError && error.code !== 'cancelled') {
      [outcome, details] = [
        error.code,
        { exitCode: error.details.exitCode, stderrTail: error.details.stderrTail } as HookDetails,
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
  { id: gameId, home }: Session,
  claim: Claim,
  action: StopAction,
  hook: Hook,
  signal: AbortSignal,
): Promise<HookDetails> {
  const { exitCode, timedOut, stderrTail } = await runHook(
    hook,
    { gameId, profile: claim.profile },
    home.platform,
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
