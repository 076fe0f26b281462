import { closeSync, mkdirSync } from 'node:fs';
import { GabsError, nextAction } from '../base/errors.ts';
import { connectBudgetMs, processStartMs } from '../config/defaults.ts';
import { isSteamMode, isUrlMode, type Settings } from '../config/schema.ts';
import { type Claim, stampIn } from './claim.ts';
import type { Endpoint } from './endpoint.ts';
import { bridgePath, chooseEndpoint, writeBridgeFile } from './endpoint.ts';
import type { GameHome } from './game-home.ts';
import { runHook, statusVerdict } from './hooks.ts';
import { writeLastLaunch } from './last-launch.ts';
import { rotateLaunchLog } from './logs/files.ts';
import { outsideInstanceError, outsideInstancesOf } from './outside.ts';
import { randomId } from './ownership.ts';
import type { LaunchChoice, LaunchLayer } from './plan.ts';
import { gameEnvironment, planLaunch } from './plan.ts';
import type { ResolvedLaunch } from './resolve.ts';
import { withLayer } from './resolve.ts';
import { type ExitStatus, loadSpawner, type Spawned } from './spawn.ts';
import { checkSteamClient, ensureAppIdFile } from './stores/steam-client.ts';

/** Of the start budget, this much is left to the game after waiting for Steam. */
const AFTER_STEAM_MS = 7000;

/** Importing a large project's assets takes minutes. */
export const PREPARE_MS = 15 * 60_000;

export interface LaunchRequest {
  launch: ResolvedLaunch;
  settings: Settings;
  configRevision: string;
  resetEndpoint: boolean;
  leaseMs: number;
  /** Other copies run on purpose, so they are not outside instances. */
  hasSiblings: boolean;
  /** What the caller chose in place of the config's values, which a restart keeps. */
  chosen: Pick<LaunchChoice, 'seed' | 'frozen'>;
  /** The bridge's part in the launch, once the endpoint is known. */
  prepare?(endpoint: Endpoint): Promise<LaunchLayer>;
}

export interface Launched {
  claim: Claim;
  exited: Promise<ExitStatus>;
  warnings: string[];
}

/** Claims the game and spawns it. Returns nothing if another GABS claimed it first. */
export async function launchGame(
  request: LaunchRequest,
  home: GameHome,
  signal: AbortSignal,
): Promise<Launched | undefined> {
  const launchId = randomId();
  if (!(await home.claims.create(newClaim(launchId, request, home), signal))) return undefined;

  try {
    if (!request.hasSiblings) await refuseOutsideInstances(launchId, request.launch, home, signal);
    return await spawnGame(launchId, request, home, signal);
  } catch (error) {
    // Also after a cancellation, so not under `signal`.
    await home.claims.whileLocked(AbortSignal.timeout(20_000), (claim) => {
      if (claim?.launchId === launchId && claim.source === 'gabs') home.claims.discard();
    });
    throw error;
  }
}

function newClaim(
  launchId: string,
  { launch, settings, configRevision, leaseMs, prepare }: LaunchRequest,
  home: GameHome,
): Claim {
  const { launchMode, stopProcessName } = launch.game;
  const inputNames = Object.keys(launch.inputs);
  const isWindows = home.platform.name === 'windows';

  return {
    schemaVersion: 2,
    gameId: home.gameId,
    launchId,
    generation: 1,
    status: 'starting',
    phase: 'starting',
    spawnState: 'preflight',
    source: 'gabs',
    launchMode,
    pidRole: isUrlMode(launchMode) ? 'helper' : 'workload',
    stopProcessName,
    lifecycle: launch.lifecycle,
    profile: launch.profile,
    appliedInputNames: inputNames.length > 0 ? inputNames : undefined,
    configRevision,
    builtinFallback: {
      gracefulStrategy: isWindows ? 'taskkill' : 'sigterm',
      forceStrategy: isWindows ? 'taskkill_force' : 'sigkill',
    },
    operation: home.owner.operation(
      'start',
      processStartMs(settings, launchMode) +
        Math.max(prepare ? PREPARE_MS : 60_000, connectBudgetMs(settings)),
    ),
    updatedAt: stampIn(0),
    ...home.owner.lease(leaseMs),
  };
}

async function refuseOutsideInstances(
  launchId: string,
  launch: ResolvedLaunch,
  home: GameHome,
  signal: AbortSignal,
): Promise<void> {
  const { game } = launch;

  for (const profile of game.defaultProfile ? Object.keys(game.profiles ?? {}) : [undefined]) {
    const { lifecycle } = profile === launch.profile ? launch : planLaunch(game, { profile }, home);
    const hook = lifecycle?.status;
    if (
      !hook ||
      statusVerdict(hook, await runHook(hook, { gameId: game.id, profile }, home.platform, signal)) !==
        'running'
    )
      continue;

    // Recorded so that its stop hook can be run.
    await home.claims.update(launchId, signal, () => ({
      source: 'external',
      status: 'running',
      phase: 'active',
      profile,
      observedProfile: profile,
      lifecycle,
      spawnState: undefined,
      operation: undefined,
      appliedInputNames: undefined,
      ...home.owner.lease(0),
    }));
    throw new GabsError(
      'external_instance_detected',
      `The status hook says that "${game.id}" already runs, though GABS did not start it. Stop it first.`,
      { gameId: game.id, externalSnapshotPersisted: true },
      [nextAction('games_stop', game.id, 'Run its stop hook')],
    );
  }

  const instances = await outsideInstancesOf(game, launch.workingDir, home.platform, signal);
  if (instances.length > 0) throw outsideInstanceError(game.id, instances);
}

async function spawnGame(
  launchId: string,
  request: LaunchRequest,
  home: GameHome,
  signal: AbortSignal,
): Promise<Launched | undefined> {
  const { settings, configRevision } = request;
  const { game, profile, inputs, executable, dataDir, cwd } = request.launch;
  const { claims, platform } = home;
  const startMs = processStartMs(settings, game.launchMode);
  const isManaged = game.launchMode === 'SteamManaged';

  const endpoint = await chooseEndpoint(home, settings, request.resetEndpoint, signal);
  mkdirSync(cwd.startsWith(dataDir) ? cwd : dataDir, { recursive: true, mode: 0o700 });
  const layer = (await request.prepare?.(endpoint)) ?? {};
  const launch = withLayer(request.launch, layer, platform);
  if (isManaged && executable) ensureAppIdFile(executable, game.target);
  const steamWarning =
    isSteamMode(game.launchMode) &&
    (await checkSteamClient(platform, isManaged ? Math.max(1, startMs - AFTER_STEAM_MS) : undefined, signal));

  const spawn = await loadSpawner();
  const env = gameEnvironment(
    launch,
    { ...endpoint, launchId, bridgePath: bridgePath(home) },
    process.env,
    platform.name === 'windows',
  );
  await claims.update(launchId, signal, () => ({ spawnState: 'spawning', endpoint: { ...endpoint } }));
  signal.throwIfAborted();

  let child: Spawned | undefined;
  let record: Partial<Claim> | undefined;
  const claim = await claims
    .update(launchId, signal, () => {
      // A write that has to be retried must not spawn again.
      if (child) return record;

      writeBridgeFile(home, endpoint, { profile, configRevision });
      writeLastLaunch(home, { launchId, profile, inputs, ...request.chosen });
      const output = rotateLaunchLog(home.folder);
      try {
        child = spawn(launch.command, { cwd: launch.cwd, env, output });
      } finally {
        closeSync(output);
      }
      record = child.pid === undefined ? undefined : spawnRecord(child.pid, launch, startMs, home);
      return record;
    })
    .catch((error: unknown) => {
      // A game that cannot be recorded could never be found again.
      if (child?.pid) process.kill(platform.name === 'windows' ? child.pid : -child.pid, 'SIGKILL');
      throw error;
    });

  if (!claim || !child) return undefined;
  if (child.pid === undefined) throw await child.failure;
  return {
    claim,
    exited: child.exited,
    warnings: [...(layer.warnings ?? []), ...(steamWarning ? [steamWarning] : [])],
  };
}

function spawnRecord(
  pid: number,
  { game, lifecycle, cwd }: ResolvedLaunch,
  startMs: number,
  { platform }: GameHome,
): Partial<Claim> {
  // With a name or a hook to look for, the game may appear only after what we spawned has gone.
  const mayHandOver = isUrlMode(game.launchMode) || game.stopProcessName || lifecycle?.status;

  return {
    spawnState: 'spawned',
    gamePid: pid,
    pidStartTime: platform.exactStart(pid),
    spawnedAt: stampIn(0),
    workingDir: cwd,
    processGroup: platform.name === 'windows' || isUrlMode(game.launchMode) ? undefined : pid,
    operation: undefined,
    ...(mayHandOver ? { processStartDeadline: stampIn(startMs) } : { status: 'running', phase: 'active' }),
  };
}
