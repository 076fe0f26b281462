import { GabsError, nextAction } from '../base/errors.ts';
import { connectBudgetMs, processStartMs } from '../config/defaults.ts';
import { isUrlMode } from '../config/schema.ts';
import { type Claim, stampIn } from './claim/claim.ts';
import { randomId } from './claim/ownership.ts';
import type { GameHome } from './game-home.ts';
import { runHook, statusVerdict } from './hooks.ts';
import { planLaunch } from './plan/plan.ts';
import type { ResolvedLaunch } from './plan/resolve.ts';
import { outsideInstanceError, outsideInstancesOf } from './processes/outside.ts';
import { type Launched, type LaunchRequest, spawnGame } from './processes/spawn-game.ts';

export type { Launched, LaunchRequest };

/** Importing a large project's assets takes minutes. */
export const PREPARE_MS = 15 * 60_000;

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
    // How Go GABS would stop it, should it adopt the launch.
    builtinFallback: home.platform.isPosix
      ? { gracefulStrategy: 'sigterm', forceStrategy: 'sigkill' }
      : { gracefulStrategy: 'taskkill', forceStrategy: 'taskkill_force' },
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
