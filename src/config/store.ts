import { createHash } from 'node:crypto';
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { GabsError, nextAction, toGabsError } from '../base/errors.ts';
import { rememberOwnWords, rememberSecret, rememberSecretVariables } from '../base/secrets.ts';
import { closest, didYouMean } from '../base/suggest.ts';
import { type Config, type GameEntry, parseConfig } from './parse.ts';
import type { EnvLayer, Game, Settings } from './schema.ts';
import { decodeUserFile, readUserFile } from './text-file.ts';

export interface Snapshot extends Config {
  /** Of the last version of the file that could be used; empty if none could. */
  revision: string;
  /** Set while the file is broken. The last good config stays in use meanwhile. */
  error?: GabsError;
}

/** A file changed this recently may change again without its timestamp moving. */
const TIMESTAMP_BLUR_MS = 50;

const EMPTY: Config = { settings: {}, games: new Map(), warnings: [] };

const revisionOf = (bytes: Buffer): string =>
  `sha256:${createHash('sha256').update(bytes).digest('hex').slice(0, 12)}`;

/** The config file as it is now. Every use looks at the file, so edits apply without a watcher. */
export class ConfigStore {
  readonly path: string;
  #snapshot: Snapshot = { ...EMPTY, revision: '' };
  #stamp: string | undefined;
  #hasLooked = false;

  constructor(readonly dir: string) {
    this.path = join(dir, 'config.json');
  }

  current(): Snapshot {
    let revision: string | undefined;
    this.#hasLooked = true;
    try {
      const stats = statSync(this.path, { throwIfNoEntry: false });
      const stamp = stats ? `${stats.ino} ${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}` : 'absent';
      if (stamp === this.#stamp) return this.#snapshot;
      this.#stamp = stats && Math.abs(Date.now() - stats.ctimeMs) < TIMESTAMP_BLUR_MS ? undefined : stamp;

      const bytes = stats ? readUserFile(this.path, 'config_invalid') : Buffer.alloc(0);
      revision = revisionOf(bytes);
      if (revision === this.#snapshot.revision && !this.#snapshot.error) return this.#snapshot;

      const config = stats
        ? parseConfig(this.path, decodeUserFile(this.path, bytes, 'config_invalid'))
        : EMPTY;
      rememberSecret(config.settings.apiKey);
      for (const { loaded } of config.games.values())
        for (const { env = {} } of [
          loaded.game ?? {},
          ...Object.values(loaded.game?.profiles ?? {}),
        ] as EnvLayer[])
          rememberSecretVariables(env);
      rememberOwnWords(config.games.keys());
      this.#snapshot = { ...config, revision };
    } catch (thrown) {
      const { message, details } = toGabsError(thrown);
      const revisions = { lastGoodRevision: this.#snapshot.revision || undefined, invalidRevision: revision };
      this.#snapshot = {
        ...this.#snapshot,
        error: new GabsError('config_invalid', message, { ...details, ...revisions }),
      };
    }
    return this.#snapshot;
  }

  /** As of the latest look. Every request looks once, and asks for these several times. */
  get settings(): Settings {
    return (this.#hasLooked ? this.#snapshot : this.current()).settings;
  }

  /** The config, unless there has never been a readable one. */
  usable(): Snapshot {
    const snapshot = this.current();
    if (snapshot.error && snapshot.revision === '') throw snapshot.error;
    return snapshot;
  }

  /** Finds a game by its id, or else by its target, which is how Steam app ids work. */
  entry(reference: string): GameEntry {
    const { games, error } = this.usable();
    const exact = games.get(reference);
    if (exact) return exact;

    const byTarget = [...games.values()].filter(
      ({ loaded }) => reference && loaded.game?.target === reference,
    );
    if (byTarget.length === 1) return byTarget[0] as GameEntry;
    if (byTarget.length > 1) {
      const candidates = byTarget.map(({ id }) => id).sort();
      throw new GabsError(
        'ambiguous_game_reference',
        `Several games have the target "${reference}". Use an id.`,
        { candidates },
      );
    }
    // The game may well be in the part of the file that cannot be read.
    if (error) throw error;

    const close = closest(reference, games.keys());
    throw new GabsError(
      'game_not_found',
      `There is no game "${reference}" in ${this.path}.${didYouMean(reference, close)}`,
      { candidates: (close.length > 0 ? close : [...games.keys()]).sort().slice(0, 20) },
      [nextAction('games_list', undefined, 'See the configured games')],
    );
  }

  /** As `entry`, refusing a disabled game. */
  game(reference: string): Game {
    const { game, error } = this.entry(reference).loaded;
    if (error) throw error.with({ invalidRevision: this.#snapshot.revision });
    return game;
  }
}
