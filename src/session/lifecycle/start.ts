import { GabsError, nextAction } from '../../base/errors.ts';
import { log } from '../../base/log.ts';
import { within } from '../../base/waiting.ts';
import type { BridgeKind } from '../../bridge/bridge.ts';
import { loadKind } from '../../bridge/kinds.ts';
import { bridgeTypeOf, isLaunchedByGabs } from '../../config/bridge-types.ts';
import { connectBudgetMs, leaseMs } from '../../config/defaults.ts';
import { validationWarnings } from '../../config/rules.ts';
import type { Game } from '../../config/schema.ts';
import type { Chosen } from '../../launch/claim/last-launch.ts';
import { launchSettings } from '../../launch/claim/launch-settings.ts';
import { type LaunchRequest, launchGame, PREPARE_MS } from '../../launch/launch.ts';
import { configuredEnvironment, type LaunchChoice, planLaunch } from '../../launch/plan/plan.ts';
import { type ResolvedLaunch, resolveLaunch } from '../../launch/plan/resolve.ts';
import { describeDialog, findDialog } from '../../launch/processes/dialogs.ts';
import type { Caller } from '../call.ts';
import { LEASE_MARGIN_MS } from '../run-claim.ts';
import type { Observation, Session } from '../session.ts';
import { awaitBoot, type BootWait } from './boot.ts';
import { bootWithChanges, errorWithChanges } from './changed-settings.ts';
import { connectGame } from './connect.ts';
import { operationInProgress } from './operations.ts';
import type { ConnectResult, StartResult } from './results.ts';
import { dataDirOf, gameAsShown, replaySettings, type Staging, stageLaunch } from './staging.ts';

const CLAIM_TRIES = 20;

export interface StartRequest extends LaunchChoice, Staging {
  /** What a restart keeps. */
  chosen?: Chosen;
  timeoutMs?: number;
  resetEndpoint?: boolean;
  wait: BootWait;
}

interface PreparedLaunch extends ResolvedLaunch {
  /** The game as the config had it, without what this caller chose. */
  configured: Game;
}

/** Checks everything that can be checked without disturbing a running game. */
export async function prepareLaunch(
  session: Session,
  choice: LaunchChoice & Staging,
  signal: AbortSignal,
): Promise<PreparedLaunch | undefined> {
  const { config, platform } = session.host;
  const { error } = config.current();
  if (error) throw error;

  const configured = session.game();
  const plan = planLaunch(gameAsShown(session), choice, {
    ...session.home,
    dataDir: dataDirOf(session, choice),
  });
  if (!isLaunchedByGabs(plan.game)) return undefined;
  const launch = await resolveLaunch(plan, platform, signal).catch((error: unknown) => {
    throw errorWithChanges(session, plan.profile, error);
  });
  return { ...launch, configured };
}

export const bootBudgetMs = (session: Session, { timeoutMs }: StartRequest): number =>
  timeoutMs ?? connectBudgetMs(session.host.config.settings);

export async function startGame(
  session: Session,
  request: StartRequest,
  caller: Caller,
): Promise<StartResult> {
  const launch = await prepareLaunch(session, request, caller.signal);
  if (!launch) return attachGame(session, request, caller.signal);
  if (session.operation) return operationInProgress(session);

  return session.operate(
    { action: 'start', isRestart: false },
    bootBudgetMs(session, request),
    caller.signal,
    (signal) => launchAndBoot(session, launch, request, { ...caller, signal }),
  );
}

/** Starting an Attach game is connecting to it. */
export async function attachGame(
  session: Session,
  { timeoutMs }: StartRequest,
  signal: AbortSignal,
): Promise<StartResult> {
  // With no claim there is no lease, so no other GABS can hold it.
  const { connected, ...fields } = (await connectGame(session, { timeoutMs }, signal)) as Exclude<
    ConnectResult,
    { foreignOwner: true }
  >;
  return {
    code: 'started_connected',
    message: `Game "${session.id}" started successfully: it was running, and GABS has connected.`,
    processStarted: false,
    gabpConnected: connected,
    gameStillRunning: true,
    ...fields,
  };
}

/** The bridge's part in a launch, if it has one. */
function preparerOf(
  session: Session,
  kind: BridgeKind | undefined,
  launch: ResolvedLaunch,
  { signal, allow }: Caller,
): LaunchRequest['prepare'] {
  const { home } = session;
  const { game, executable = '', dataDir, seed, frozen } = launch;
  const prepare = kind?.prepare?.bind(kind);
  if (!prepare) return undefined;

  const env = configuredEnvironment(launch, process.env, home.platform.ignoresCase).build();
  const tooSlow = (): GabsError =>
    new GabsError(
      'action_timed_out',
      `Preparing "${game.id}" took over ${PREPARE_MS / 60_000} minutes. Open the project in its engine once, and try again.`,
    );
  return (endpoint) => {
    allow(PREPARE_MS);
    const pending = {
      game,
      executable,
      folder: home.folder,
      dataDir,
      endpoint,
      seed,
      frozen,
      env,
      ...replaySettings(session, launch),
    };
    return within(PREPARE_MS, [signal], tooSlow, async (waiting) =>
      prepare(
        { ...pending, coverage: await session.host.options.coverage?.begin(session, pending) },
        waiting,
      ),
    );
  };
}

/** The work of a start, within an operation that has begun. */
export async function launchAndBoot(
  session: Session,
  launch: PreparedLaunch,
  request: StartRequest,
  caller: Caller,
): Promise<StartResult> {
  const { signal } = caller;
  const { settings, revision } = session.host.config.current();
  const budgetMs = bootBudgetMs(session, request);
  const type = bridgeTypeOf(launch.game);
  const kind = type === 'none' ? undefined : await loadKind(type);
  const launchRequest: LaunchRequest = {
    launch,
    settings,
    configRevision: revision,
    resetEndpoint: request.resetEndpoint ?? false,
    leaseMs: Math.max(leaseMs(settings), budgetMs + LEASE_MARGIN_MS),
    hasSiblings: session.host.options.worker !== undefined,
    chosen: request.chosen ?? {},
    launchSettings: launchSettings(launch.configured, launch.profile),
    stage: (launchId) => stageLaunch(session, launch, { ...request, notSaves: kind?.notSaves }, launchId),
    prepare: preparerOf(session, kind, launch, caller),
  };

  const fail = (error: unknown): never => {
    throw errorWithChanges(session, launch.profile, error);
  };

  for (let tries = 0; tries < CLAIM_TRIES; tries++) {
    const obstacle = existingLaunch(session, await session.observe(signal), launch);
    if (obstacle) return obstacle;

    const launched = await session.launch(() => launchGame(launchRequest, session.home, signal)).catch(fail);
    // Another GABS claimed the game first; the next look says what became of that.
    if (!launched) continue;
    log.info({ gameId: session.id, pid: launched.claim.gamePid }, 'game launched');

    const warnings = validationWarnings(launch.game);
    const inputs = Object.keys(launch.inputs);
    const booted = await awaitBoot(session, launched.run, launch, request.wait, budgetMs, signal).then(
      (boot) => bootWithChanges(session, launch.profile, boot),
      fail,
    );
    const dialog = await findDialog(launched.run.claim?.current(), session.home.platform, signal);
    return {
      ...booted,
      ...(dialog && {
        dialog,
        message: ['message' in booted ? booted.message : [], describeDialog(dialog)].flat().join(' '),
      }),
      gameId: session.id,
      processStarted: true,
      configRevision: revision,
      activeProfile: launch.profile,
      appliedLaunchInputs: inputs.length > 0 ? inputs : undefined,
      adopted: launched.run.claim?.current().adopted,
      startWarnings: launched.warnings.length > 0 ? launched.warnings : undefined,
      validationWarnings: warnings.length > 0 ? warnings : undefined,
    };
  }
  throw new GabsError(
    'file_error',
    `The record of an ended launch keeps coming back, or cannot be removed. Delete ${session.home.claims.path}, and start again.`,
  );
}

function existingLaunch(
  session: Session,
  { evidence, claim, run }: Observation,
  launch: ResolvedLaunch,
): StartResult | undefined {
  const gameId = session.id;
  if (claim && (session.home.owner.foreignOperation(claim) || evidence.verdict === 'starting'))
    return operationInProgress(session, claim);
  if (evidence.verdict === 'stopped') return undefined;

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
