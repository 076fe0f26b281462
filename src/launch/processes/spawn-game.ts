import { closeSync, mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { GabsError, messageOf, systemCode } from '../../base/errors.ts';
import { jsonBytes } from '../../base/json.ts';
import { bridgeTypeOf, hasAbility } from '../../config/bridge-types.ts';
import { connectBudgetMs, processStartMs } from '../../config/defaults.ts';
import { isSteamMode, isUrlMode, type Settings } from '../../config/schema.ts';
import { startLogs } from '../../logs/start.ts';
import type { Child, Command, ExitStatus, Spawned } from '../../os/platform.ts';
import { type Claim, stampIn } from '../claim/claim.ts';
import { digestContext } from '../claim/context-digests.ts';
import { type Chosen, writeLastLaunch } from '../claim/last-launch.ts';
import type { LaunchSettings } from '../claim/launch-settings.ts';
import { withDisplay } from '../display/display.ts';
import type { GameHome } from '../game-home.ts';
import { bridgePath, chooseEndpoint, type Endpoint, writeBridgeFile } from '../plan/endpoint.ts';
import type { Environment } from '../plan/environment.ts';
import { gameEnvironment, type LaunchLayer } from '../plan/plan.ts';
import { hasPrivateHome, makePrivateHome } from '../plan/private-home.ts';
import { type ResolvedLaunch, withLayer } from '../plan/resolve.ts';
import { checkSteamClient, ensureAppIdFile } from '../stores/steam-client.ts';
import { modLoaderWarning } from '../stores/steam-executable.ts';

/** Of the start budget, this much is left to the game after waiting for Steam. */
const AFTER_STEAM_MS = 7000;

export interface LaunchRequest {
  launch: ResolvedLaunch;
  settings: Settings;
  configRevision: string;
  resetEndpoint: boolean;
  leaseMs: number;
  /** Other copies run on purpose, so they are not outside instances. */
  hasSiblings: boolean;
  chosen: Chosen;
  launchSettings: LaunchSettings;
  /** Puts the saves in place, once no earlier launch can be using them. */
  stage(launchId: string): Promise<void>;
  /** The bridge's part in the launch, once the endpoint is known. */
  prepare?(endpoint: Endpoint): Promise<LaunchLayer>;
}

export interface Launched {
  claim: Claim;
  exited: Promise<ExitStatus>;
  warnings: string[];
}

/** Spawns the game of a claim that we have made, and records it there. */
export async function spawnGame(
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
  await request.stage(launchId);
  mkdirSync(cwd.startsWith(dataDir) ? cwd : dataDir, { recursive: true, mode: 0o700 });
  const layer = (await request.prepare?.(endpoint)) ?? {};
  const launch = withLayer(request.launch, layer, platform);
  if (isManaged && executable) ensureAppIdFile(executable, game.target);
  const loaderWarning = isManaged && executable && modLoaderWarning(executable, platform);
  const steamWarning =
    isSteamMode(game.launchMode) &&
    (await checkSteamClient(platform, isManaged ? Math.max(1, startMs - AFTER_STEAM_MS) : undefined, signal));

  const ownHome =
    hasPrivateHome(game, home.isTest ?? false) && makePrivateHome(dataDir, process.env, platform);
  const configured = gameEnvironment(
    launch,
    { ...endpoint, launchId, bridgePath: bridgePath(home) },
    { ...process.env, ...ownHome },
    platform,
  );
  const env = await withDisplay(configured, { game, launchId }, home, signal);
  const context = {
    file: launch.program.file,
    args: executable ? [...launch.program.args, ...(layer.args ?? []), ...launch.args] : [],
    cwd: executable && launch.cwd,
    env,
    configured: launch.envLayers.flatMap((one) => Object.keys(one.env ?? {})),
  };
  await claims.update(launchId, signal, () => ({
    spawnState: 'spawning',
    endpoint: { ...endpoint },
    // Only a mod can say what has arrived.
    contextDigests: bridgeTypeOf(game) === 'gabp' ? digestContext(context, platform) : undefined,
  }));
  signal.throwIfAborted();
  const spawn = await platform.loadSpawner({ openStdin: game.stdin === 'open' }, signal);

  let child: Spawned | undefined;
  let record: Partial<Claim> | undefined;
  const claim = await claims
    .update(launchId, signal, () => {
      // A write that has to be retried must not spawn again.
      if (child) return record;

      writeBridgeFile(home, endpoint, { profile, configRevision });
      writeLastLaunch(home, {
        launchId,
        profile,
        inputs,
        ...request.chosen,
        settings: request.launchSettings,
      });
      const output = startLogs(home.folder, launch);
      try {
        child = spawn(launch.command, {
          cwd: launch.cwd,
          env,
          output,
          job: executable && `gabs-${launchId}`,
        });
      } finally {
        closeSync(output);
      }
      record = child.pid === undefined ? undefined : spawnRecord(child, launch, settings, home);
      return record;
    })
    .catch((error: unknown) => {
      // A game that cannot be recorded could never be found again.
      if (child?.pid) child.kill();
      throw error;
    });

  if (!claim || !child) return undefined;
  if (child.pid === undefined) throw spawnError(await child.failure, launch.command, env, home);
  return {
    claim,
    exited: child.exited,
    warnings: [
      ...(layer.warnings ?? []),
      steamWarning || [],
      loaderWarning || [],
      child.warning ?? [],
    ].flat(),
  };
}

function spawnRecord(
  { pid, record }: Child,
  { game, lifecycle, cwd, executable, workingDir }: ResolvedLaunch,
  settings: Settings,
  { platform }: GameHome,
): Partial<Claim> {
  // With a name or a hook to look for, the game may appear only after what we spawned has gone.
  const mayHandOver = isUrlMode(game.launchMode) || game.stopProcessName || lifecycle?.status;
  const type = bridgeTypeOf(game);

  return {
    spawnState: 'spawned',
    gamePid: pid,
    pidStartTime: platform.exactStart(pid),
    spawnedAt: stampIn(0),
    workingDir: cwd,
    modPort: type === 'none' ? 0 : type === 'mud' ? game.bridge?.port : undefined,
    ownsBrowser: hasAbility(game, 'own browser') || undefined,
    operation: undefined,
    // What opens a store's URL may start the store, which is no part of the game.
    ...(executable && {
      ...record,
      gameFolders: record.job ? [dirname(executable), ...(workingDir ? [cwd] : [])] : undefined,
      handOverDeadline: type === 'none' ? undefined : stampIn(connectBudgetMs(settings)),
    }),
    ...(mayHandOver
      ? { processStartDeadline: stampIn(processStartMs(settings, game.launchMode)) }
      : { status: 'running', phase: 'active' }),
  };
}

function spawnError(
  cause: unknown,
  { file, args }: Command,
  env: Environment,
  { platform }: GameHome,
): GabsError {
  const osError = messageOf(cause);

  if (['E2BIG', 'ENAMETOOLONG'].includes(systemCode(cause) ?? '')) {
    const part = jsonBytes(args) > jsonBytes(env) ? 'args' : 'env';
    return new GabsError('spec_too_large', `The game's ${part} is more than the system allows. Shorten it.`, {
      part,
    });
  }
  const advice = platform.isPosix
    ? 'Check that it is a program for this system and, for a script, that its #! line is right and has no CR.'
    : 'Check that it is a program for this system, and that it starts without asking for an administrator.';
  return new GabsError('spawn_failed', `The system could not run ${file} (${osError}). ${advice}`, {
    osError,
  });
}
