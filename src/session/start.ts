import { connectBudgetMs, leaseMs, processStartMs } from '../config/defaults.ts';
import { validationWarnings } from '../config/rules.ts';
import { isUrlMode } from '../config/schema.ts';
import { GabsError, hasCode, nextAction } from '../errors.ts';
import type { JsonObject } from '../json.ts';
import { stampIn } from '../launch/claim.ts';
import { missingDisplayAdvice } from '../launch/environment.ts';
import { launchGame } from '../launch/launch.ts';
import { configuredEnvironment, type LaunchChoice, planLaunch } from '../launch/plan.ts';
import { type ResolvedLaunch, resolveLaunch } from '../launch/resolve.ts';
import { log } from '../log.ts';
import { atMost } from '../waiting.ts';
import { connectedFields, connectGame } from './connect.ts';
import { operationInProgress } from './operations.ts';
import { describeExit, type Run } from './run.ts';
import { ACTIVE, LEASE_MARGIN_MS } from './run-claim.ts';
import type { Observation, Session } from './session.ts';

/** Clients give up on slow tools, so after this the dialling goes on in the background. */
const FOREGROUND_MS = 20_000;
const LONGEST_FOREGROUND_MS = 45_000;
/** Without a connection to wait for, a launch is watched this long for an immediate crash. */
const SETTLE_MS = 300;

export interface StartRequest extends LaunchChoice {
  timeoutMs?: number;
  resetEndpoint?: boolean;
  /** `brief` answers early and keeps dialling; `full` waits out the budget; `none` does not connect. */
  wait: 'brief' | 'full' | 'none';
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
          session.site,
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
  if (claim && (session.site.owner.foreignOperation(claim) || evidence.verdict === 'starting'))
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

async function awaitBoot(
  session: Session,
  run: Run,
  launch: ResolvedLaunch,
  wait: StartRequest['wait'],
  budgetMs: number,
  signal: AbortSignal,
): Promise<JsonObject> {
  const startedAt = Date.now();
  const gameId = session.id;
  const appearMs = processStartMs(session.host.config.settings, launch.game.launchMode);
  const foregroundMs = { brief: Math.min(budgetMs, FOREGROUND_MS), full: budgetMs, none: SETTLE_MS }[wait];

  try {
    if (wait !== 'none') run.link.dial(budgetMs);
    await atMost(foregroundMs, [signal, run.lifetime], async (waiting) => {
      while (!run.link.connection && (wait === 'none' || run.link.isDialling))
        await run.changed.next(waiting);
    });

    // A store may need longer than the bridge's budget to show the game at all.
    const appearBy = startedAt + (wait === 'brief' ? Math.min(appearMs, LONGEST_FOREGROUND_MS) : appearMs);
    let evidence = await run.evidence(signal);
    while (evidence.verdict === 'starting' && Date.now() < appearBy && !run.lifetime.aborted) {
      await run.changed.next(signal, Math.max(100, session.site.platform.pollMs));
      evidence = await run.evidence(signal);
    }
    if (evidence.verdict === 'stopped') await session.observe(signal);
    run.lifetime.throwIfAborted();

    if (run.link.connection) {
      return {
        code: 'started_connected',
        gabpConnected: true,
        gameStillRunning: true,
        pid: evidence.pid,
        ...connectedFields(session, run.link.connection),
      };
    }
    if (evidence.verdict !== 'running') {
      await run.claim?.update(() => ({ processStartDeadline: stampIn(appearMs) }));
      return unobserved(gameId);
    }

    await run.claim?.update(({ phase }) => (phase === 'starting' ? ACTIVE : undefined));
    const port = run.claim?.current().endpoint?.port;
    if (wait === 'none')
      return {
        code: 'started_attachment_deferred',
        gabpConnected: false,
        gameStillRunning: true,
        pid: evidence.pid,
        port,
      };

    const failure = run.link.whyNotConnected();
    if (failure.code !== 'bridge_not_connected' || failure.details.retry === false)
      throw failure.with({ gameId, processStarted: true, pid: evidence.pid });
    return {
      code: 'started_bridge_pending',
      gabpConnected: false,
      gameStillRunning: true,
      pid: evidence.pid,
      gabpWaitMs: Date.now() - startedAt,
      gabpError: failure.message,
      backgroundConnect: run.link.isDialling,
      backgroundWaitMs: Math.max(0, startedAt + budgetMs - Date.now()),
      nextActions: [
        nextAction('games_wait', gameId, 'Wait for it to finish loading', { status: 'connected' }),
        nextAction('games_logs', gameId, 'See whether the mod loaded'),
      ],
    };
  } catch (error) {
    if (!hasCode(error, 'game_exited')) throw error;
    if (isUrlMode(launch.game.launchMode) && !run.childExit?.exitCode && !run.wasSeen)
      return unobserved(gameId);
    throw bootFailure(session, run, launch, error);
  }
}

function unobserved(gameId: string): JsonObject {
  return {
    code: 'unobserved',
    message:
      'The launch was requested, but the game has not appeared. Check the store for a dialog, and that stopProcessName is exact.',
    causeClass: 'config',
    gabpConnected: false,
    gameStillRunning: false,
    nextActions: [nextAction('games_status', gameId, 'See whether it has appeared')],
  };
}

function bootFailure(session: Session, run: Run, launch: ResolvedLaunch, exit: GabsError): GabsError {
  const gameId = session.id;
  if (isUrlMode(launch.game.launchMode) && !run.wasSeen) {
    const osError = `${launch.command.file} ${describeExit(run.childExit ?? {})}`;
    return new GabsError(
      'spawn_failed',
      `The store could not be opened: ${osError}. Check that it is installed.`,
      { ...exit.details, osError },
    );
  }

  const advice = missingDisplayAdvice(
    configuredEnvironment(launch, process.env, false).build(),
    session.site.platform.name,
  );
  return new GabsError(
    'exited_during_start',
    `Game "${gameId}" ${describeExit(run.exitStatus)} while starting.${advice ? ` ${advice}` : ''}`,
    { ...exit.details, hookEvidence: run.lastEvidence?.statusHook },
    [
      nextAction('games_logs', gameId, 'Read more of its output'),
      nextAction('games_start', gameId, 'Try again once the cause is fixed'),
    ],
  );
}
