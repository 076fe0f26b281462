import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { GabsError, nextAction } from '../base/errors.ts';
import { type Backoff, Notifier } from '../base/waiting.ts';
import { KeptResults } from '../calls/kept-results.ts';
import { gameFolder, gameIdProblem } from '../config/paths.ts';
import type { ConfigStore } from '../config/store.ts';
import { CLAIM_FILE } from '../launch/claim-store.ts';
import { Owner } from '../launch/ownership.ts';
import { hostPlatform } from '../os/host.ts';
import type { Platform } from '../os/platform.ts';
import { LEAVE_MS, Session } from './session.ts';

export interface SessionOptions {
  /** How long a stop waits for the game to go. */
  graceMs: number;
  backoff: Backoff;
  /** Names that no mirrored tool may take. */
  reservedNames: readonly string[];
  /** Which copy of each game this is, under `gabs test --jobs`. */
  worker?: number;
  /** Refuse to end a game that this process did not start. */
  ownGamesOnly?: boolean;
}

/** Game ids may nest, so claims are looked for this far below the config folder. */
const MAX_ID_DEPTH = 4;

/** The one map from game id to Session, and what the sessions share. */
export class Sessions {
  readonly platform: Platform = hostPlatform;
  readonly owner = new Owner(hostPlatform);
  readonly kept = new KeptResults();
  /** Fires when a game's tools or resources come or go. */
  readonly surfaceChanged = new Notifier();
  readonly #sessions = new Map<string, Session>();

  constructor(
    readonly config: ConfigStore,
    readonly options: SessionOptions,
  ) {}

  /** The session of an id that is known to be valid. */
  of(id: string): Session {
    const session = this.#sessions.get(id) ?? new Session(id, this);
    this.#sessions.set(id, session);
    return session;
  }

  /** A configured game, by id or by target. */
  find(reference: string): Session {
    return this.of(this.config.entry(reference).id);
  }

  /** As `find`, but also a game that has left the config while running. */
  findEvenIfRemoved(reference: string): Session {
    return this.mayBeRunning(reference) ? this.of(reference) : this.find(reference);
  }

  mayBeRunning(id: string): boolean {
    const session = this.#sessions.get(id);
    if (session?.run || session?.operation) return true;
    return (
      !gameIdProblem(id) && existsSync(join(gameFolder(this.config.dir, id, this.options.worker), CLAIM_FILE))
    );
  }

  all(): Session[] {
    return [...this.#sessions.values()];
  }

  connected(): Session[] {
    return this.all()
      .filter((session) => session.connection)
      .sort((a, b) => (a.id < b.id ? -1 : 1));
  }

  /** Ids that have a claim, whether configured or not. */
  claimedIds(prefix = '', depth = MAX_ID_DEPTH): string[] {
    const folder = join(this.config.dir, prefix);
    if (depth === 0 || !existsSync(folder)) return [];

    return readdirSync(folder, { withFileTypes: true })
      .filter((entry) => entry.isDirectory() && entry.name !== '.workers')
      .flatMap(({ name }) => [
        ...(this.mayBeRunning(prefix + name) ? [prefix + name] : []),
        ...this.claimedIds(`${prefix}${name}/`, depth - 1),
      ]);
  }

  /** The configured games that are alive. */
  async running(signal: AbortSignal): Promise<Session[]> {
    const candidates = [...this.config.usable().games.keys()]
      .filter((id) => this.mayBeRunning(id))
      .sort()
      .map((id) => this.of(id));
    const alive = await Promise.all(
      candidates.map(async (session) => {
        const observed = await session.observe(signal).catch(() => undefined);
        // An Attach game shows only through its connection.
        return (
          observed &&
          observed.evidence.verdict !== 'stopped' &&
          (observed.claim || session.connection || session.operation)
        );
      }),
    );
    return candidates.filter((_, index) => alive[index]);
  }

  /** The game that a call means: the one it names, or else the only one that it can mean. */
  async choose(reference: string | undefined, signal: AbortSignal): Promise<Session> {
    if (reference) return this.find(reference);

    const running = await this.running(signal);
    const ours = running.filter((session) => !session.run?.claim?.isBlocked());
    const ids = [...this.config.usable().games.keys()];
    const used = this.all().filter((session) => session.firstUsedAt && ids.includes(session.id));

    const pool = [ours, running, used].find((sessions) => sessions.length > 0)?.map(({ id }) => id) ?? ids;
    if (pool.length === 1) return this.of(pool[0] as string);

    const candidates = pool.sort().slice(0, 20);
    if (running.length > 1)
      throw new GabsError('ambiguous_game_reference', 'Several games are running. Say which with gameId.', {
        candidates,
      });
    throw new GabsError(
      'game_not_running',
      'No game is running. Start one, or say which with gameId.',
      { candidates },
      [nextAction('games_list', undefined, 'See the configured games')],
    );
  }

  isNameTaken(name: string, asker: Session): boolean {
    if (this.options.reservedNames.includes(name)) return true;
    for (const session of this.#sessions.values()) {
      if (session !== asker && session.connection?.catalog.hasMirroredName(name)) return true;
    }
    return false;
  }

  /** Disconnects from every game, giving calls in flight `graceMs`. The games keep running. */
  async leave(graceMs: number = LEAVE_MS): Promise<void> {
    await Promise.all(
      this.all().map(async (session) => {
        session.operation?.controller.abort(new GabsError('cancelled', 'GABS is shutting down.'));
        await session.operation?.done;
        await session.leave(graceMs);
      }),
    );
  }
}
