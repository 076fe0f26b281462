import { hasCode, nextAction } from '../../base/errors.ts';
import { timeOf } from '../../launch/claim/claim.ts';
import { readLastLaunch } from '../../launch/claim/last-launch.ts';
import type { LaunchChoice } from '../../launch/plan/plan.ts';
import type { Caller } from '../call.ts';
import type { Observation, Session } from '../session.ts';
import type { StartResult, StopResult } from './results.ts';
import { attachGame, bootBudgetMs, launchAndBoot, prepareLaunch, type StartRequest } from './start.ts';
import { endGame, graceOf, operateOver } from './stop.ts';

/** For this long after a game has ignored a stop, a forced restart does not ask it again. */
const IGNORED_STOP_MS = 5 * 60_000;

export type RestartResult =
  { restarted: true; start: StartResult; warnings: string[] } | { restarted: false; stop: StopResult };

/** The profile and the inputs of the current or last launch. */
function sameAgain({ home }: Session, { claim }: Observation): { choice: LaunchChoice; warnings: string[] } {
  const last = readLastLaunch(home);
  if (!claim || claim.launchId === last?.launchId)
    return { choice: { profile: last?.profile, inputs: last?.inputs }, warnings: [] };

  const lost = claim.appliedInputNames?.join(', ');
  return {
    choice: { profile: claim.profile },
    warnings: lost ? [`Go GABS does not record input values, so ${lost} could not be applied again.`] : [],
  };
}

function hasJustIgnoredStop({ run, claim }: Observation): boolean {
  const { action, outcome, timestamp } = claim?.lastActionResult ?? {};
  const since = Math.max(run?.playedAt ?? 0, Date.now() - IGNORED_STOP_MS);
  return action === 'stop' && outcome === 'action_succeeded_running' && timeOf(String(timestamp)) > since;
}

/** Nothing once the game has gone. */
async function end(
  session: Session,
  now: Observation,
  force: boolean,
  caller: Caller,
): Promise<StopResult | undefined> {
  const unlessGone = (result: StopResult | undefined): StopResult | undefined =>
    result?.code === 'terminated' ? undefined : result;

  if (!(force && hasJustIgnoredStop(now))) {
    try {
      const survivor = unlessGone(await endGame(session, 'stop', undefined, caller));
      if (!survivor || !force) return survivor;
    } catch (error) {
      if (!force || !hasCode(error, 'action_failed', 'action_timed_out')) throw error;
    }
  }
  session.proceed('kill', graceOf(session, 'kill'));
  return unlessGone(await endGame(session, 'kill', undefined, caller));
}

/** Stops and starts in one operation, so that nothing comes between the two, and a stop ends both. */
export async function restartGame(
  session: Session,
  { force = false, ...asked }: StartRequest & { force?: boolean },
  parent: Caller,
): Promise<RestartResult> {
  const notRestarted = (stop: StopResult): RestartResult => ({
    restarted: false,
    stop: {
      ...stop,
      ...('message' in stop && {
        message: `Not restarted. ${stop.message}`,
        nextActions: [
          nextAction('games_restart', session.id, 'Kill it, losing unsaved work', { force: true }),
        ],
      }),
    },
  });

  const result = await operateOver(
    session,
    { action: 'stop', isRestart: true },
    parent.signal,
    async (signal) => {
      const caller = { ...parent, signal };
      const now = await session.observe(signal);
      const { choice, warnings } = sameAgain(session, now);
      const request = { ...choice, ...asked };

      // A game that could not be started again is not stopped.
      const launch = await prepareLaunch(session, request, signal);
      const survivor =
        now.evidence.verdict === 'stopped' ? undefined : await end(session, now, force, caller);
      if (survivor) return notRestarted(survivor);
      if (!launch) return undefined;

      signal.throwIfAborted();
      session.proceed('start', bootBudgetMs(session, request));
      return {
        restarted: true as const,
        start: await launchAndBoot(session, launch, request, caller),
        warnings,
      };
    },
  );

  if (!result)
    return { restarted: true, start: await attachGame(session, asked, parent.signal), warnings: [] };
  return 'restarted' in result ? result : notRestarted(result);
}
