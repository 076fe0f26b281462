import { GabsError, hasCode, toGabsError } from '../../base/errors.ts';
import { log } from '../../base/log.ts';
import { type Backoff, Deadline, Notifier, pauseSince, sleep } from '../../base/waiting.ts';
import type { Connection } from './handshake.ts';

export interface LinkOptions {
  open(signal: AbortSignal): Promise<Connection>;
  /** For how long to dial again after a drop; 0 for not at all. */
  redialMs(): number;
  backoff: Backoff;
  lifetime: AbortSignal;
}

/** A connection that drops sooner than this is not redialled at once, or a broken mod would make us spin. */
const STABLE_MS = 200;

/** Keeps one launch connected by one kind of bridge: dials until the mod answers, and again when it reloads. */
export class Link {
  readonly changed = new Notifier();
  connection: Connection | undefined;
  /** Why the latest attempt failed. */
  failure: GabsError | undefined;
  /** Why the latest connection ended. */
  lastDrop: GabsError | undefined;
  #dialling: Deadline | undefined;
  #closed = false;

  constructor(private readonly options: LinkOptions) {}

  get isDialling(): boolean {
    return this.#dialling !== undefined;
  }

  /** Wrong credentials stay wrong, and retrying them can lock an account. */
  get isRefused(): boolean {
    return hasCode(this.failure, 'bridge_auth_failed', 'login_failed');
  }

  /** Dials in the background for at least `ms` more. */
  dial(ms: number, pauseFirstMs = 0): void {
    if (this.connection || this.#closed || this.isRefused || this.options.lifetime.aborted) return;
    if (this.#dialling && !this.#dialling.signal.aborted) {
      this.#dialling.allow(ms);
      return;
    }

    this.#dialling = new Deadline(ms, [this.options.lifetime], () => this.whyNotConnected());
    void this.#dialUntil(this.#dialling, pauseFirstMs);
  }

  /** Waits for the dialling in progress, and rejects if that ends without a connection. */
  async ready(signal: AbortSignal): Promise<Connection> {
    for (;;) {
      this.options.lifetime.throwIfAborted();
      if (this.connection) return this.connection;
      if (!this.#dialling) throw this.whyNotConnected();
      await this.changed.next(signal);
    }
  }

  /** Waits for the outcome of one attempt, where `ready` waits for success. */
  async attempted(signal: AbortSignal): Promise<void> {
    while (this.#dialling && !this.failure) await this.changed.next(signal, this.options.backoff.minMs);
  }

  whyNotConnected(): GabsError {
    return (
      this.failure ??
      new GabsError('bridge_not_connected', 'The game accepts the connection, but has not answered yet.')
    );
  }

  /** May be called again, with less patience. */
  async close(graceMs: number): Promise<void> {
    this.#closed = true;
    await this.connection?.bridge.close(graceMs);
  }

  async #dialUntil(deadline: Deadline, pauseFirstMs: number): Promise<void> {
    const startedAt = Date.now();
    try {
      for (let pause = pauseFirstMs; !this.#closed; pause = pauseSince(startedAt, this.options.backoff)) {
        if (pause > 0) await sleep(pause, deadline.signal);
        if (await this.#attempt(deadline.signal)) break;
      }
    } catch (error) {
      if (!deadline.signal.aborted) this.failure = toGabsError(error);
    } finally {
      deadline.dispose();
      if (this.#dialling === deadline) this.#dialling = undefined;
      this.changed.notify();
    }
  }

  /** Throws when trying again is pointless. */
  async #attempt(signal: AbortSignal): Promise<boolean> {
    // An attempt that hangs has been accepted, so the last refusal would mislead.
    const hanging = setTimeout(() => {
      this.failure = undefined;
    }, STABLE_MS);

    try {
      this.#adopt(await this.options.open(signal));
      return true;
    } catch (error) {
      if (
        signal.aborted ||
        !hasCode(error, 'bridge_not_connected', 'connection_lost') ||
        error.details.retry === false
      )
        throw error;
      this.failure = new GabsError('bridge_not_connected', error.message);
      return false;
    } finally {
      clearTimeout(hanging);
    }
  }

  #adopt(connection: Connection): void {
    if (this.#closed || this.options.lifetime.aborted) {
      void connection.bridge.close(0);
      return;
    }

    const since = Date.now();
    this.connection = connection;
    this.failure = undefined;
    this.#dialling = undefined;

    void connection.bridge.closed.then(({ error, redial }) => {
      log.debug({ cause: error.message }, 'bridge closed');
      this.connection = undefined;
      this.lastDrop = error;

      const redialMs = redial ? this.options.redialMs() : 0;
      if (redialMs > 0)
        this.dial(redialMs, Math.max(this.options.backoff.minMs, STABLE_MS - (Date.now() - since)));
      this.changed.notify();
    });
  }
}
