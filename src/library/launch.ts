import { GabsError, toGabsError } from '../base/errors.ts';
import { isObject } from '../base/json.ts';
import { LOG_LEVELS, log } from '../base/log.ts';
import { didYouMean } from '../base/suggest.ts';
import { hasAbility } from '../config/bridge-types.ts';
import { gameFolder, resolveConfigDir } from '../config/paths.ts';
import { ConfigStore } from '../config/store.ts';
import { freshDataDir } from '../launch/saves/data-dir.ts';
import { endIfAbandoned } from '../playtest/watchdog/watch.ts';
import { SESSION_DEFAULTS, type SessionOptions } from '../session/host.ts';
import { Sessions } from '../session/sessions.ts';
import { TOOL_NAMES } from '../tools/registry.ts';
import { copyLockPath, lockCopy, unlockCopy } from './copy-lock.ts';
import { EntryConfig } from './entry-config.ts';
import { LibraryGame } from './game.ts';
import type { ConnectOptions, GameEntry, LaunchOptions } from './types.ts';

interface Judging {
  /** Its name. */
  test: string;
  failOnErrors: boolean | undefined;
}

const MAX_COPIES = 64;
const CONNECT_OPTIONS = ['configDir', 'timeout', 'signal'];
const LAUNCH_OPTIONS = [
  ...CONNECT_OPTIONS,
  'profile',
  'launchInputs',
  'fixture',
  'seed',
  'frozen',
  'scene',
  'checkpoint',
];

log.level = LOG_LEVELS.find((level) => level === process.env.GABS_LOG_LEVEL?.toLowerCase()) ?? 'silent';

/** A misspelt `fixture` or `seed` would otherwise give a test that runs on the wrong game. */
function assertOptions(options: object, known: string[]): void {
  const unknown = Object.keys(options).find((key) => !known.includes(key));
  if (unknown)
    throw new GabsError('unknown_argument', `There is no option "${unknown}".${didYouMean(unknown, known)}`, {
      allowed: known,
    });
}

const sessionsOf = (config: ConfigStore, options: Partial<SessionOptions>): Sessions =>
  new Sessions(config, { ...SESSION_DEFAULTS, reservedNames: TOOL_NAMES, ...options });

function findGame(
  game: string | GameEntry,
  configDir: string | undefined,
): { config: ConfigStore; id: string } {
  const dir = resolveConfigDir(configDir);
  if (typeof game === 'string') {
    const config = new ConfigStore(dir);
    return { config, id: config.game(game).id };
  }
  if (!isObject(game))
    throw new GabsError('invalid_argument', "Give launch() a game's id, or its config entry.");
  const config = new EntryConfig(dir, configDir ? dir : '.', game);
  return { config, id: config.game(config.id).id };
}

/** Nothing if this copy of the game is in use. */
async function launchCopy(
  config: ConfigStore,
  gameId: string,
  worker: number | undefined,
  { configDir: _configDir, fixture, ...start }: LaunchOptions,
  judging: Judging | undefined,
): Promise<LibraryGame | undefined> {
  const folder = gameFolder(config.dir, gameId, worker);
  if (!lockCopy(folder)) return undefined;
  const data = await freshDataDir(fixture).catch((error: unknown) => {
    unlockCopy(folder);
    throw error;
  });

  const sessions = sessionsOf(config, {
    worker,
    ownGamesOnly: true,
    isTest: true,
    test: judging?.test,
    dataDir: () => data.path,
  });
  const dismissWatchdog = endIfAbandoned(sessions.of(gameId), [copyLockPath(folder), data.path]);

  const game = new LibraryGame(sessions, gameId, async () => {
    dismissWatchdog();
    unlockCopy(folder);
    await data.remove();
  });
  if (judging) game.judge(judging.failOnErrors);
  try {
    if (await game.start(start)) return game;
  } catch (error) {
    game.verdict?.dismiss();
    await game.close().catch(() => {});
    throw error;
  }
  await game.close();
  return undefined;
}

export async function launchGame(
  game: string | GameEntry,
  options: LaunchOptions,
  judging?: Judging,
): Promise<LibraryGame> {
  try {
    assertOptions(options, LAUNCH_OPTIONS);
    if (options.fixture !== undefined && options.checkpoint !== undefined)
      throw new GabsError('invalid_argument', 'A checkpoint has its own saves. Leave out "fixture".');
    const { config, id } = findGame(game, options.configDir);
    const { parallel, bridge } = config.game(id);
    // Entries that share the default id are different games.
    const isParallel =
      parallel ?? (hasAbility({ bridge }, 'saves') || (typeof game !== 'string' && !game.id));

    for (let copy = 0; copy < (isParallel ? MAX_COPIES : 1); copy++) {
      const launched = await launchCopy(config, id, isParallel ? copy : undefined, options, judging);
      if (launched) return launched;
    }
    const advice = isParallel
      ? `All ${MAX_COPIES} copies are in use; stop some.`
      : 'Stop it, join it with connect(), or set "parallel": true if several copies can run at once.';
    throw new GabsError('external_instance_detected', `Game "${id}" is already running. ${advice}`, {
      gameId: id,
    });
  } catch (error) {
    throw toGabsError(error);
  }
}

export async function connectGame(reference: string, options: ConnectOptions): Promise<LibraryGame> {
  assertOptions(options, CONNECT_OPTIONS);
  const { config, id } = findGame(String(reference), options.configDir);
  const game = new LibraryGame(sessionsOf(config, {}), id);
  try {
    await game.join(options);
    return game;
  } catch (error) {
    await game.close();
    throw error;
  }
}
