import { accessSync, constants } from 'node:fs';
import { messageOf, toGabsError } from '../base/errors.ts';
import { toJson } from '../base/json.ts';
import { mask, maskArguments } from '../base/secrets.ts';
import { ENGINES, isEngineName } from '../bridge/engines/engines.ts';
import { bridgeTypeOf, isLaunchedByGabs } from '../config/bridge-types.ts';
import { connectBudgetMs } from '../config/defaults.ts';
import { validationWarnings } from '../config/rules.ts';
import { type Game, isSteamMode, isUrlMode } from '../config/schema.ts';
import { readLastGood } from '../launch/claim/last-good.ts';
import { changedSettings } from '../launch/claim/launch-settings.ts';
import { missingDisplayAdvice } from '../launch/plan/environment.ts';
import { configuredEnvironment, planLaunch } from '../launch/plan/plan.ts';
import { statOrNothing } from '../launch/plan/programs.ts';
import { resolveLaunch } from '../launch/plan/resolve.ts';
import { readAppIdFile } from '../launch/stores/steam-client.ts';
import { modLoaderWarning } from '../launch/stores/steam-executable.ts';
import { requestFromGame } from '../session/call.ts';
import { lookAt } from '../session/lifecycle/status.ts';
import { ensureConnected } from '../session/reach.ts';
import { deliveryOf } from '../session/run-links.ts';
import type { Session } from '../session/session.ts';
import { type Cli, EXIT } from './cli.ts';

const AUDIT_MS = 60_000;

interface Check {
  level: 'ok' | 'warning' | 'error';
  topic: string;
  message: string;
}

type Checks = AsyncGenerator<Check>;

const ok = (topic: string, message: string): Check => ({ level: 'ok', topic, message });
const warning = (topic: string, message: string): Check => ({ level: 'warning', topic, message });
const error = (topic: string, message: string): Check => ({ level: 'error', topic, message });

const quoted = (word: string): string => (/^[^\s"']+$/.test(word) ? word : toJson(word));

async function* launchChecks(
  session: Session,
  game: Game,
  profile: string | undefined,
  signal: AbortSignal,
): Checks {
  const { platform } = session.host;
  const topic = profile ? `profile ${profile}` : 'launch';

  try {
    const launch = await resolveLaunch(planLaunch(game, { profile }, session.home), platform, signal);
    const environment = configuredEnvironment(launch, process.env, platform.ignoresCase);
    yield ok(
      topic,
      `${game.launchMode} runs: ${maskArguments([launch.command.file, ...launch.command.args])
        .map(quoted)
        .join(' ')}`,
    );
    yield ok(
      topic,
      `In the folder ${launch.cwd}${launch.workingDir || game.launchMode === 'SteamManaged' ? '' : ' (no workingDir is set, so wherever GABS runs)'}`,
    );

    // Only names: the values may be secrets.
    if (environment.configured().length > 0) yield ok(topic, `Sets ${environment.configured().join(', ')}`);
    if (environment.absent().length > 0) yield ok(topic, `Removes ${environment.absent().join(', ')}`);
    for (const [kind, hook] of Object.entries(launch.lifecycle ?? {}))
      yield ok(topic, `The ${kind} hook runs ${hook.command}`);

    for (const caution of platform.cautions?.(launch.executable ?? '') ?? [])
      yield warning('system', caution);

    const display = missingDisplayAdvice(game, environment.build(), platform);
    if (display && profile === (game.defaultProfile || undefined)) yield warning('display', display);

    const type = bridgeTypeOf(game);
    if (isEngineName(type)) await (await ENGINES[type]()).examine?.(game, launch.executable ?? '', signal);

    if (game.launchMode !== 'SteamManaged' || !launch.executable) return;
    const loader = modLoaderWarning(launch.executable, platform);
    if (loader) yield warning('steam', loader);

    const { path, id } = readAppIdFile(launch.executable);
    if (id === game.target) yield ok('steam', `${path} holds ${id}`);
    else if (id === '')
      yield warning(
        'steam',
        `${path} is missing. Starting the game writes it, as does "gabs games repair ${game.id}".`,
      );
    else
      yield error(
        'steam',
        `${path} holds the app id ${id}, not ${game.target}. Correct the target, or delete that file.`,
      );
  } catch (thrown) {
    const { message, details } = toGabsError(thrown);
    for (const issue of (details.issues as { message: string }[] | undefined) ?? [{ message }])
      yield error(topic, issue.message);
  }
}

function* fileChecks(session: Session): Generator<Check> {
  const { config, platform } = session.host;
  const folder = statOrNothing(session.home.folder) ? session.home.folder : config.dir;

  try {
    accessSync(folder, constants.W_OK);
  } catch (thrown) {
    yield error(
      'files',
      `${folder} is not writable (${messageOf(thrown)}). Fix its permissions, or use --configDir.`,
    );
  }
  const isShared = platform.isPosix && ((statOrNothing(config.path)?.mode ?? 0) & 0o022) !== 0;
  if (isShared)
    yield warning(
      'files',
      `Other users may edit ${config.path}, which decides what GABS runs. Run chmod 600 on it.`,
    );
}

async function* liveChecks(session: Session, signal: AbortSignal): Checks {
  try {
    const connected = await ensureConnected(session, connectBudgetMs(session.host.config.settings), signal);
    const { bridge } = connected.connection;
    yield ok(
      'live',
      `Connected over ${bridge.protocol.wire}: ${session.catalog.tools.length} tools, ${bridge.events?.channels.length ?? 0} event channels`,
    );

    for (const reason of Object.values(deliveryOf(session)?.reasons ?? {})) yield warning('delivery', reason);

    const departures = await requestFromGame(
      session,
      connected,
      { timeoutMs: AUDIT_MS, send: async (waiting) => (await bridge.audit?.(waiting)) ?? [] },
      { signal, allow() {} },
    );
    for (const { severity, message } of departures) yield { level: severity, topic: 'live', message };
    if (departures.length === 0) yield ok('live', 'No departure from the protocol was found');
  } catch (thrown) {
    const { code, message } = toGabsError(thrown);
    yield error(
      'live',
      code === 'game_not_running'
        ? `${message} Start it with "gabs games start ${session.id} --wait".`
        : message,
    );
  }
}

async function* allChecks(cli: Cli, id: string, live: boolean): Checks {
  const { config } = cli.sessions;
  const { warnings, loaded } = config.entry(id);
  const session = cli.sessions.find(id);

  for (const message of [...config.current().warnings, ...warnings]) yield warning('config', message);
  if (loaded.error) {
    for (const issue of loaded.error.details.issues as string[]) yield error('config', issue);
    return;
  }

  const { game } = loaded;
  yield ok('config', config.path);
  for (const message of validationWarnings(game)) yield warning('config', message);
  if (isUrlMode(game.launchMode)) {
    const fix = isSteamMode(game.launchMode)
      ? `"gabs games repair ${game.id}" switches to SteamManaged.`
      : 'Use DirectPath if the game allows it.';
    yield warning(
      'config',
      `A store that is already running does not pass GABS's port and token to the game. ${fix}`,
    );
  }
  for (const name of [game.bridge?.tokenEnv, game.bridge?.passwordEnv]) {
    if (name && !process.env[name])
      yield warning('bridge', `${name} is not set here. It must be set wherever GABS runs.`);
  }

  if (!isLaunchedByGabs(game))
    yield ok('launch', `Attach launches nothing, and dials port ${game.bridge?.port}`);
  else
    for (const profile of game.defaultProfile ? Object.keys(game.profiles ?? {}) : [undefined])
      yield* launchChecks(session, game, profile, cli.signal);
  yield* fileChecks(session);

  const look = await lookAt(session, cli.signal);
  yield look.error
    ? error('runtime', `${look.error.message} Run "gabs games repair ${game.id} --forget-runtime".`)
    : ok('runtime', look.evidence.detail);
  if (live) yield* liveChecks(session, cli.signal);
}

/** It needs no valid entry, since a broken one is when the user most wants the old values. */
function* lastGoodChecks(cli: Cli, id: string): Generator<Check> {
  const { game } = cli.sessions.config.entry(id).loaded;
  const launches = readLastGood(cli.sessions.find(id).home);
  if (launches.length === 0) yield ok('last good', 'No launch that connected is on record');

  for (const { profile, at, settings } of launches) {
    const topic = profile ? `last good, profile ${profile}` : 'last good';
    yield ok(topic, `It connected at ${at}, with these settings`);
    for (const [setting, { shown }] of Object.entries(settings.values))
      yield ok(topic, `${setting} = ${shown}`);
    if (!game) continue;

    const changes = changedSettings(settings, game, profile);
    if (changes.length === 0) yield ok(topic, 'None of them has changed since');
    for (const { setting, was = 'not set', now = 'not set' } of changes)
      yield warning(
        topic,
        was === now ? `${setting} has another hidden value` : `${setting} was ${was}, and is now ${now}`,
      );
  }
}

export async function doctor(
  cli: Cli,
  id: string,
  flags: { live?: boolean; showLastGood?: boolean },
): Promise<void> {
  const checks: Check[] = [];
  for await (const check of allChecks(cli, id, flags.live === true)) checks.push(mask(check));
  if (flags.showLastGood) checks.push(...mask([...lastGoodChecks(cli, id)]));

  const count = (wanted: string): number => checks.filter(({ level }) => level === wanted).length;
  cli.succeed({ gameId: id, ok: count('error') === 0, checks }, () => [
    `Doctor: ${id}`,
    ...checks.map(({ level, topic, message }) => `  ${level.padEnd(7)} ${topic}: ${message}`),
    `Errors: ${count('error')}. Warnings: ${count('warning')}.`,
  ]);
  if (count('error') > 0) cli.exitCode = EXIT.failure;
}
