import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { ERROR_CODES, GabsError } from '../base/errors.ts';
import { rememberOwnWords } from '../base/secrets.ts';
import { Notifier } from '../base/waiting.ts';
import { gameFolder, gameIdProblem } from '../config/paths.ts';
import type { ConfigStore } from '../config/store.ts';
import { CLAIM_FILE } from '../launch/claim/claim-store.ts';
import { Owner } from '../launch/claim/ownership.ts';
import { hostPlatform } from '../os/host.ts';
import type { Platform } from '../os/platform.ts';
import { ClosingRuns } from './closing-runs.ts';
import type { Host, SessionOptions } from './host.ts';
import { UNCANCELLED } from './run-claim.ts';
import { Session } from './session.ts';

export type { SessionOptions };

/** Game ids may nest, so claims are looked for this far below the config folder. */
const MAX_ID_DEPTH = 4;
const OWN_FOLDER = /^\.(workers|traces|replay|checkpoints|scratch-data)/;

/** The one map from game id to Session, and what the sessions share. */
export class Sessions implements Host {
  readonly platform: Platform = hostPlatform;
  readonly owner = new Owner(hostPlatform);
  readonly closingRuns = new ClosingRuns();
  readonly surfaceChanged = new Notifier();
  readonly #sessions = new Map<string, Session>();

  constructor(
    readonly config: ConfigStore,
    readonly options: SessionOptions,
  ) {
    rememberOwnWords([...ERROR_CODES, ...options.reservedNames]);
  }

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
      .filter((session) => session.run?.isConnected)
      .sort((a, b) => (a.id < b.id ? -1 : 1));
  }

  /** Ids that have a claim, whether configured or not. */
  claimedIds(prefix = '', depth = MAX_ID_DEPTH): string[] {
    const folder = join(this.config.dir, prefix);
    if (depth === 0 || !existsSync(folder)) return [];

    return readdirSync(folder, { withFileTypes: true })
      .filter((entry) => entry.isDirectory() && !OWN_FOLDER.test(entry.name))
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

  isNameTaken(name: string, gameId: string): boolean {
    if (this.options.reservedNames.includes(name)) return true;
    for (const session of this.#sessions.values()) {
      if (session.id !== gameId && session.catalog.hasMirroredName(name)) return true;
    }
    return false;
  }

  /**
   * Lets go of every game, which keeps running. Leases end at once. A socket on which an answer is still owed
   * stays open until that comes, for at most 30 s, or until `hurry` aborts.
   */
  async leave(hurry: AbortSignal = UNCANCELLED): Promise<void> {
    await Promise.all(
      this.all().map(async (session) => {
        session.operation?.controller.abort(new GabsError('cancelled', 'GABS is shutting down.'));
        await session.operation?.done;
        await session.leave();
        session.recorder.leave();
      }),
    );
    await this.closingRuns.closed(hurry);
  }
}
