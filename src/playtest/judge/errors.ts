import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { GabsError, messageOf } from '../../base/errors.ts';
import { remove } from '../../base/remove.ts';
import { maskText } from '../../base/secrets.ts';
import { hasAbility } from '../../config/bridge-types.ts';
import type { Game } from '../../config/schema.ts';
import type { ErrorMark, GameError } from '../../logs/errors/tally.ts';
import type { Session } from '../../session/session.ts';
import type { Sessions } from '../../session/sessions.ts';

const MAX_WARNINGS = 20;
const PROBE_BYTES = 8192;

function describe({ text, count, file, line, stack }: GameError): string {
  const place = file && !text.includes(file) ? ` (${[file, line].filter(Boolean).join(':')})` : '';
  return `${text}${place}${count > 1 ? `, ${count} times` : ''}${stack ? `\n${stack}` : ''}`;
}

/** The errors that an attempt's games raise or log. */
export class ErrorWatch {
  readonly #marks = new Map<Session, ErrorMark>();

  constructor(
    private readonly sessions: Sessions,
    gameIds: string[],
    private readonly failOnErrors: boolean | undefined,
    private readonly ignored: string[],
  ) {
    for (const session of gameIds.map((id) => sessions.of(id)))
      this.#marks.set(session, session.errors.mark());
  }

  /** The first error, if there is one by now and errors fail this scenario. */
  async check(signal: AbortSignal): Promise<GabsError | undefined> {
    for (const session of this.sessions.all().filter((one) => this.#fails(one))) {
      await session.errors.collect(signal);
      const { errors, dropped } = session.errors.since(this.#marks.get(session));
      const first = errors.find(({ text }) => !this.ignored.some((part) => maskText(text).includes(part)));
      if (!first && dropped === 0) continue;

      const message = first
        ? `The game reported an error: ${describe(first)}`
        : 'The game wrote its log faster than it could be searched for errors.';
      return new GabsError('game_error', message, { gameId: session.id });
    }
    return undefined;
  }

  /** A game with no bridge of ours tells of a crash only in its log, and a test that expects the one expects the other. */
  excuseCrash(gameId: string | undefined): void {
    const session = this.sessions.all().find(({ id }) => id === gameId);
    const game = session && this.#gameOf(session);
    if (session && !session.run && !(this.failOnErrors ?? game?.errors?.fail ?? hasAbility(game, 'errors')))
      this.#marks.set(session, session.errors.mark());
  }

  /** On a full disk a game's output is lost, and its errors with it. */
  unheard(): GabsError | undefined {
    for (const { id: gameId, home, run } of this.sessions.all()) {
      if (!run?.claim) continue;
      const probe = join(home.folder, `disk-probe-${process.pid}`);
      try {
        writeFileSync(probe, Buffer.alloc(PROBE_BYTES));
      } catch (error) {
        const message = `The output of "${gameId}" cannot be stored, so its errors would go unseen (${messageOf(error)}). Make room on that disk.`;
        return new GabsError('file_error', message, { gameId });
      } finally {
        remove(probe);
      }
    }
    return undefined;
  }

  /** All of them, but for the one that `failure` quotes. */
  warnings(failure = ''): string[] {
    return this.sessions.all().flatMap((session) => {
      const { errors, dropped } = session.errors.since(this.#marks.get(session));
      const shown = errors.slice(0, MAX_WARNINGS);
      const more = errors.length - shown.length + dropped;
      return [
        ...shown
          .filter(({ text }) => !failure.includes(maskText(`error: ${text}`)))
          .map((error) => `Game "${session.id}" reported an error: ${describe(error)}`),
        ...(more > 0 ? [`Game "${session.id}" may have ${more} more errors, which are in its log.`] : []),
      ];
    });
  }

  #gameOf({ id }: Session): Game | undefined {
    return this.sessions.config.current().games.get(id)?.loaded.game;
  }

  #fails(session: Session): boolean {
    return this.failOnErrors ?? this.#gameOf(session)?.errors?.fail ?? true;
  }
}
