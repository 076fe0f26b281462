import { GabsError, nextAction } from '../../base/errors.ts';
import type { JsonObject } from '../../base/json.ts';
import { didYouMean } from '../../base/suggest.ts';
import { bridgeTypeOf, typesTaking } from '../../config/bridge-types.ts';
import { inputValueProblem } from '../../config/inputs.ts';
import { type EnvLayer, type Game, type Hook, isUrlMode, type Lifecycle } from '../../config/schema.ts';
import type { Platform } from '../../os/platform.ts';
import { type Environment, EnvironmentBuilder } from './environment.ts';

export interface LaunchChoice {
  profile?: string;
  inputs?: JsonObject;
  /** These replace the bridge's own, for an engine that takes them. */
  seed?: number;
  frozen?: boolean;
  scene?: string;
}

/** Which copy of the game is planned. */
export interface LaunchPlace {
  worker: number;
  /** The folder for the game's saves. */
  dataDir: string;
  configPath: string;
  /** Launched to be tested or tried, and not for the user to play. */
  isTest?: boolean;
}

/** What a bridge adds to a launch. Its arguments come first, and its variables last. */
export interface LaunchLayer {
  /** Runs in place of the target, which is then its to start. */
  program?: string;
  /** Unless the config has a workingDir. */
  cwd?: string;
  args?: string[];
  env?: Record<string, string>;
  warnings?: string[];
}

/** What a launch will be, worked out without touching the machine. */
export interface LaunchPlan {
  game: Game;
  profile?: string;
  /** The inputs that apply, sorted by name. */
  inputs: JsonObject;
  args: string[];
  envLayers: EnvLayer[];
  workingDir?: string;
  lifecycle?: Lifecycle;
  logFiles: string[];
  dataDir: string;
  seed?: number;
  frozen?: boolean;
}

export interface LaunchIdentity {
  port: number;
  token: string;
  launchId: string;
  bridgePath: string;
}

type Fill = (template: string) => string;

// One pass with a function, so that nothing in a value is ever read as a placeholder or a pattern.
function filler(values: Record<string, unknown>): Fill {
  return (template) =>
    template.replace(/\$\{(\w+)\}/g, (whole, name: string) =>
      Object.hasOwn(values, name) ? String(values[name]) : whole,
    );
}

function fillLayer({ env = {}, unsetEnv }: EnvLayer, fill: Fill): EnvLayer {
  return {
    unsetEnv,
    env: Object.fromEntries(Object.entries(env).map(([name, value]) => [name, fill(value)])),
  };
}

export function planLaunch(game: Game, choice: LaunchChoice, place: LaunchPlace): LaunchPlan {
  const { worker, dataDir, configPath } = place;
  const fill = filler({ worker, dataDir });
  const profileName = chooseProfile(game, choice.profile, configPath);
  const profile = (profileName && game.profiles?.[profileName]) || {};
  const inputs = chooseInputs(game, profileName, choice.inputs ?? {});

  const layers = [
    { layer: game, fill },
    { layer: profile, fill },
    ...Object.entries(inputs).map(([name, value]) => ({
      layer: game.launchInputs?.[name] ?? {},
      fill: filler({ worker, dataDir, value }),
    })),
  ] as { layer: EnvLayer & { args?: string[] }; fill: Fill }[];

  const workingDir = profile.workingDir || game.workingDir;
  const hooks = Object.entries<Hook>({ ...game.lifecycle, ...profile.lifecycle });
  const fillHook = filler({ gameId: game.id, profile: profileName ?? '' });

  const scene = engineChoice(game, choice, 'scene');

  return {
    game: game.bridge && scene ? { ...game, bridge: { ...game.bridge, scene } } : game,
    profile: profileName,
    inputs,
    args: isUrlMode(game.launchMode) ? [] : layers.flatMap(({ layer, fill }) => layer.args?.map(fill) ?? []),
    envLayers: layers.map(({ layer, fill }) => fillLayer(layer, fill)),
    workingDir: workingDir ? fill(workingDir) : undefined,
    logFiles: game.logFiles?.map(fill) ?? [],
    dataDir,
    seed: engineChoice(game, choice, 'seed'),
    frozen: engineChoice(game, choice, 'frozen'),
    lifecycle:
      hooks.length > 0
        ? Object.fromEntries(hooks.map(([kind, hook]) => [kind, completeHook(kind, hook, fillHook)]))
        : undefined,
  };
}

function engineChoice<Key extends 'seed' | 'frozen' | 'scene'>(
  game: Game,
  choice: LaunchChoice,
  key: Key,
): LaunchChoice[Key] {
  const types = typesTaking(key);
  if (choice[key] !== undefined && choice[key] !== false && !types.includes(bridgeTypeOf(game))) {
    const message = `"${key}" needs a bridge of type ${types.join(' or ')}, and "${game.id}" has none. Leave it out.`;
    throw new GabsError('invalid_argument', message);
  }
  return choice[key] ?? (game.bridge as LaunchChoice | undefined)?.[key];
}

function chooseProfile(game: Game, requested: string | undefined, configPath: string): string | undefined {
  if (!requested) return game.defaultProfile || undefined;

  const candidates = Object.keys(game.profiles ?? {}).sort();
  if (candidates.includes(requested)) return requested;
  if (candidates.length === 0) {
    const note = 'Leave out profile, or add profiles to the game.';
    const details = { requestedProfile: requested, configPath, documentation: 'CONFIGURATION.md', note };
    throw new GabsError('profiles_not_configured', `Game "${game.id}" has no profiles. ${note}`, details);
  }
  const message = `Game "${game.id}" has no profile "${requested}".${didYouMean(requested, candidates)}`;
  throw new GabsError('profile_not_found', message, { candidates }, [
    nextAction('games_show', game.id, 'See its profiles'),
  ]);
}

function chooseInputs(game: Game, profile: string | undefined, supplied: JsonObject): JsonObject {
  const candidates = Object.keys(game.launchInputs ?? {}).sort();
  const next = [nextAction('games_show', game.id, 'See its launch inputs')];
  const applied: JsonObject = {};

  for (const name of Object.keys(supplied).sort()) {
    const input = candidates.includes(name) ? game.launchInputs?.[name] : undefined;
    if (!input) {
      const message = `Game "${game.id}" declares no launch input "${name}".${didYouMean(name, candidates)}`;
      throw new GabsError('launch_input_not_declared', message, { candidates }, next);
    }

    const value = supplied[name];
    if (value === null || (value === false && input.type === 'boolean')) continue;
    const wrongProfile = input.profiles?.length && !input.profiles.includes(profile ?? '');
    const problem = wrongProfile
      ? `applies only to the profiles ${input.profiles?.join(', ')}`
      : inputValueProblem(input, value);
    if (problem)
      throw new GabsError('launch_input_invalid', `The launch input "${name}" ${problem}.`, {}, next);
    applied[name] = value;
  }
  return applied;
}

/** Gives inputs that were typed as text, on a command line or in YAML, the types that the game declares. */
export function inputsFromText(game: Game, inputs: JsonObject): JsonObject {
  const typed = (type: string | undefined, value: unknown): unknown => {
    const text = String(value).trim().toLowerCase();
    if (type === 'integer' && /^[-+]?\d+$/.test(text))
      return Number.isSafeInteger(Number(text)) ? Number(text) : BigInt(text);
    if (type === 'boolean' && (text === 'true' || text === 'false')) return text === 'true';
    return type === 'string' && (typeof value === 'number' || typeof value === 'bigint')
      ? String(value)
      : value;
  };
  return Object.fromEntries(
    Object.entries(inputs).map(([name, value]) => [name, typed(game.launchInputs?.[name]?.type, value)]),
  );
}

/** A claim records its hooks with placeholders and defaults filled in, as Go GABS expects them. */
function completeHook(kind: string, hook: Hook, fill: Fill): Hook {
  const defaults =
    kind === 'status'
      ? { timeoutSeconds: 5, runningExitCodes: [0], stoppedExitCodes: [1] }
      : { timeoutSeconds: kind === 'stop' ? 30 : 10, verifyTimeoutSeconds: 15 };
  return {
    ...defaults,
    ...hook,
    ...fillLayer(hook, fill),
    args: hook.args?.map(fill),
    workingDir: hook.workingDir && fill(hook.workingDir),
  };
}

export function configuredEnvironment(
  plan: LaunchPlan,
  inherited: NodeJS.ProcessEnv,
  ignoresCase: boolean,
): EnvironmentBuilder {
  return plan.envLayers.reduce(
    (builder, layer) => builder.apply(layer),
    new EnvironmentBuilder(inherited, ignoresCase),
  );
}

export function gameEnvironment(
  plan: LaunchPlan & { executable?: string },
  identity: LaunchIdentity,
  inherited: NodeJS.ProcessEnv,
  platform: Platform,
): Environment {
  const builder = configuredEnvironment(plan, inherited, platform.ignoresCase);
  const { id, launchMode, target } = plan.game;
  const absent = builder.absent().join(',');

  builder.apply({
    env: {
      GABP_SERVER_PORT: String(identity.port),
      GABP_TOKEN: identity.token,
      GABS_GAME_ID: id,
      GABS_LAUNCH_ID: identity.launchId,
      GABS_BRIDGE_PATH: identity.bridgePath,
      GABS_FORWARD_ENV: '',
      ...(plan.profile && { GABS_PROFILE: plan.profile }),
      ...(absent && { GABS_ABSENT_ENV: absent }),
      ...(launchMode === 'SteamManaged' && { SteamAppId: target, SteamGameId: target }),
    },
  });
  builder.apply({
    env: platform.systemVariables?.(plan.executable ?? '', (name) => builder.get(name), builder.configured()),
  });
  return builder.apply({ env: { GABS_FORWARD_ENV: builder.configured().join(',') } }).build();
}
