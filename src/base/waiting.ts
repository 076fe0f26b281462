// Every wait in GABS ends when its signal aborts, and rejects with that signal's reason.

const LONGEST_TIMER_MS = 2 ** 31 - 1;

export type Disposer = () => void;

export function onAbort(signal: AbortSignal, listener: () => void): Disposer {
  if (signal.aborted) listener();
  else signal.addEventListener('abort', listener, { once: true });
  return () => signal.removeEventListener('abort', listener);
}

export function sleep(ms: number, signal: AbortSignal): Promise<void> {
  let timer: NodeJS.Timeout;
  const elapsed = new Promise<void>((resolve) => {
    timer = setTimeout(resolve, Math.min(ms, LONGEST_TIMER_MS));
  });
  return abortable(elapsed, signal).finally(() => clearTimeout(timer));
}

/** Stops waiting for `promise` when the signal aborts. The work behind it goes on. */
export function abortable<T>(promise: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const dispose = onAbort(signal, () => reject(signal.reason));
    promise.then(resolve, reject).finally(dispose);
  });
}

/** A signal that aborts with any of its parents, or with `expired()` when its time is up. */
export class Deadline {
  readonly #controller = new AbortController();
  readonly #disposers: Disposer[];
  readonly #expired: () => unknown;
  #timer: NodeJS.Timeout | undefined;
  #endsAt = 0;

  // AbortSignal.any is avoided: on Node 20 it leaks once per call on a long-lived parent.
  constructor(ms: number, parents: AbortSignal[], expired: () => unknown) {
    this.#expired = expired;
    this.#disposers = parents.map((parent) => onAbort(parent, () => this.#controller.abort(parent.reason)));
    this.allow(ms);
  }

  get signal(): AbortSignal {
    return this.#controller.signal;
  }

  /** Makes sure that at least `ms` remain. */
  allow(ms: number): void {
    if (Date.now() + ms <= this.#endsAt) return;
    this.#endsAt = Date.now() + ms;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#controller.abort(this.#expired()), Math.min(ms, LONGEST_TIMER_MS));
  }

  dispose(): void {
    clearTimeout(this.#timer);
    for (const dispose of this.#disposers) dispose();
  }
}

export async function within<T>(
  ms: number,
  parents: AbortSignal[],
  expired: () => unknown,
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  const deadline = new Deadline(ms, parents, expired);
  try {
    return await work(deadline.signal);
  } finally {
    deadline.dispose();
  }
}

const timeUp = Symbol('time up');

/** Like `within`, for work where running out of time is an ordinary answer: `undefined`. */
export async function atMost<T>(
  ms: number,
  parents: AbortSignal[],
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T | undefined> {
  try {
    return await within(ms, parents, () => timeUp, work);
  } catch (error) {
    if (error === timeUp) return undefined;
    throw error;
  }
}

/** Something that happens now and then. */
export class Notifier<T = void> {
  readonly #listeners = new Set<(value: T) => void>();

  listen(listener: (value: T) => void): Disposer {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  notify(value: T): void {
    if (this.#listeners.size > 0) for (const listener of [...this.#listeners]) listener(value);
  }

  /** Resolves at the next notice, or after `orAfterMs`, so that a poll also reacts to events. */
  next(signal: AbortSignal, orAfterMs?: number): Promise<void> {
    let dispose: Disposer;
    let timer: NodeJS.Timeout | undefined;
    const woken = new Promise<void>((resolve) => {
      dispose = this.listen(() => resolve());
      if (orAfterMs !== undefined) timer = setTimeout(resolve, Math.min(orAfterMs, LONGEST_TIMER_MS));
    });
    return abortable(woken, signal).finally(() => {
      dispose();
      clearTimeout(timer);
    });
  }
}

/** Lets callers through one at a time, in order of arrival. One that gives up holds nobody back. */
export class Queue {
  #last: Promise<unknown> = Promise.resolve();
  length = 0;

  /** Resolves at the caller's turn, to the function that ends it. Ending twice does no harm. */
  async enter(signal: AbortSignal): Promise<Disposer> {
    const ahead = this.#last;
    let leave!: Disposer;
    const left = new Promise<void>((resolve) => {
      leave = resolve;
    }).then(() => this.length--);
    this.length++;
    this.#last = Promise.all([ahead, left]).then(() => undefined);

    await abortable(ahead, signal).catch((reason: unknown) => {
      leave();
      throw reason;
    });
    return leave;
  }
}

export interface Backoff {
  minMs: number;
  maxMs: number;
}

/** A tenth of the time waited so far: quick things are noticed quickly and slow ones cost little. */
export function pauseSince(startedAt: number, { minMs, maxMs }: Backoff): number {
  return Math.min(maxMs, Math.max(minMs, (Date.now() - startedAt) / 10));
}
