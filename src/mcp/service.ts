import { GabsError } from '../base/errors.ts';
import { atMost, Notifier, onAbort } from '../base/waiting.ts';
import type { Agent } from '../calls/agent.ts';
import { KeptResults } from '../calls/reply/kept-results.ts';
import type { Sessions } from '../session/sessions.ts';
import { createAgent } from '../tools/registry.ts';

/** A client that has closed its end may still read, so calls that are nearly done get this long. */
const FINISH_MS = 1500;

/** What all of a process's MCP clients share: the games, the bound on kept results, and the calls in flight. */
export class Service {
  readonly #kept = new KeptResults();
  readonly #running = new Set<AbortController>();
  readonly #finished = new Notifier();

  constructor(readonly sessions: Sessions) {}

  newAgent(clientName: string | undefined): Agent {
    return createAgent(this.sessions, { name: clientName || 'MCP', kept: this.#kept });
  }

  async run<T>(cancelled: AbortSignal, work: (signal: AbortSignal) => Promise<T>): Promise<T> {
    const controller = new AbortController();
    const dispose = onAbort(cancelled, () =>
      controller.abort(new GabsError('cancelled', 'The client cancelled the request.')),
    );
    this.#running.add(controller);
    try {
      return await work(controller.signal);
    } finally {
      dispose();
      this.#running.delete(controller);
      this.#finished.notify();
    }
  }

  /** Lets the calls finish, if anybody may still read their replies, and answers those that do not. */
  async endCalls({ mayBeRead = true } = {}): Promise<void> {
    if (mayBeRead) await this.#settle();
    for (const controller of this.#running)
      controller.abort(new GabsError('cancelled', 'GABS is shutting down.'));
    await this.#settle();
  }

  async #settle(): Promise<void> {
    // A request that has only just been read, and a reply that is nearly written, each need a turn.
    await new Promise(setImmediate);
    await atMost(FINISH_MS, [], async (signal) => {
      while (this.#running.size > 0) await this.#finished.next(signal);
    });
    await new Promise(setImmediate);
  }
}
