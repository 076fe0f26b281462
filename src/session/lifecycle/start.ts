import { GabsError, nextAction } from '../../base/errors.ts';
import type { JsonObject } from '../../base/json.ts';
import { log } from '../../base/log.ts';
import { connectBudgetMs, leaseMs } from '../../config/defaults.ts';
import { validationWarnings } from '../../config/rules.ts';
import { launchGame } from '../../launch/launch.ts';
import { type LaunchChoice, planLaunch } from '../../launch/plan.ts';
import { type ResolvedLaunch, resolveLaunch } from '../../launch/resolve.ts';
import { LEASE_MARGIN_MS } from '../run-claim.ts';
import type { Observation, Session } from '../session.ts';
import { awaitBoot, type BootWait } from './boot.ts';
import { connectGame } from './connect.ts';
import { operationInProgress } from './operations.ts';

export interface StartRequest extends LaunchChoice {
  timeoutMs?: number;
  resetEndpoint?: boolean;
  wait: BootWait;
}

/** Checks everything that can be checked without disturbing a running game. */
export async function prepareLaunch(
  session: Session,
  choice: LaunchChoice,
  signal: AbortSignal,
): Promise<ResolvedLaunch | undefined> {
  const { config, options, platform } = session.host;
  const { error } = config.current();
  if (error) throw error;

  const plan = planLaunch(session.game(), choice, options.worker ?? 0, config.path);
  return plan.game.launchMode === 'Attach' ? undefined : resolveLaunch(plan, platform, signal);
}

export async function startGame(
  session: Session,
  request: StartRequest,
  parent: AbortSignal,
): Promise<JsonObject> {
  const launch = await prepareLaunch(session, request, parent);
  if (!launch) {
    const { connected, ...fields } = await connectGame(session, { timeoutMs: request.timeoutMs }, parent);
    return {
      code: 'started_connected',
      processStarted: false,
      gabpConnected: connected,
      gameStillRunning: true,
      ...fields,
    };
  }
  if (session.operation) return operationInProgress(session);

  const { settings, revision } = session.host.config.current();
  const budgetMs = request.timeoutMs ?? connectBudgetMs(settings);

  return session.operate('start', budgetMs, parent, async (signal) => {
    for (;;) {
      const obstacle = existingLaunch(session, await session.observe(signal), launch);
      if (obstacle) return obstacle;

      const launched = await session.launch(() =>
        launchGame(
          {
            launch,
            settings,
            configRevision: revision,
            resetEndpoint: request.resetEndpoint ?? false,
            leaseMs: Math.max(leaseMs(settings), budgetMs + LEASE_MARGIN_MS),
            hasSiblings: session.host.options.worker !== undefined,
          },
          session.home,
          signal,
        ),
      );
      // Another GABS claimed the game first; the next look says what became of that.
      if (!launched) continue;
      log.info({ gameId: session.id, pid: launched.claim.gamePid }, 'game launched');

      const warnings = validationWarnings(launch.game);
      const outcome = await awaitBoot(session, launched.run, launch, request.wait, budgetMs, signal);
      const inputs = Object.keys(launch.inputs);
      return {
        code: outcome.code,
        gameId: session.id,
        processStarted: true,
        configRevision: revision,
        activeProfile: launch.profile,
        appliedLaunchInputs: inputs.length > 0 ? inputs : undefined,
        adopted: launched.run.claim?.current().adopted,
        startWarnings: launched.warnings.length > 0 ? launched.warnings : undefined,
        validationWarnings: warnings.length > 0 ? warnings : undefined,
        ...outcome,
      };
    }
  });
}

function existingLaunch(
  session: Session,
  { evidence, claim, run }: Observation,
  launch: ResolvedLaunch,
): JsonObject | undefined {
  const gameId = session.id;
  if (evidence.verdict === 'stopped') return undefined;
  if (claim && (session.home.owner.foreignOperation(claim) || evidence.verdict === 'starting'))
    return operationInProgress(session, claim);

  if (evidence.verdict === 'unknown') {
    throw new GabsError(
      'blocked_unknown_state',
      `GABS cannot tell whether "${gameId}" is still running. ${evidence.detail}`,
      { gameId },
      [
        nextAction('games_stop', gameId, 'Stop it, in case it is'),
        {
          command: `gabs games repair ${gameId} --forget-runtime`,
          reason: 'Forget the launch, if you know that it has ended',
        },
      ],
    );
  }
  return {
    code: 'already_running',
    message: `Game "${gameId}" is already running; nothing was launched.`,
    causeClass: 'state',
    gameId,
    pid: evidence.pid,
    phase: claim?.phase,
    activeProfile: claim?.profile,
    requestedProfile: launch.profile === claim?.profile ? undefined : launch.profile,
    evidence: evidence.detail,
    nextActions: [
      run?.link.connection
        ? nextAction('games_tool_names', gameId, 'Use it as it is')
        : nextAction('games_connect', gameId, 'Use it as it is'),
      nextAction('games_restart', gameId, 'Get a fresh launch'),
    ],
  };
}
